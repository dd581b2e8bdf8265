//! Moodle.

mod columns;
mod comment;
mod names;
mod site;
mod status;
mod worksheet;

pub use site::Moodle;
