//! Judges one submission on every case.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::referee::SAYS;
use super::remember::Remembered;
use super::timeouts::Timeouts;
use super::{Judge, score};
use crate::compile::{Build, Sources};
use crate::error::{Error, Result};
use crate::model::{CaseResult, Points, SubmissionResult, Verdict};
use crate::process::{Executor, Program, RunSpec};

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Sources(&'a Sources),
    Ready(&'a Program),
}

impl<'a> Subject<'a> {
    pub fn sources(self) -> Option<&'a Sources> {
        match self {
            Self::Sources(sources) => Some(sources),
            Self::Ready(_) => None,
        }
    }
}

/// How the cases of one submission are worked through.
#[derive(Clone, Copy)]
struct Pace<'a> {
    workers: usize,
    /// Called as each case ends.
    tick: &'a (dyn Fn() + Sync),
}

impl Judge<'_> {
    /// Judges afresh, with the cases spread over all the workers.
    pub fn test(&self, id: &str, subject: Subject, tick: &(dyn Fn() + Sync)) -> SubmissionResult {
        let pace = Pace { workers: self.workshop.jobs, tick };
        self.assess(&mut self.workshop.runner(), id, subject, pace, None)
            .unwrap_or_else(|error| self.judge_error(id, &error))
    }

    /// Judges on one worker, and reruns only the cases whose results are not remembered.
    pub fn grade(&self, runner: &mut dyn Executor, id: &str, sources: &Sources) -> SubmissionResult {
        let pace = Pace { workers: 1, tick: &|| {} };
        let attempt = self
            .submission_key(runner, sources)
            .and_then(|key| self.assess(runner, id, Subject::Sources(sources), pace, Some(&key)));
        attempt.unwrap_or_else(|error| self.judge_error(id, &error))
    }

    /// The program to run, or the compiler's words.
    pub fn prepare(&self, runner: &mut dyn Executor, subject: Subject) -> Result<Build> {
        match subject {
            Subject::Sources(sources) => {
                let size: usize = sources.files.iter().map(|file| file.bytes.len()).sum();
                match self.problem.package.as_ref().and_then(|package| package.code_limit).filter(|&limit| size > limit)
                {
                    Some(limit) => Ok(Build::Failed(format!(
                        "The files hold {size} bytes, but the problem allows only {} KiB.",
                        limit >> 10
                    ))),
                    None => self.workshop.build(runner, &*self.completed(sources)?),
                }
            }
            Subject::Ready(program) => Ok(Build::Ready(program.clone())),
        }
    }

    /// With the files that a package adds to every submission.
    pub(super) fn completed<'s>(&self, sources: &'s Sources) -> Result<Cow<'s, Sources>> {
        self.problem
            .package
            .as_ref()
            .map_or(Ok(Cow::Borrowed(sources)), |package| package.with_included(sources).map(Cow::Owned))
    }

    /// The problem's own words on the first failures. They are meant for students, even where the case is hidden.
    fn problem_hints(&self, results: &[CaseResult]) -> Vec<String> {
        let failed = || {
            self.problem.cases.iter().zip(results).filter(|(_, result)| {
                !matches!(result.verdict, Verdict::Accepted | Verdict::JudgeError | Verdict::Skipped)
            })
        };
        let hint = failed().find_map(|(case, _)| case.hint.clone());
        let in_hidden_package_case =
            failed().filter(|(case, _)| self.problem.package.is_some() && self.problem.group_of(case).hidden);
        let team_message = in_hidden_package_case
            .filter_map(|(_, result)| result.message.clone())
            .find(|message| message.contains(SAYS));
        hint.into_iter().chain(team_message).collect()
    }

    fn judge_error(&self, id: &str, error: &Error) -> SubmissionResult {
        SubmissionResult {
            message: Some(error.to_string()),
            ..SubmissionResult::ungraded(id, Verdict::JudgeError, self.problem.max_score())
        }
    }

    fn assess(
        &self,
        runner: &mut dyn Executor,
        id: &str,
        subject: Subject,
        pace: Pace,
        key: Option<&str>,
    ) -> Result<SubmissionResult> {
        let mut result = SubmissionResult::ungraded(id, Verdict::CompileError, self.problem.max_score());
        result.language = subject.sources().map(|sources| sources.language.name.clone());
        let mut remembered: Remembered = key.and_then(|key| self.workshop.cache.recall(key)).unwrap_or_default();
        let mut known = vec![None; self.problem.cases.len()];
        if !remembered.cases.is_empty() {
            known = self.case_keys().iter().map(|key| remembered.cases.remove(&key.as_ref()?.result)).collect();
        }

        let advice_key = key.map(|_| self.advice_key());
        let advice = remembered.advice.take().filter(|(key, _)| Some(key) == advice_key.as_ref());
        let advice = match advice.filter(|_| known.iter().all(Option::is_some)) {
            Some((_, advice)) => {
                result.cases = known.into_iter().flatten().collect();
                advice
            }
            None => {
                let program = match self.prepare(runner, subject)? {
                    Build::Ready(program) => program,
                    Build::Failed(words) => return Ok(self.compile_error(result, subject, words)),
                };
                result.cases = self.run_cases(runner, &program, known, pace);
                self.rule_out_broken_runtime(runner, subject, &result.cases)?;
                let advice = self.advise(runner, subject, &program, &result.cases);
                if let Some((key, advice_key)) = key.zip(advice_key) {
                    self.workshop.cache.remember(
                        key,
                        &Remembered {
                            cases: self.worth_remembering(&result.cases),
                            advice: Some((advice_key, advice.clone())),
                        },
                    );
                }
                advice
            }
        };

        let score = score::score(self.problem, &result.cases);
        let ours = result.cases.iter().find(|case| case.verdict == Verdict::JudgeError && score.points.is_none());
        Ok(SubmissionResult {
            verdict: score.verdict,
            score: score.points,
            raw_score: score.points,
            message: ours.map(|case| format!("The case {} could not be judged.", case.name)).or(score.fault),
            groups: score.groups,
            hints: [self.problem_hints(&result.cases), advice.hints, score.note.into_iter().collect()].concat(),
            mistake: advice.mistake,
            failure_pattern: advice.failure_pattern,
            ..result
        })
    }

    fn compile_error(&self, result: SubmissionResult, subject: Subject, words: String) -> SubmissionResult {
        let hints = subject
            .sources()
            .map(|sources| super::advice::source::after_compile_error(sources, &words))
            .unwrap_or_default();
        SubmissionResult {
            score: Some(Points::ZERO),
            raw_score: Some(Points::ZERO),
            message: Some(words),
            hints,
            ..result
        }
    }

    /// Fills the gaps in `known`, which has a place for each case.
    fn run_cases(
        &self,
        runner: &mut dyn Executor,
        program: &Program,
        known: Vec<Option<CaseResult>>,
        pace: Pace,
    ) -> Vec<CaseResult> {
        let timeouts = Timeouts::new(self.problem.skip_after_timeouts);
        let cases: Vec<_> = self.problem.cases.iter().zip(&known).enumerate().collect();
        let results = self.workshop.map_from(runner, pace.workers, &cases, |runner, &(index, (case, known))| {
            let run = || known.clone().unwrap_or_else(|| self.judge_case(runner, program, case));
            let result = (index < timeouts.first_skipped()).then(run);
            if result.as_ref().is_some_and(|result| result.verdict == Verdict::TimeLimit)
                && self.problem.group_of(case).counted
            {
                timeouts.record(index);
            }
            (pace.tick)();
            result
        });
        // A case that was already under way is skipped too, so that the number of workers cannot change a grade.
        let message = Some(format!("Not run, after {} timeouts in a row.", timeouts.most.unwrap_or_default()));
        let skipped = |index: usize| CaseResult {
            message: message.clone(),
            ..self.blank_result(&self.problem.cases[index], Verdict::Skipped)
        };
        let first_skipped = timeouts.first_skipped();
        results
            .into_iter()
            .enumerate()
            .map(|(index, result)| result.filter(|_| index < first_skipped).unwrap_or_else(|| skipped(index)))
            .collect()
    }

    /// A program that never once ran to its end may be the victim of a runtime that cannot start here.
    fn rule_out_broken_runtime(&self, runner: &mut dyn Executor, subject: Subject, cases: &[CaseResult]) -> Result<()> {
        let never_ended = cases.iter().all(|case| {
            (Verdict::RuntimeError..=Verdict::TimeLimit).contains(&case.verdict) || case.verdict == Verdict::Skipped
        });
        let Some(language) = subject.sources().map(|sources| &sources.language).filter(|_| never_ended) else {
            return Ok(());
        };
        let Some(sample) = self.workshop.builder().build_sample(runner, language)? else {
            return Ok(());
        };
        let run = runner.run(&RunSpec::new(&sample, self.problem.limits))?;
        if run.succeeded() {
            return Ok(());
        }
        let failure = run.describe_failure(&self.problem.limits);
        Err(Error::Machine(format!(
            "even an empty {} program fails here, so check the limits and `dauber doctor`: it {failure}",
            language.name
        )))
    }

    fn worth_remembering(&self, results: &[CaseResult]) -> BTreeMap<String, CaseResult> {
        let settled = self
            .case_keys()
            .iter()
            .zip(results)
            .filter(|(_, result)| ![Verdict::JudgeError, Verdict::Skipped].contains(&result.verdict));
        settled.filter_map(|(key, result)| Some((key.as_ref()?.result.clone(), result.clone()))).collect()
    }
}
