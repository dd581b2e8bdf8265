//! A class's marks: for a spreadsheet, for a course site, and for the terminal.

mod cell;
mod grades;
mod site;
mod summary;

pub use grades::grades_csv;
pub use site::{feedback_zip, filled_sheet, sheet_notices};
pub use summary::{Summary, summary};
