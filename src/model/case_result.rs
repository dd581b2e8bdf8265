//! How one case went.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Evidence, Verdict};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    #[serde(flatten)]
    pub outcome: Arc<CaseOutcome>,
    pub cpu_ms: u64,
    pub memory_kib: u64,
}

impl Deref for CaseResult {
    type Target = CaseOutcome;

    fn deref(&self) -> &CaseOutcome {
        &self.outcome
    }
}

/// With nothing measured.
impl From<CaseOutcome> for CaseResult {
    fn from(outcome: CaseOutcome) -> Self {
        Self { outcome: Arc::new(outcome), cpu_ms: 0, memory_kib: 0 }
    }
}

/// All but the measurements. Many students have the very same, so a class keeps one copy of each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseOutcome {
    pub name: String,
    pub group: String,
    pub verdict: Verdict,
    /// The share of the case's points that was earned, from 0 to 1.
    pub credit: f64,
    /// The score that a Kattis package's checker gave, on the package's own scale.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checker_score: Option<f64>,
    /// What happened, in a sentence; with a checker, its words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// What a checker meant only staff to read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub staff_message: Option<String>,
    pub hints: Vec<String>,
    pub input_bytes: u64,
    /// For a failed case, a hash of what the program did, whitespace apart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub behaviour: Option<String>,
    /// For a failed case, what a diff needs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Arc<Evidence>>,
}

impl CaseOutcome {
    /// With no credit.
    pub fn new(name: &str, group: &str, verdict: Verdict) -> Self {
        Self {
            name: name.to_owned(),
            group: group.to_owned(),
            verdict,
            credit: 0.0,
            checker_score: None,
            message: None,
            staff_message: None,
            hints: Vec::new(),
            input_bytes: 0,
            behaviour: None,
            evidence: None,
        }
    }
}

/// No number in it is ever NaN.
impl Eq for CaseOutcome {}

impl Hash for CaseOutcome {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.name, self.verdict, &self.behaviour, &self.message).hash(hasher);
    }
}
