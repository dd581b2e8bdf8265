//! Small pieces of plain text that several formats share.

use super::terminal::{self, Style};
use crate::messages::message;
use crate::model::CaseResult;
use crate::text::safe_line;

/// A failed case in plain text: its name, its verdict, and whatever else it holds.
pub fn plain_case(case: &CaseResult) -> String {
    format!("{}: {}\n{}", safe_line(&case.name), case.verdict, terminal::case(case, &Style::PLAIN))
}

/// What to call a group, since cases that lie in no folder have one with no name.
pub fn group_label(name: &str) -> String {
    if name.is_empty() { message!("unnamed-group").to_string() } else { safe_line(name) }
}
