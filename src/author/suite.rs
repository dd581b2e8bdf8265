//! Runs the reference on a problem's unit tests and checks.

use super::change::{Change, Stored};
use crate::error::{Error, Result};
use crate::grading::Attempts;
use crate::judge::{CaseRecord, Judge, Machine, TestStatus, run_suite_file};
use crate::model::{FORMAT_VERSION, Fault, Verdict};
use crate::problem::{Case, ListedFile, Problem, TestList};

/// The change that brings the list of tests up to date, or why the reference cannot give that list.
pub fn list_tests(problem: &Problem, machine: &Machine) -> Result<Result<Option<Change>, Fault>> {
    let (Some(suite), Some(reference)) = (&problem.suite, &problem.reference) else { return Ok(Ok(None)) };
    let sources = reference.load(&problem.languages)?;
    let mut list = TestList { format_version: FORMAT_VERSION, ..TestList::default() };
    for file in &suite.files {
        let fault = |how: String| {
            Ok(Err(Fault::new("reference_failed", &file.path, how, "correct the reference, or the tests")))
        };
        let run = match run_suite_file((problem, machine), &mut machine.executor(), (suite, file), &sources)? {
            Ok(run) => run,
            Err(failure) => {
                return fault(format!(
                    "it does not compile with the reference: {}\n{}",
                    failure.reason.map(|it| it.to_string()).unwrap_or_default(),
                    failure.output
                ));
            }
        };
        if let Some(failed) = run.results.iter().find(|result| matches!(result.status, TestStatus::Failed(_))) {
            return fault(format!(
                "the reference fails the test `{}`{}",
                failed.name,
                run.record(&failed.name).details()
            ));
        }
        let tests: Vec<_> =
            run.results.iter().filter(|it| it.status == TestStatus::Passed).map(|it| it.name.clone()).collect();
        if tests.is_empty() || !run.execution.succeeded() {
            let count = crate::text::count(tests.len(), "test");
            return fault(format!(
                "with the reference it reports {count}, and {}",
                run.execution.describe_failure(&run.limits)
            ));
        }
        list.files.insert(file.name(), ListedFile { hash: file.hash.clone(), tests });
    }
    let wanted = (list != suite.list).then(|| list.to_json().into_bytes());
    Ok(Ok(wanted
        .map(|json| Change::between(suite.list_path.clone(), Stored::Tests, Some(json)))
        .transpose()?
        .flatten()))
}

/// A check that the reference fails is one that nobody may be able to pass.
pub fn faults_of_checks(problem: &Problem, machine: &Machine) -> Result<Vec<Fault>> {
    let Some(reference) = problem.reference.as_ref().filter(|_| problem.cases.iter().any(Case::is_check)) else {
        return Ok(Vec::new());
    };
    let judge = Judge::new(problem, machine)?;
    let sources = reference.load(&problem.languages)?.as_handed_in();
    let Ok(records) = Attempts::new(&judge, machine).records(&mut machine.executor(), &sources)? else {
        return Ok(Vec::new());
    };
    let failed = problem
        .cases
        .iter()
        .zip(records)
        .filter(|(case, record)| case.is_check() && record.verdict != Verdict::Accepted);
    let fault = |(case, record): (&Case, CaseRecord)| {
        if record.verdict == Verdict::JudgeError {
            return Err(Error::Machine(record.details().trim().to_owned()));
        }
        let findings: String = record.diagnostics.iter().map(|it| format!("\n{}", it.worded().message)).collect();
        let message = format!("the reference fails the check `{}`{}{findings}", case.name, record.details());
        Ok(Fault::new("reference_failed", &reference.path, message, "correct the reference, or the check"))
    };
    failed.map(fault).collect()
}
