//! Words a submission's records and findings, as the results hold them.

use crate::diagnose::Diagnosis;
use crate::judge::{CaseRecord, score};
use crate::messages::{listed, message};
use crate::model::{Diagnostic, Kind, SubmissionResult, Verdict};
use crate::problem::Problem;

/// A timeout by less than this share of the limit may go the other way on another machine.
const NARROW_MISS: f64 = 1.1;

pub fn of_records(problem: &Problem, id: &str, records: Vec<CaseRecord>, diagnosis: Diagnosis) -> SubmissionResult {
    let score = score(problem, &records);
    let judged = || problem.cases.iter().zip(&records);
    let unjudged = judged().find(|(_, record)| record.verdict == Verdict::JudgeError && score.points.is_none());
    let mut result = SubmissionResult {
        score: score.points,
        raw_score: score.points,
        message: unjudged.map(|(case, _)| message!("case-not-judged", case = &case.name).to_string()).or(score.fault),
        groups: score.groups,
        failure_pattern: diagnosis.failure_pattern,
        ..SubmissionResult::ungraded(id, score.verdict, problem.max_score())
    };
    add_diagnostics(
        &mut result,
        problem_hints(problem, &records).into_iter().chain(diagnosis.diagnostics).chain(score.note),
    );

    let limit = problem.limits.cpu.as_secs_f64();
    let is_narrow = |record: &CaseRecord| record.is_near_miss && record.cpu_ms as f64 <= 1000.0 * limit * NARROW_MISS;
    let narrow: Vec<_> = judged()
        .filter(|(case, it)| is_narrow(it) && problem.group_of(case).counted)
        .map(|(case, _)| &case.name)
        .collect();
    if !narrow.is_empty() {
        let cases = listed(&narrow);
        let doubt = format!("It misses the time limit of {limit} s by less than 10% on {cases}, even when run alone.");
        result.hand_in.raise_doubts([doubt]);
    }
    let cases = problem.cases.iter().zip(records);
    result.cases = cases.map(|(case, record)| record.into_result(&case.name, &problem.group_of(case).name)).collect();
    result
}

pub fn add_diagnostics(result: &mut SubmissionResult, diagnostics: impl IntoIterator<Item = Diagnostic>) {
    for finding in diagnostics.into_iter().map(|diagnostic| diagnostic.worded()) {
        if finding.kind == Kind::KnownMistake {
            result.mistake = Some(finding.message.clone());
        }
        result.hints.push(finding.message.clone());
        result.diagnostics.push(finding);
    }
}

/// The problem's own words on the first failures. They are meant for students, even where the case is hidden.
fn problem_hints(problem: &Problem, records: &[CaseRecord]) -> Vec<Diagnostic> {
    let failed = || problem.cases.iter().zip(records).filter(|(_, record)| record.verdict.is_failure());
    let hint = failed()
        .find_map(|(case, _)| case.hint.as_ref())
        .map(|text| Diagnostic::new(Kind::ProblemHint).with("text", text));
    let is_for_students = problem.judge_programs().any(|judge| judge.speaks_on_hidden_cases);
    let hidden = failed().filter(|(case, _)| is_for_students && problem.is_hidden(case));
    let said = hidden.filter_map(|(_, record)| record.message.clone()).find(|message| message.id() == "checker-says");
    hint.into_iter().chain(said.map(|text| Diagnostic::new(Kind::CheckerMessage).with("text", text))).collect()
}
