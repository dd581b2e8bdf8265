//! JUnit XML, which most CI services display.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::plain_case;
use crate::model::{CaseResult, Fault, ProblemCheck, Results, SubmissionResult, Verdict};
use crate::text::{count, safe_line, safe_text};

/// A suite for each submission, and a test for each case.
pub fn of_results(results: &Results) -> String {
    document(results.submissions.iter().map(|submission| {
        let mut suite = TestSuite::new(safe_line(format!("{}: {}", results.problem, submission.id)));
        let score = submission.score.map_or("not graded".to_owned(), |score| score.to_string());
        suite.add_properties([("score", &*score), ("max_score", &submission.max_score.to_string())]);
        suite.add_test_cases(submission.cases.iter().map(|case| case_test(&results.problem, submission, case)));
        // Without this, a compile error would be a report with no failure in it.
        if submission.verdict != Verdict::Accepted && suite.failures + suite.errors == 0 {
            let detail = safe_text(submission.message.as_deref().unwrap_or_default());
            let status = failure(submission.verdict, &submission.verdict.to_string(), detail, submission);
            suite.add_test_case(test(&[&results.problem], "build", status));
        }
        suite
    }))
}

fn case_test(problem: &str, submission: &SubmissionResult, case: &CaseResult) -> TestCase {
    let mut skipped = TestCaseStatus::skipped();
    let status = match case.verdict {
        Verdict::Accepted => TestCaseStatus::success(),
        Verdict::Skipped => skipped,
        verdict if submission.group_of(case).is_some_and(|group| !group.counted) => {
            skipped.set_message(format!("{verdict}, but the case is not counted"));
            skipped
        }
        verdict => {
            let message = case.message.as_ref().map_or(verdict.to_string(), |message| format!("{verdict}: {message}"));
            failure(verdict, &message, plain_case(case), submission)
        }
    };
    let mut test = test(&[problem, &case.group], &case.name, status);
    test.set_time(Duration::from_millis(case.cpu_ms));
    test
}

/// A service shows one failure at a time, so each carries the hints.
fn failure(verdict: Verdict, message: &str, mut detail: String, submission: &SubmissionResult) -> TestCaseStatus {
    let kind = if verdict == Verdict::JudgeError { NonSuccessKind::Error } else { NonSuccessKind::Failure };
    detail.extend(submission.hints.iter().map(|hint| format!("\nHint: {}", safe_text(hint))));
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(verdict.name()).set_message(safe_line(message)).set_description(detail);
    status
}

/// A suite for each problem, with a failed test for each fault, or one test that passed.
pub fn of_checks(checks: &[ProblemCheck]) -> String {
    document(checks.iter().map(|check| {
        let mut suite = TestSuite::new(safe_line(&check.problem));
        // GitLab keeps only the first test of a name, so they are numbered.
        suite.add_test_cases((1..).zip(&check.faults).map(|(number, fault)| fault_test(check, number, fault)));
        if check.faults.is_empty() {
            let mut passed = test(&[&check.problem], "check", TestCaseStatus::success());
            let summary = format!("{}, no faults\n{}", count(check.cases, "case"), check.notes.join("\n"));
            passed.set_system_out(safe_text(summary));
            suite.add_test_case(passed);
        }
        suite
    }))
}

fn fault_test(check: &ProblemCheck, number: usize, fault: &Fault) -> TestCase {
    let line = fault.line.map(|line| format!(":{line}")).unwrap_or_default();
    let place = format!("{}{line}", fault.file.display());
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status
        .set_type(fault.kind)
        .set_message(safe_line(&fault.message))
        .set_description(safe_text(format!("{place}: {}\n{}", fault.message, fault.remedy)));
    test(&[&check.problem], &format!("{number}. {place}"), status)
}

fn test(class: &[&str], name: &str, status: TestCaseStatus) -> TestCase {
    // Jenkins splits a class name at its last dot.
    let class: Vec<_> = class.iter().filter(|part| !part.is_empty()).map(|part| part.replace('.', "_")).collect();
    let mut test = TestCase::new(safe_line(name), status);
    test.set_classname(safe_line(class.join(".")));
    test
}

fn document(suites: impl Iterator<Item = TestSuite>) -> String {
    Report::new("dauber").add_test_suites(suites).to_string().expect("writing to memory cannot fail")
}
