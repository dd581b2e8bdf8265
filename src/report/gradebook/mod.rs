//! A class's marks: for a spreadsheet, for the results folder, and for the terminal.

mod grades;
mod publish;
mod summary;
mod zeros;

pub use publish::{Publication, refuse_to_hold, refuse_to_overwrite};
pub use summary::{about_kept_files, summary};
