//! Results as text for a terminal, a log or a feedback file.

mod diff;
mod style;
mod submission;

pub use style::Style;
pub use submission::{case, counterexample, submission};
