//! Adds a small failing input to a graded submission. It never changes a score.

use std::time::Duration;

use super::{Budget, Search};
use crate::compile::{Build, Sources};
use crate::digest::Digest;
use crate::error::Result;
use crate::files;
use crate::judge::Subject;
use crate::model::{Counterexample, SubmissionResult, Verdict};
use crate::process::Executor;

/// Smaller than that of `dauber stress`, since a whole class pays it.
const BUDGET: Budget = Budget { inputs: 600, time: Duration::from_secs(5) };

impl Search<'_> {
    pub fn annotate(&self, runner: &mut dyn Executor, sources: &Sources, result: &mut SubmissionResult) {
        if result.cases.is_empty() || result.verdict == Verdict::JudgeError {
            return;
        }
        match self.remembered(runner, sources) {
            Ok(found) => result.counterexample = found,
            Err(error) => result.hand_in.attention.push(format!("The search for a failing input broke off: {error}")),
        }
        if let Some(found) = result.counterexample.as_ref().filter(|_| result.verdict == Verdict::Accepted) {
            let flag = format!(
                "It passes every case, but gets {} on a generated input, which is in its feedback. The score stands.",
                found.verdict
            );
            result.hand_in.attention.push(flag);
        }
    }

    fn remembered(&self, runner: &mut dyn Executor, sources: &Sources) -> Result<Option<Counterexample>> {
        let cache = &self.judge.workshop.cache;
        let key = Digest::default().with(self.judge.submission_key(runner, sources)?).with(self.key()).finish();
        if let Some(found) = cache.recall(&key) {
            return Ok(found);
        }
        let Build::Ready(program) = self.judge.prepare(runner, Subject::Sources(sources))? else { return Ok(None) };
        let found = self.find(runner, &program, BUDGET, 1, &|| {})?.failure.map(|failure| failure.counterexample());
        cache.remember(&key, &found);
        Ok(found)
    }

    /// Of everything on the problem's side that decides what a search finds.
    fn key(&self) -> &str {
        self.key.get_or_init(|| {
            let problem = self.judge.problem;
            let programs = [&problem.reference, &problem.generator, &problem.validator].into_iter().flatten();
            let digest = programs
                .fold(Digest::default(), |digest, path| digest.with_files(&files::load(path).unwrap_or_default()));
            digest
                .with_settings((
                    self.seed,
                    &problem.stress,
                    problem.policy,
                    problem.early_stop.as_ref().map(|stop| &stop.hold_open.written),
                ))
                .finish()
        })
    }
}
