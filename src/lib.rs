//! dauber grades students' programs.
//!
//! The command line and its JSON are the interface, so this library exposes only [`run`].

mod author;
mod cache;
mod cli;
mod compare;
mod compile;
mod course;
mod diagnose;
mod digest;
mod error;
mod export;
mod files;
mod grading;
mod judge;
mod kattis;
mod lms;
mod load;
mod messages;
mod model;
mod problem;
mod process;
mod report;
mod review;
mod source;
mod submission;
mod table;
#[cfg(test)]
mod testing;
mod text;

pub use cli::run;
