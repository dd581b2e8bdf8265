//! Adds a small failing input to a result. It never changes the score.

use std::time::Duration;

use super::attempt::Attempts;
use crate::compile::Sources;
use crate::diagnose::stress::{Budget, Search};
use crate::digest::Digest;
use crate::error::Result;
use crate::judge::CaseRecord;
use crate::model::{SubmissionResult, Verdict};
use crate::process::Executor;

/// Smaller than that of `dauber stress`, since a whole class pays it.
const BUDGET: Budget = Budget { inputs: 600, time: Duration::from_secs(5) };

pub fn add_counterexample(
    search: &Search,
    attempts: &Attempts,
    executor: &mut dyn Executor,
    sources: &Sources,
    result: &mut SubmissionResult,
) {
    if result.cases.is_empty() || result.verdict == Verdict::JudgeError {
        return;
    }
    match search_or_recall(search, attempts, executor, sources) {
        Ok(found) => result.counterexample = found.map(|record| record.as_counterexample()),
        Err(error) => result.hand_in.raise_doubts([format!("The search for a failing input broke off: {error}")]),
    }
    if let Some(found) = result.counterexample.as_ref().filter(|_| result.verdict == Verdict::Accepted) {
        result.hand_in.raise_doubts([format!(
            "It passes every case, but gets {} on a generated input, which is in its feedback. The score stands.",
            found.verdict
        )]);
    }
}

fn search_or_recall(
    search: &Search,
    attempts: &Attempts,
    executor: &mut dyn Executor,
    sources: &Sources,
) -> Result<Option<CaseRecord>> {
    let (Attempts { machine, keys, .. }, problem) = (attempts, attempts.judge.problem);
    let hidden: Vec<_> = problem.cases.iter().filter(|case| problem.is_hidden(case)).collect();
    let names: Vec<_> = hidden.iter().map(|case| &case.name).collect();
    let what = Digest::default().with(&search.key).with(keys.all_cases()).with_settings(names).finish();
    let memo = keys.memo(executor, sources, &what)?;
    if let Some(found) = memo.get() {
        return Ok(found);
    }
    let Ok(executable) = machine.build_submission(executor, problem, sources)? else { return Ok(None) };
    let searched = search.find(executor, &executable, BUDGET, 1, &|| {})?;
    // The generator that made a hidden case can make it again.
    let is_hidden = |input: &Vec<u8>| hidden.iter().any(|case| case.read_input().is_ok_and(|it| it == *input));
    let found = searched.failure.filter(|failure| !is_hidden(&failure.sample.input)).map(|failure| failure.record);
    if !searched.ran_out_of_time {
        memo.put(&found);
    }
    Ok(found)
}
