//! What is known of a submission when the search for a cause begins.

use crate::compile::{Executable, Sources};
use crate::judge::{CaseRecord, Judge, Machine};
use crate::model::Verdict;
use crate::problem::Case;

pub struct Context<'a> {
    pub judge: &'a Judge<'a>,
    pub machine: &'a Machine,
    /// As they were built.
    pub sources: &'a Sources,
    pub executable: &'a Executable,
    /// The cases that count. Visible ones come first, and among those the smallest.
    pub cases: &'a [JudgedCase<'a>],
}

#[derive(Clone, Copy)]
pub struct JudgedCase<'a> {
    pub case: &'a Case,
    pub record: &'a CaseRecord,
    pub is_hidden: bool,
}

impl JudgedCase<'_> {
    pub fn verdict(&self) -> Verdict {
        self.record.verdict
    }
}
