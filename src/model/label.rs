//! How one of a Kattis package's submissions stands against its label.

use serde::Serialize;

use super::{Points, Verdict};

#[derive(Clone, Debug, Serialize)]
pub struct LabelCheck {
    /// Its path under submissions/, which starts with the label.
    pub name: String,
    pub status: LabelStatus,
    /// Why it was skipped.
    pub reason: Option<String>,
    /// On the first case that it fails, which `case` names.
    pub verdict: Option<Verdict>,
    pub case: Option<String>,
    pub score: Option<Points>,
    /// On its slowest case.
    pub cpu_ms: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LabelStatus {
    Agrees,
    Disagrees,
    Skipped,
}

impl LabelCheck {
    pub fn new(name: &str, status: LabelStatus) -> Self {
        Self { name: name.to_owned(), status, reason: None, verdict: None, case: None, score: None, cpu_ms: None }
    }
}
