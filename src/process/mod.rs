//! Running programs: confined, limited and measured.
//!
//! The files here are the same on every system. Each system has a folder, with its own [`Executor`].

mod ending;
mod execution;
mod executor;
mod spec;
mod unix;

pub use ending::{Ending, Resource};
pub use execution::{Execution, Uncollected};
pub use executor::Executor;
pub use spec::{AfterInput, Limits, MIB, Program, RunSpec};
pub use unix::{
    Guard, Protection, Sandbox, attempt_if_probe, clean_up_on_interrupt, on_termination, os, prepare_self,
    serve_if_launcher, try_protections,
};
#[cfg(test)]
pub use {ending::Crash, execution::Dialogue};
