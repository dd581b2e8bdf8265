//! Results as self-contained pages: one for the class, and one for each student.

mod assets;
mod class;
mod code;
mod escape;
mod fragments;
mod grid;
mod marking;
mod overview;
mod student;
mod summary;
mod work;

pub use assets::content_security_policy;
pub use class::ClassReport;
pub use marking::Marking;
pub use overview::Scores;
pub(super) use student::student_page;
