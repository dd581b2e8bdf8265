//! Builds one reading of a hand-in and runs it on every case, or finds the results in the cache.

use std::collections::BTreeMap;
use std::sync::Once;

use super::quick_paths::QuickPaths;
use super::timeouts::Timeouts;
use crate::compile::{Build, CompileFailure, Executable, Memo, Sources};
use crate::diagnose::{explain_compile_error, judge_check};
use crate::error::{Error, Result};
use crate::judge::{CacheKeys, CaseRecord, Judge, Machine, run_suite_file, score};
use crate::messages::message;
use crate::model::{Points, Verdict};
use crate::problem::{Case, CaseKind, Problem};
use crate::process::{Executor, RunSpec};
use crate::submission::Reading;

const TELLING_TIMEOUTS: usize = 3;
const MANY_CASES: usize = 30;
const MANY_SECONDS: f64 = 60.0;

pub struct Attempt {
    pub reading: Reading,
    /// One record for each case.
    pub outcome: Result<Vec<CaseRecord>, CompileFailure>,
    pub verdict: Verdict,
    /// `None` after a judge error.
    pub points: Option<Points>,
}

impl Attempt {
    pub fn records(&self) -> &[CaseRecord] {
        self.outcome.as_deref().unwrap_or_default()
    }

    pub fn passed_cases(&self) -> usize {
        self.records().iter().filter(|record| record.verdict.has_right_words()).count()
    }

    /// Whether another reading could do better.
    pub fn has_failed(&self) -> bool {
        !matches!(self.verdict, Verdict::Accepted | Verdict::JudgeError)
    }

    pub fn is_better_than(&self, other: &Self) -> bool {
        let rank = |it: &Self| (it.points, it.passed_cases(), it.outcome.is_ok());
        rank(self) > rank(other)
    }
}

/// The record of a test whose file does not compile with the submission, although other parts do.
fn not_built(problem: &Problem, sources: &Sources, failure: &CompileFailure) -> CaseRecord {
    let message = message!("two-sentences", first = message!("test-not-built"), second = format!("\n{failure}"));
    CaseRecord {
        message: Some(message),
        diagnostics: explain_compile_error(problem, sources, failure),
        ..CaseRecord::of(Verdict::CompileError)
    }
}

pub struct Attempts<'a> {
    pub judge: &'a Judge<'a>,
    pub machine: &'a Machine,
    pub keys: CacheKeys<'a>,
    /// For one submission on its own: it is run afresh, with its cases spread over all the workers.
    pub is_single: bool,
    /// Called as each case ends.
    pub tick: &'a (dyn Fn() + Sync),
    advised: Once,
}

impl<'a> Attempts<'a> {
    /// For many submissions, each on one worker.
    pub fn new(judge: &'a Judge, machine: &'a Machine) -> Self {
        Self {
            judge,
            machine,
            keys: CacheKeys::new(judge, machine),
            is_single: false,
            tick: &|| {},
            advised: Once::new(),
        }
    }

    pub fn attempt(&self, executor: &mut dyn Executor, reading: Reading) -> Result<Attempt> {
        let outcome = self.records(executor, &reading.sources)?;
        let scored = outcome.as_ref().map(|records| score(self.judge.problem, records));
        let (verdict, points) =
            scored.map_or((Verdict::CompileError, Some(Points::ZERO)), |it| (it.verdict, it.points));
        Ok(Attempt { reading, outcome, verdict, points })
    }

    /// Runs only the cases whose results the cache lacks.
    pub fn records(
        &self,
        executor: &mut dyn Executor,
        sources: &Sources,
    ) -> Result<Result<Vec<CaseRecord>, CompileFailure>> {
        let problem = self.judge.problem;
        let memo = (!self.is_single).then(|| self.keys.memo(executor, sources, "records")).transpose()?;
        let known: Vec<_> = match memo.as_ref().and_then(Memo::get::<BTreeMap<String, CaseRecord>>) {
            Some(mut stored) => self.keys.cases().iter().map(|key| stored.remove(&key.as_ref()?.result)).collect(),
            None => vec![None; problem.cases.len()],
        };
        if known.iter().all(Option::is_some) {
            return Ok(Ok(known.into_iter().flatten().collect()));
        }
        let executable = match self.build(executor, sources)? {
            Ok(executable) => executable,
            Err(failure) => return Ok(Err(failure)),
        };
        let built = problem.build.complete(sources);
        let cases_left = problem.cases.iter().zip(&known).filter(|(case, it)| case.is_run() && it.is_none()).count();
        let paths = QuickPaths::new((self.judge, self.machine), &executable).with_host(executor, &built, cases_left);
        let mut records = self.run_cases(executor, &paths, known)?;
        self.run_tests_and_checks(executor, (&built, &executable), &mut records)?;
        self.rule_out_broken_runtime(executor, sources, &records)?;
        if let Some(memo) = memo {
            let settled = self
                .keys
                .cases()
                .iter()
                .zip(&records)
                .filter(|(_, it)| !matches!(it.verdict, Verdict::JudgeError | Verdict::Skipped));
            let stored: BTreeMap<_, _> =
                settled.filter_map(|(key, record)| Some((&key.as_ref()?.result, record))).collect();
            memo.put(&stored);
        }
        Ok(Ok(records))
    }

