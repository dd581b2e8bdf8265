//! A class's marks: for a spreadsheet, for the results folder, and for the terminal.

mod grades;
mod publish;
mod summary;
mod totals;
mod zeros;

pub use publish::{Publication, amend, refuse_to_hold, refuse_to_overwrite, republish};
pub use summary::{about_kept_files, summary};
pub use totals::{summary_of_totals, total_rows};
