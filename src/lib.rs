//! dauber grades programs that read stdin and write stdout.
//!
//! The command line and its JSON are the interface, so this library exposes only [`run`].

mod author;
mod cache;
mod cli;
mod code;
mod compare;
mod compile;
mod course;
mod digest;
mod error;
mod export;
mod files;
mod judge;
mod lms;
mod messages;
mod model;
mod problem;
mod process;
mod report;
mod stress;
mod submission;
mod table;
#[cfg(test)]
mod testing;
mod text;

pub use cli::run;
