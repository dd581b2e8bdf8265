//! GitHub Actions: annotations, the step summary, and a log in which students' text is only text.

mod annotation;
mod defuse;
mod summary;

pub use annotation::{Annotation, annotate_checks, annotate_submission, commands};
pub use defuse::{defuse, defuse_json};
pub use summary::{summarise_checks, summarise_submission};
