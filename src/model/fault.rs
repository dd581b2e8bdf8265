//! What `check` finds in a problem folder.

use std::path::PathBuf;

use serde::Serialize;

use super::lossy_path::lossy_path;
use super::{GroupResult, LabelCheck, MutantReport, Points};

#[derive(Clone, Debug, Default, Serialize)]
pub struct ProblemCheck {
    pub problem: String,
    pub cases: usize,
    pub faults: Vec<Fault>,
    /// Worth knowing, but no reason to fail.
    pub notes: Vec<String>,
    /// Of a Kattis package.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub submissions: Vec<LabelCheck>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mutants: Option<MutantReport>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mistakes: Vec<MistakeRun>,
}

/// How one of a problem's known wrong programs fared.
#[derive(Clone, Debug, Serialize)]
pub struct MistakeRun {
    pub name: String,
    pub score: Points,
    pub groups: Vec<GroupResult>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    /// A stable name for scripts, such as `stale_answer`.
    pub kind: &'static str,
    #[serde(serialize_with = "lossy_path")]
    pub file: PathBuf,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    pub message: String,
    pub remedy: String,
}

impl Fault {
    pub fn new(
        kind: &'static str,
        file: impl Into<PathBuf>,
        message: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Self {
        Self { kind, file: file.into(), line: None, message: message.into(), remedy: remedy.into() }
    }

    pub fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}
