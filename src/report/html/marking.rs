//! What the page needs in order to change a mark, and how to do the same by hand.

use serde_json::{Value, json};

use crate::course::{Decision, OwnTable};
use crate::model::{Comment, Flag, FlagKind, Points};

pub struct Marking<'a> {
    /// False for a folder whose marks cannot be worked out again.
    pub can_edit: bool,
    /// Every distinct comment with how many students have it, in the order in which they were first written.
    pub bank: &'a [(Comment, usize)],
    pub decisions: &'a [Decision],
}

/// The edit that removes a row, as the script sends it.
pub fn removal(table: OwnTable, row: Value) -> String {
    json!({ "table": table, "changes": [{ "before": row }] }).to_string()
}

/// A deduction as comments.csv has it.
pub fn deduction_of(comment: &Comment) -> String {
    if comment.deduction == Points::ZERO { String::new() } else { comment.deduction.to_string() }
}

pub fn removal_of_comment(id: &str, comment: &Comment) -> String {
    let (file, line) =
        (comment.file.clone().unwrap_or_default(), comment.line.map(|line| line.to_string()).unwrap_or_default());
    let row =
        json!({ "id": id, "file": file, "line": line, "comment": comment.text, "deduction": deduction_of(comment) });
    removal(OwnTable::Comments, row)
}

/// How to settle a flag with a row in adjustments.csv.
pub fn advice_on(flag: &Flag) -> &'static str {
    match flag.kind {
        FlagKind::Identity => "Give the right `id` with this `upload`, or `decision` = `accept`.",
        FlagKind::SameId => "For one `upload`, give `decision` = `ignore`, or its right `id`.",
        FlagKind::Absence => "Download again, or give `decision` = `accept` for the 0.",
        FlagKind::NothingToRun => "Give a `replacement` file, or a `score`.",
        FlagKind::WhichProgram if flag.problem.is_some() => "Give the file as `main`, with its `problem`.",
        FlagKind::WhichProgram => "Give the file as `main`.",
        FlagKind::JudgeError => "Fix the cause, and run `dauber regrade`.",
        FlagKind::Time => "Give the time under `submitted`.",
        FlagKind::Unmarked => "Fill in manual.csv.",
        FlagKind::Language | FlagKind::Provisional | FlagKind::Site | FlagKind::Doubt => {
            "Give `decision` = `accept`, or a `score`."
        }
    }
}
