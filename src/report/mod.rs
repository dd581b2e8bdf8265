//! Showing results: each format is a function of them.

pub mod feedback;
pub mod github;
pub mod gradebook;
pub mod html;
pub mod junit;
pub mod terminal;

use crate::model::CaseResult;
use crate::text::safe_line;

/// For text that goes into a file, or into another program's page.
pub const PLAIN: terminal::Style = terminal::Style { width: 100, colour: false, for_student: false };

/// A failed case in plain text: its name, its verdict, and whatever else it holds.
pub fn plain_case(case: &CaseResult) -> String {
    format!("{}: {}\n{}", safe_line(&case.name), case.verdict, terminal::case(case, &PLAIN))
}

/// What to call a group, since cases that lie in no folder have one with no name.
pub fn group_label(name: &str) -> String {
    if name.is_empty() { "cases".to_owned() } else { safe_line(name) }
}
