//! Builds a student's mark step by step: what holds it back, and what the teacher decided.

use super::adjustments::Change;
use crate::messages::message;
use crate::model::{Points, Step, SubmissionResult, Verdict};

pub fn missing(id: &str, max_score: Points) -> SubmissionResult {
    let result = SubmissionResult::ungraded(id, Verdict::Missing, max_score);
    SubmissionResult { score: Some(Points::ZERO), raw_score: Some(Points::ZERO), ..result }
}

/// Starts the mark from what the program earned.
pub fn start(result: &mut SubmissionResult) {
    if let Some(points) = result.raw_score.filter(|_| result.hand_in.mark.is_empty()) {
        record(result, Step::Earned { points });
    }
}

/// Adds a step. The score and the student's note follow from it.
pub fn record(result: &mut SubmissionResult, step: Step) {
    let hand_in = &mut result.hand_in;
    hand_in.notes.extend(hand_in.mark.push(step).map(|note| note.to_string()));
    result.score = hand_in.mark.score();
}

/// Leaves the student without a score until the teacher settles `reason`.
pub fn hold(result: &mut SubmissionResult, reason: String, until_accepted: bool) {
    result.hand_in.attention.push(reason.clone());
    record(result, Step::Held { reason, until_accepted });
}

/// Holds a mark that the judge could not give, or is not sure of.
pub fn hold_for_judge(result: &mut SubmissionResult) {
    if result.verdict == Verdict::JudgeError {
        hold(result, format!("It could not be judged: {}", result.cause_of_judge_error()), false);
    } else if let Some(points) = result.raw_score.filter(|_| result.hand_in.provisional) {
        hold(result, format!("Its {points} points are provisional. Accept them, or give a `score`."), true);
    }
}

/// Carries out the teacher's changes that need nothing but the mark, in a fixed order: accept, score, points.
pub fn apply_decisions(changes: &[(Change, String)], result: &mut SubmissionResult) {
    if changes.iter().any(|(change, _)| matches!(change, Change::Accept)) {
        accept(result);
    }
    for (change, reason) in changes {
        if let Change::Score(score) = *change {
            record(result, Step::Set { score, reason: reason.clone() });
            (result.hand_in.disputed, result.hand_in.provisional) = (false, false);
            result.hand_in.attention.clear();
        }
    }
    for (change, reason) in changes {
        match *change {
            Change::Replacement(_) => {
                result.hand_in.notes.push(message!("files-replaced", reason = reason).to_string())
            }
            Change::Points(points) => record(result, Step::Added { points, reason: reason.clone() }),
            _ => {}
        }
    }
}

fn accept(result: &mut SubmissionResult) {
    if result.had_nothing_to_run() {
        let advice = "There is no score to accept; give a `replacement`, a `main` or a `score`.";
        result.hand_in.attention.push(advice.into());
    } else if result.raw_score.is_some() {
        record(result, Step::Accepted);
        let still_held = result.hand_in.mark.steps.iter().filter_map(|step| match step {
            Step::Held { reason, until_accepted: false } => Some(reason.clone()),
            _ => None,
        });
        result.hand_in.attention = still_held.collect();
        result.hand_in.provisional = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_provisional_score_waits_for_the_teacher() {
        let score_after = |change: Change| {
            let mut result = SubmissionResult::ungraded("1", Verdict::WrongAnswer, Points::round(100.0));
            (result.raw_score, result.hand_in.provisional) = (Some(Points::round(60.0)), true);
            start(&mut result);
            hold_for_judge(&mut result);
            apply_decisions(&[(change, "Seen".into())], &mut result);
            assert_eq!(result.score.is_none(), !result.hand_in.attention.is_empty());
            result.score.map(Points::value)
        };
        assert_eq!(score_after(Change::Points(Points::round(5.0))), None);
        assert_eq!(score_after(Change::Accept), Some(60.0));
        assert_eq!(score_after(Change::Score(Points::round(80.0))), Some(80.0));
    }
}
