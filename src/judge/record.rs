//! What is kept of a judged case. It holds no sentence, so the cache can store it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Decision, Judge, Judged, LoadedCase};
use crate::compile::Executable;
use crate::error::{Error, Result};
use crate::messages::{Message, message};
use crate::model::{CaseOutcome, CaseResult, Counterexample, Diagnostic, Evidence, Verdict};
use crate::problem::Case;
use crate::process::{Ending, Executor};

#[derive(Clone, Serialize, Deserialize)]
pub struct CaseRecord {
    pub verdict: Verdict,
    pub credit: f64,
    pub checker_score: Option<f64>,
    pub message: Option<Message>,
    pub staff_message: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
    pub has_crashed: bool,
    pub is_near_miss: bool,
    pub cpu_ms: u64,
    pub memory_kib: u64,
    pub input_bytes: u64,
    pub behaviour: Option<String>,
    /// Tells apart two wrong outputs of the same behaviour.
    pub spacing: Option<String>,
    pub evidence: Option<Arc<Evidence>>,
}

impl Judge<'_> {
    /// For the problem's own programs, which need a verdict and no explanation.
    pub fn record(&self, executor: &mut dyn Executor, executable: &Executable, case: &Case) -> CaseRecord {
        let judged = LoadedCase::load(case).and_then(|loaded| self.judge(executor, executable, &loaded));
        judged.map_or_else(|error| CaseRecord::judge_error(&error), |judged| CaseRecord::of_judged(&judged))
    }
}

impl CaseRecord {
    /// A record with no credit and nothing measured.
    pub fn of(verdict: Verdict) -> Self {
        Self {
            verdict,
            credit: 0.0,
            checker_score: None,
            message: None,
            staff_message: None,
            diagnostics: Vec::new(),
            has_crashed: false,
            is_near_miss: false,
            cpu_ms: 0,
            memory_kib: 0,
            input_bytes: 0,
            behaviour: None,
            spacing: None,
            evidence: None,
        }
    }

    pub fn of_decision(decision: Decision) -> Self {
        let Decision { verdict, credit, checker_score, message, staff_message, .. } = decision;
        Self { credit, checker_score, message, staff_message, ..Self::of(verdict) }
    }

    pub fn of_judged(judged: &Judged) -> Self {
        Self {
            has_crashed: matches!(judged.execution.ending, Ending::Crashed(_)),
            is_near_miss: judged.is_near_miss,
            cpu_ms: judged.execution.usage.cpu.as_millis() as u64,
            memory_kib: judged.execution.usage.memory >> 10,
            ..Self::of_decision(judged.decision.clone())
        }
    }

    /// Our own failure is a `judge_error` on its case. A full disk stays an error, since it would fail every case.
    pub fn of_error(error: Error) -> Result<Self> {
        if error.is_disk_full() { Err(error) } else { Ok(Self::judge_error(&error)) }
    }

    fn judge_error(error: &Error) -> Self {
        Self { message: Some(message!("verbatim", text = error.to_string())), ..Self::of(Verdict::JudgeError) }
    }

    /// Its message and its staff message, each after a line break.
    pub fn details(&self) -> String {
        let lines = self.message.iter().map(Message::to_string).chain(self.staff_message.clone());
        lines.map(|line| format!("\n{line}")).collect()
    }

    pub fn as_counterexample(&self) -> Counterexample {
        let message = self.message.as_ref().map(Message::to_string);
        Counterexample { verdict: self.verdict, message, evidence: self.evidence.clone().unwrap_or_default() }
    }

    pub fn into_result(self, name: &str, group: &str) -> CaseResult {
        let outcome = CaseOutcome {
            credit: self.credit,
            checker_score: self.checker_score,
            message: self.message.map(|message| message.to_string()),
            staff_message: self.staff_message,
            hints: self.diagnostics.iter().map(|diagnostic| diagnostic.worded().message).collect(),
            input_bytes: self.input_bytes,
            behaviour: self.behaviour,
            evidence: self.evidence,
            ..CaseOutcome::new(name, group, self.verdict)
        };
        CaseResult { cpu_ms: self.cpu_ms, memory_kib: self.memory_kib, ..outcome.into() }
    }
}
