//! Showing results: each format is a function of them.

pub mod gradebook;
pub mod terminal;
