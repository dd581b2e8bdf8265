//! Gradescope: the autograder zip, and what its `run_autograder` reads and writes there.

mod binary;
mod bundle;
mod metadata;
mod results;

pub use bundle::{Settings, export};
pub use metadata::apply_lateness;
pub use results::{Visibility, document};

/// Paths from the folder that Gradescope calls /autograder.
pub const SUBMISSION: &str = "submission";
pub const METADATA: &str = "submission_metadata.json";
pub const RESULTS: &str = "results/results.json";
