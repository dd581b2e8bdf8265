//! A row of the adjustments as it is written, to show it and to take it back.

use super::adjustments::{self, upload_key};
use super::edits::cells_in;
use crate::model::SubmissionResult;
use crate::table::headers::{ID, NAME};
use crate::table::{Table, plain, student_id};

pub struct Decision {
    /// Each with its header, in the file's order.
    pub cells: Vec<(String, String)>,
    id: String,
    upload: String,
}

impl Decision {
    pub fn all_in(table: &Table) -> Vec<Self> {
        let (id, upload) = (table.column(ID), table.column(adjustments::UPLOAD));
        let decision = |row| Self {
            cells: cells_in(table, row).collect(),
            id: student_id::loose(&student_id::from_cell(row.get(id)).unwrap_or_default()),
            upload: upload_key(row.get(upload)),
        };
        table.rows.iter().map(decision).collect()
    }

    pub fn is_about(&self, result: &SubmissionResult) -> bool {
        self.id == student_id::loose(&result.id)
            || result.hand_in.upload.as_ref().is_some_and(|it| upload_key(it) == self.upload)
            // An upload that was left out has no page of its own.
            || (self.id.is_empty() && self.upload.split(|c: char| !c.is_alphanumeric()).any(|it| it.eq_ignore_ascii_case(&result.id)))
    }

    /// As in "days: 2, reason: Ill".
    pub fn summary(&self) -> String {
        let is_who = |header: &str| self.upload.is_empty() && [ID, NAME].concat().contains(&plain(header).as_str());
        let cells = self.cells.iter().filter(|(header, _)| !is_who(header));
        cells.map(|(header, cell)| format!("{header}: {cell}")).collect::<Vec<_>>().join(", ")
    }
}
