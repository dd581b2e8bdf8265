//! Running programs: confined, limited and measured.
//!
//! A worker thread owns a [`Runner`], which keeps a few launchers alive. A launcher is this same
//! binary, started again as a small single-threaded process. It confines itself once, and then starts
//! and watches one program after another, so that a run costs little more than a bare `exec`.
//! The worker holds the program's pipes; the launcher holds its processes, and ends them all when
//! the worker's socket closes, however the grader died.

mod capture;
mod channel;
mod describe;
mod dialogue;
mod feed;
mod interrupt;
mod launcher;
mod link;
mod messages;
mod platform;
mod probe;
mod runner;
mod sandbox;
mod spec;
mod view;

pub use interrupt::clean_up_on_interrupt;
pub use launcher::serve_if_launcher;
pub use probe::{Protection, attempt_if_probe, try_protections};
pub use runner::Runner;
pub use sandbox::{Guard, Sandbox};
pub use spec::{AfterInput, Dialogue, Ending, Execution, Limits, MIB, Program, Resource, RunSpec, Usage};
