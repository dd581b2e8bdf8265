//! Running programs: confined, limited and measured.
//!
//! The files here are the same on every system. Each system has a folder, with its own [`Executor`].

mod ending;
mod execution;
mod executor;
mod spec;
mod unix;

#[cfg(test)]
pub use ending::Crash;
pub use ending::{Ending, Resource};
pub use execution::{Dialogue, Execution, Uncollected, Usage};
pub use executor::Executor;
pub use spec::{AfterInput, LargeStreams, Limits, MIB, Program, RunSpec};
pub use unix::{
    Guard, Protection, Sandbox, attempt_if_probe, clean_up_on_interrupt, on_termination, os, prepare_self,
    serve_if_launcher, try_protections,
};
