//! Gradescope: the autograder zip, and what its `run_autograder` reads and writes there.

mod binary;
mod bundle;
mod metadata;
mod results;
mod upload;

pub use bundle::{Settings, export};
pub use results::{Visibility, document};
pub use upload::grade_upload;

/// From the folder that Gradescope calls /autograder.
pub const RESULTS: &str = "results/results.json";
