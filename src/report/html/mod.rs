//! Results as self-contained pages: one for the class, and one for each student.

mod class;
mod escape;
mod fragments;
mod grid;
mod overview;
mod student;
mod style;

pub use class::class_report;
pub use overview::Scores;
pub(super) use student::student_page;
