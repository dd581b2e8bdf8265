//! Showing results: each format is a function of them.

pub mod feedback;
pub mod gradebook;
pub mod html;
pub mod terminal;
