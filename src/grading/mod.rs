//! Grading one hand-in: trying its readings on every case, choosing among them, and wording the result.

mod attempt;
mod choice;
mod counterexample;
mod doubts;
mod grader;
mod quick_paths;
mod result;
mod timeouts;
mod windows;

pub use attempt::Attempts;
pub use choice::first_that_compiles;
pub use grader::{Grader, Settings};
