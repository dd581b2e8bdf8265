//! How a case or a submission ended.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Ordered from worst to best, so that a submission's verdict is the minimum over its cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Our fault or the problem's: the work is left ungraded.
    JudgeError,
    /// Submissions only: on the roster, with nothing handed in.
    Missing,
    CompileError,
    RuntimeError,
    MemoryLimit,
    OutputLimit,
    TimeLimit,
    WrongAnswer,
    DidNotStop,
    PresentationError,
    /// Cases only: not run, because of earlier failures.
    Skipped,
    Accepted,
}

impl Verdict {
    /// The spelling in JSON and CSV.
    pub fn name(self) -> &'static str {
        match self {
            Self::JudgeError => "judge_error",
            Self::Missing => "missing",
            Self::CompileError => "compile_error",
            Self::RuntimeError => "runtime_error",
            Self::MemoryLimit => "memory_limit",
            Self::OutputLimit => "output_limit",
            Self::TimeLimit => "time_limit",
            Self::WrongAnswer => "wrong_answer",
            Self::DidNotStop => "did_not_stop",
            Self::PresentationError => "presentation_error",
            Self::Skipped => "skipped",
            Self::Accepted => "accepted",
        }
    }
}

/// The spelling for people: "wrong answer".
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name().replace('_', " "))
    }
}
