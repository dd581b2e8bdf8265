//! Hand-ins that hold code and still score 0. A fault of the problem or the machine often shows here first.

use std::collections::BTreeMap;

use crate::model::{Points, Results, Step, SubmissionResult, Verdict};

/// The ids for each cause.
pub fn by_cause(results: &Results) -> BTreeMap<String, Vec<&str>> {
    let holds_code = |result: &&SubmissionResult| result.verdict != Verdict::Missing && result.raw_score.is_some();
    let mut zeros = BTreeMap::<_, Vec<_>>::new();
    for result in results.submissions.iter().filter(holds_code).filter(|result| result.score == Some(Points::ZERO)) {
        zeros.entry(cause(result)).or_default().push(result.id.as_str());
    }
    zeros
}

fn cause(result: &SubmissionResult) -> String {
    let is_adjusted = |step: &Step| matches!(step, Step::Set { .. } | Step::Added { .. });
    if result.raw_score == Some(Points::ZERO) {
        result.verdict.to_string()
    } else if result.hand_in.mark.steps.iter().any(is_adjusted) || result.late_days == Some(0) {
        "your adjustments".into()
    } else {
        "lateness".into()
    }
}
