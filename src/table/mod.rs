//! Tables: reading them as spreadsheets save them, and writing them safely.

mod cell;
mod dates;
mod editor;
pub mod headers;
mod id_pattern;
mod people;
mod reader;
mod row;
pub mod student_id;
mod times;
mod workbook;
mod writer;

pub use cell::{most_common, number, plain, tidy, unwrapped};
pub use dates::Dates;
pub use editor::Editor;
pub use id_pattern::IdPattern;
pub use people::{People, Person, PersonColumns, Team};
pub use reader::{Headers, Table};
pub use row::Row;
pub use times::{Attempt, Timing};
pub use writer::{Cell, defused, replace_formula_signs, undefused, write_csv, write_xlsx, writer};
