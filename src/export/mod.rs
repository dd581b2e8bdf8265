//! Bundles for other places: a new course, a student's own machine, and Gradescope.

mod copy;
pub mod course;
mod destination;
pub mod gradescope;
pub mod student;

/// What went into an export.
pub struct Exported {
    pub cases: usize,
    /// For the teacher to read before handing it on.
    pub notes: Vec<String>,
}
