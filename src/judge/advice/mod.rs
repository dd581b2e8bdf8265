//! Telling the student why. A wrong hint is worse than none, so each rests on something that was seen.

mod memory;
pub mod mistakes;
pub mod output;
mod sanitizer_report;
pub mod source;

use serde::{Deserialize, Serialize};

use super::{Judge, Subject};
use crate::digest::Digest;
use crate::model::{CaseResult, Verdict};
use crate::problem::Case;
use crate::process::{Executor, Program};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Advice {
    pub hints: Vec<String>,
    pub mistake: Option<String>,
    pub failure_pattern: Option<String>,
}

/// A case that counts, with its result.
#[derive(Clone, Copy)]
struct Outcome<'a> {
    case: &'a Case,
    result: &'a CaseResult,
    is_hidden: bool,
}

impl Judge<'_> {
    /// `results` has one entry for each case.
    pub(super) fn advise(
        &self,
        runner: &mut dyn Executor,
        subject: Subject,
        program: &Program,
        results: &[CaseResult],
    ) -> Advice {
        let counted = self.problem.cases.iter().zip(results).filter(|(case, _)| self.problem.group_of(case).counted);
        let mut outcomes: Vec<_> = counted
            .map(|(case, result)| Outcome { case, result, is_hidden: self.problem.group_of(case).hidden })
            .collect();
        if outcomes.iter().any(|outcome| outcome.result.verdict == Verdict::JudgeError) {
            return Advice::default();
        }
        let failure_pattern = failure_pattern(&outcomes);
        outcomes.sort_by_key(|outcome| (outcome.is_hidden, outcome.result.input_bytes));

        let mistake = failure_pattern.as_ref().and_then(|_| self.known_mistakes().explain(&self.behaviours(results)));
        let mut hints: Vec<String> = mistake.iter().cloned().collect();
        if let Some(sources) = subject.sources() {
            hints.extend(self.source_hints(runner, sources, program, &outcomes));
            hints.extend(self.memory_hints(runner, sources, &outcomes));
        }
        let common = common_hints(&outcomes);
        let is_explained = hints
            .iter()
            .chain(&common)
            .any(|hint| source::explains_waiting(hint) || hint.starts_with(output::READS_ON));
        hints.extend(common.into_iter().filter(|hint| !(is_explained && hint == output::KEEPS_WAITING)));
        Advice { hints, mistake, failure_pattern }
    }
}

/// The cases' hints, each kind once. A hint that fits few of the failures is more likely chance than cause.
fn common_hints(outcomes: &[Outcome]) -> Vec<String> {
    let mut hints: Vec<String> = Vec::new();
    let mut kinds = Vec::new();
    for (outcome, hint) in
        outcomes.iter().flat_map(|outcome| outcome.result.hints.iter().map(move |hint| (outcome, hint)))
    {
        let kind = output::without_particulars(hint);
        if kinds.contains(&kind) {
            continue;
        }
        kinds.push(kind);
        let alike = outcomes.iter().filter(|other| other.result.verdict == outcome.result.verdict);
        let fitting = alike
            .clone()
            .filter(|other| other.result.hints.iter().any(|hint| output::without_particulars(hint) == kind));
        let may_be_chance =
            [Verdict::WrongAnswer, Verdict::DidNotStop].contains(&outcome.result.verdict) && !output::is_certain(hint);
        if !may_be_chance || 2 * fitting.count() >= alike.count() {
            hints.push(if outcome.is_hidden { kind.to_owned() } else { hint.clone() });
        }
    }
    hints
}

fn failure_pattern(outcomes: &[Outcome]) -> Option<String> {
    let mut failed =
        outcomes.iter().map(|outcome| outcome.result).filter(|result| result.verdict != Verdict::Accepted).peekable();
    failed.peek()?;
    let add = |digest: Digest, result: &CaseResult| {
        digest.with(&result.name).with(result.verdict.name()).with(result.behaviour.as_deref().unwrap_or_default())
    };
    Some(failed.fold(Digest::default(), add).finish())
}
