//! Bundles for other places: a new course, a student's own machine, and Gradescope.

pub mod course;
