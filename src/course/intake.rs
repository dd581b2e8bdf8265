//! Sends a hand-in to the judge, or says why it has nothing to run.

use crate::compile::{Sources, hit_a_limit};
use crate::model::{SubmissionResult, Verdict};
use crate::problem::Problem;
use crate::submission::{Intake, listed};

/// Judges a hand-in. One with nothing to run is left without a score, for the teacher.
pub fn grade_intake(
    id: &str,
    intake: Intake,
    problem: &Problem,
    judge: impl FnOnce(&Sources) -> SubmissionResult,
) -> SubmissionResult {
    let mut result = match intake.sources {
        Ok(sources) => {
            let mut result = judge(&sources);
            result.hand_in.attention.extend(doubt_about_compiling(&sources, &result, problem));
            result.hand_in.attention.extend(problem.submissions.objection_to(&sources.language.name));
            result
        }
        Err(reason) => {
            let mut result = SubmissionResult::ungraded(id, Verdict::CompileError, problem.max_score());
            result.hand_in.attention.push(reason.clone());
            result.message = Some(reason);
            result
        }
    };
    result.hand_in.attention.extend(intake.doubts);
    result.hand_in.notes.extend(intake.notes);
    result
}

/// A compile error is a zero, so one that may not lie in the student's code gets a second look.
fn doubt_about_compiling(sources: &Sources, result: &SubmissionResult, problem: &Problem) -> Option<String> {
    let words = result.message.as_ref().filter(|_| result.verdict == Verdict::CompileError)?;
    let names: Vec<_> =
        sources.files.iter().map(|file| &file.name).filter(|name| problem.languages.of_file(name).is_some()).collect();
    if hit_a_limit(words) {
        words.lines().next().map(String::from)
    } else {
        (names.len() > 1 && !sources.language.runs_its_source())
            .then(|| format!("It does not compile, and one of its files may be a stray: {}.", listed(&names)))
    }
}