    /// With only unit tests, a submission counts as built if it builds with any of their files.
    fn build(&self, executor: &mut dyn Executor, sources: &Sources) -> Result<Build> {
        let problem = self.judge.problem;
        let first = self.machine.build_submission(executor, problem, sources)?;
        let suite = problem.suite.as_ref().filter(|_| first.is_err() && !problem.cases.iter().any(Case::is_run));
        for plan in suite.iter().flat_map(|suite| &suite.files).map(|file| &file.plan) {
            if let Ok(built) = self.machine.build_by(executor, plan, &problem.build.exchanged_for(plan, sources))? {
                return Ok(Ok(built));
            }
        }
        Ok(first)
    }

    /// Fills the gaps in `known`, which has a place for each case. A test or a check is left as a judge error.
    pub fn run_cases(
        &self,
        executor: &mut dyn Executor,
        paths: &QuickPaths,
        known: Vec<Option<CaseRecord>>,
    ) -> Result<Vec<CaseRecord>> {
        let problem = self.judge.problem;
        let timeouts = Timeouts::new(problem.skip_after_timeouts);
        let cases: Vec<_> = problem.cases.iter().zip(&known).enumerate().collect();
        let workers = if self.is_single { self.machine.jobs } else { 1 };
        let records = self.machine.map_from(executor, workers, &cases, |executor, &(index, (case, known))| {
            let mut judge = || paths.judge(executor, case).or_else(CaseRecord::of_error);
            if !case.is_run() {
                let unjudged =
                    || CaseRecord { message: Some(message!("needs-source")), ..CaseRecord::of(Verdict::JudgeError) };
                return Some(Ok(known.clone().unwrap_or_else(unjudged)));
            }
            let record = (index < timeouts.first_skipped()).then(|| known.clone().map_or_else(&mut judge, Ok));
            if matches!(&record, Some(Ok(it)) if it.verdict == Verdict::TimeLimit) && problem.group_of(case).counted {
                timeouts.record(index);
                self.advise_on_timeouts(timeouts.in_a_row_up_to(index), cases.len() - index - 1);
            }
            (self.tick)();
            record
        });
        executor.dismiss();
        // A case that was already under way is skipped too, so that the number of workers cannot change a grade.
        let message = Some(message!("skipped-after-timeouts", timeouts = timeouts.most.unwrap_or_default()));
        let skipped = || Ok(CaseRecord { message: message.clone(), ..CaseRecord::of(Verdict::Skipped) });
        let first_skipped = timeouts.first_skipped();
        records
            .into_iter()
            .enumerate()
            .map(|(index, it)| {
                it.filter(|_| index < first_skipped || !problem.cases[index].is_run()).unwrap_or_else(skipped)
            })
            .collect()
    }

    /// Said once, as soon as one program's timeouts are about to cost minutes.
    fn advise_on_timeouts(&self, in_a_row: usize, cases_left: usize) {
        let problem = self.judge.problem;
        let seconds = problem.limits.cpu.as_secs_f64() * cases_left as f64;
        let is_costly = cases_left >= MANY_CASES || seconds >= MANY_SECONDS;
        if problem.skip_after_timeouts.is_none() && in_a_row >= TELLING_TIMEOUTS && is_costly {
            self.advised.call_once(|| {
                (self.machine.tell)(&format!(
                    "A program has run out of time on {in_a_row} cases of {} in a row. If it does so on the other \
                     {cases_left} too, that takes {seconds:.0} s or more. With `skip_after_timeouts = {TELLING_TIMEOUTS}` \
                     in problem.toml, such a program's other cases are skipped, and earn nothing.",
                    problem.name
                ))
            });
        }
    }

    fn run_tests_and_checks(
        &self,
        executor: &mut dyn Executor,
        built: (&Sources, &Executable),
        records: &mut [CaseRecord],
    ) -> Result<()> {
        let (problem, mut runs) = (self.judge.problem, BTreeMap::new());
        for (index, case) in problem.cases.iter().enumerate() {
            records[index] = match (&case.kind, &problem.suite) {
                _ if records[index].verdict != Verdict::JudgeError => continue,
                (CaseKind::Test { file, name }, Some(suite)) => {
                    if !runs.contains_key(file) {
                        runs.insert(
                            file,
                            run_suite_file((problem, self.machine), executor, (suite, &suite.files[*file]), built.0)?,
                        );
                    }
                    runs[file]
                        .as_ref()
                        .map_or_else(|failure| not_built(problem, built.0, failure), |run| run.record(name))
                }
                (CaseKind::Check(check), _) => judge_check((self.judge, self.machine), executor, built, records, check)
                    .or_else(CaseRecord::of_error)?,
                _ => continue,
            };
            (self.tick)();
        }
        Ok(())
    }

    /// A program that never once ran to its end may be the victim of a runtime that cannot start here.
    fn rule_out_broken_runtime(
        &self,
        executor: &mut dyn Executor,
        sources: &Sources,
        records: &[CaseRecord],
    ) -> Result<()> {
        let Problem { languages, limits, .. } = self.judge.problem;
        // A plan may have changed how the submission's own language is run.
        let (language, limits) = (languages.named(&sources.language.name).unwrap_or(&sources.language), *limits);
        let mut runs = self.judge.problem.cases.iter().zip(records).filter(|(case, _)| !case.is_check());
        if !runs.all(|(_, record)| record.verdict.was_cut_short() || record.verdict == Verdict::Skipped) {
            return Ok(());
        }
        let Some(sample) = self.machine.builder().build_sample(executor, language)? else { return Ok(()) };
        let run = executor.run(&RunSpec::new(&sample, limits))?;
        if run.succeeded() {
            return Ok(());
        }
        Err(Error::Machine(format!(
            "even an empty {} program fails here, so check the limits and `dauber doctor`: it {}",
            language.name,
            run.describe_failure(&limits)
        )))
    }
}
