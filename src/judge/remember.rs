//! Keeps results in the cache, so that a regrade reruns only what changed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::advice::Advice;
use super::{Judge, Trial};
use crate::compile::Sources;
use crate::digest::Digest;
use crate::error::Result;
use crate::model::CaseResult;
use crate::process::{Executor, Sandbox};

/// What is remembered of one submission.
#[derive(Default, Serialize, Deserialize)]
pub struct Remembered {
    /// By `CaseKey::result`.
    pub cases: BTreeMap<String, CaseResult>,
    /// With the `advice_key` that it was given under.
    pub advice: Option<(String, Advice)>,
}

pub struct CaseKey {
    /// Of the input and the answer. It is stored with a problem, so it must stay stable.
    pub content: String,
    /// Of everything in the case that can change its result.
    pub result: String,
}

impl Judge<'_> {
    /// One for each case, or `None` where its files cannot be read.
    pub(super) fn case_keys(&self) -> &[Option<CaseKey>] {
        let key = |trial: Trial| {
            let content = Digest::default().with(&trial.input).with(&trial.answer).finish();
            let placeless = crate::problem::Case {
                input: "".into(),
                answer: "".into(),
                group: 0,
                files: None,
                ..trial.case.clone()
            };
            let group = &self.problem.group_of(trial.case).name;
            CaseKey {
                result: Digest::default()
                    .with(&content)
                    .with_files(&trial.case.read_files().unwrap_or_default())
                    .with_settings((placeless, group, trial.stop_line))
                    .finish(),
                content,
            }
        };
        self.case_keys.get_or_init(|| self.problem.cases.iter().map(|case| Trial::load(case).ok().map(key)).collect())
    }

    /// Of the program, and of everything but the cases that can change its results: this binary too.
    pub fn submission_key(&self, runner: &mut dyn Executor, sources: &Sources) -> Result<String> {
        let problem = self.problem;
        let binary = std::env::current_exe()
            .and_then(|path| path.metadata())
            .ok()
            .map(|file| (file.len(), file.modified().ok()));
        let stop = problem.early_stop.as_ref().map(|stop| (&stop.closing_input, &stop.event));
        Ok(Digest::default()
            .with(self.build_key(runner, sources)?)
            .with_settings((binary, self.workshop.sandbox.record(), Sandbox::inherited_limits()))
            .with_settings((
                &problem.name,
                problem.limits,
                problem.presentation_credit,
                problem.forgive_exit_code,
                stop,
            ))
            .with(self.judging_programs_key())
            .finish())
    }

    /// Of the problem's programs that take part in judging.
    pub(super) fn judging_programs_key(&self) -> String {
        let code_limit = self.problem.package.as_ref().map(|package| package.code_limit);
        Digest::default().with(&self.referees.key).with_files(&self.included).with_settings(code_limit).finish()
    }

    /// Of the program as it is built, with any files that the problem adds.
    pub(super) fn build_key(&self, runner: &mut dyn Executor, sources: &Sources) -> Result<String> {
        self.workshop.builder().key(runner, &*self.completed(sources)?)
    }

    pub(super) fn advice_key(&self) -> String {
        let cases = self.case_keys().iter().flatten().fold(Digest::default(), |digest, key| digest.with(&key.result));
        let problem = self.problem;
        cases
            .with_settings((&problem.groups, problem.skip_after_timeouts, self.check_memory))
            .with(self.known_mistakes().key())
            .finish()
    }
}
