//! The launcher: a confined, single-threaded process that starts and watches programs for one worker.

mod monitor;
mod scratch;
mod serve;

pub use serve::serve_if_launcher;
