//! Runs one file of a problem's unit tests on a program.

use super::test_report::{self, TestResult, TestStatus};
use super::{CaseRecord, Machine, verdict};
use crate::compile::{CompileFailure, Sources};
use crate::error::Result;
use crate::files::NamedFile;
use crate::messages::message;
use crate::model::Verdict;
use crate::problem::{Problem, Suite, SuiteFile};
use crate::process::{Ending, Execution, Executor, Limits, Resource, RunSpec};

/// Of a failure's text, this many last lines are kept.
const MOST_LINES: usize = 20;
const MOST_COLUMNS: usize = 300;

pub struct SuiteRun {
    pub results: Vec<TestResult>,
    pub execution: Execution,
    pub limits: Limits,
}

/// `sources` are the submission's, with or without the problem's plan applied.
pub fn run_suite_file(
    (problem, machine): (&Problem, &Machine),
    executor: &mut dyn Executor,
    (suite, file): (&Suite, &SuiteFile),
    sources: &Sources,
) -> Result<Result<SuiteRun, CompileFailure>> {
    let executable = match machine.build_by(executor, &file.plan, &problem.build.exchanged_for(&file.plan, sources))? {
        Ok(executable) => executable,
        Err(failure) => return Ok(Err(failure)),
    };
    let limits = problem.limits.with_cpu(suite.time_limit);
    let files: Vec<_> = file.plan.data(&problem.languages).chain(&executable.files).map(NamedFile::borrowed).collect();
    let spec = RunSpec { files: &files, collect: suite.report.is_some(), ..RunSpec::new(&executable.program, limits) };
    let mut execution = executor.run(&spec)?;
    // Other programs can only have cost it time if it was waiting.
    if execution.ending == Ending::Exceeded(Resource::Wall) {
        execution = executor.run(&RunSpec { alone: true, ..spec })?;
    }
    let report = match &suite.report {
        Some(name) => execution.files.iter().find(|file| file.name == *name).map_or(&[][..], |file| &file.bytes),
        None => &execution.stdout,
    };
    let mut results = test_report::parse(&String::from_utf8_lossy(report));
    let prefix = format!("{}/", file.stem());
    results
        .iter_mut()
        .for_each(|result| result.name = result.name.strip_prefix(&prefix).unwrap_or(&result.name).to_owned());
    if !execution.succeeded() || results.iter().any(|result| matches!(result.status, TestStatus::Failed(_))) {
        executor.obstacle(&limits, &execution).map_or(Ok(()), Err)?;
    }
    Ok(Ok(SuiteRun { results, execution, limits }))
}

impl SuiteRun {
    /// A test with no result has failed, so that ending early gains nothing.
    pub fn record(&self, test: &str) -> CaseRecord {
        let (verdict, message) =
            match self.results.iter().find(|result| result.name == test).map(|result| &result.status) {
                Some(TestStatus::Passed) => return CaseRecord { credit: 1.0, ..CaseRecord::of(Verdict::Accepted) },
                Some(TestStatus::Skipped) => (Verdict::WrongAnswer, Some(message!("test-was-skipped"))),
                Some(TestStatus::Failed(text)) => (
                    Verdict::WrongAnswer,
                    (!text.trim().is_empty()).then(|| message!("test-failed", text = end_of(text))),
                ),
                None => {
                    let ending = self.execution.ending;
                    let (message, said) = (
                        message!("test-not-reached", ending = ending.describe(&self.limits)),
                        end_of(&self.execution.stderr_text()),
                    );
                    let message = if said.is_empty() {
                        message
                    } else {
                        message!("two-sentences", first = message, second = format!("\n{said}"))
                    };
                    (verdict::of_failed_ending(ending), Some(message))
                }
            };
        CaseRecord { message, ..CaseRecord::of(verdict) }
    }
}

fn end_of(text: &str) -> String {
    let lines: Vec<String> = text.trim().lines().map(|line| line.chars().take(MOST_COLUMNS).collect()).collect();
    lines[lines.len().saturating_sub(MOST_LINES)..].join("\n")
}
