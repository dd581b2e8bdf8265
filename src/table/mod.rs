//! CSV files: reading them as spreadsheets save them, and writing them safely.

mod cell;
mod dates;
pub mod headers;
mod id_pattern;
mod people;
mod reader;
pub mod student_id;
mod times;
mod writer;

pub use cell::{most_common, number, plain, tidy, unwrapped};
pub use dates::Dates;
pub use id_pattern::IdPattern;
pub use people::{People, Person, PersonColumns, Team};
pub use reader::{Headers, Row, Table};
pub use times::{Attempt, Timing};
pub use writer::{defused, replace_formula_signs, writer};
