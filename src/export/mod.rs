//! Bundles for other places: a new course, a student's own machine, and Gradescope.

mod assignment;
mod copy;
pub mod course;
mod destination;
mod exported;
pub mod gradescope;
pub mod student;

pub use exported::Exported;
