//! A case that even the best programs fail is more likely wrong than they all are.

use std::collections::BTreeSet;

use crate::model::{CaseResult, Results, SubmissionResult, Verdict};
use crate::submission::listed;

/// With fewer strong programs than this, their failing alike says little.
const FEWEST_WITNESSES: usize = 3;
/// A strong program passes this share of the cases.
const STRONG: f64 = 0.9;

pub fn notice_of_suspect_cases(results: &Results) -> Option<String> {
    fn counted(result: &SubmissionResult) -> impl Iterator<Item = &CaseResult> {
        result.cases.iter().filter(|case| result.group_of(case).is_some_and(|group| group.counted))
    }
    let is_passed = |case: &&CaseResult| case.verdict == Verdict::Accepted;
    let is_strong = |result: &&SubmissionResult| {
        counted(result).filter(is_passed).count() as f64 > STRONG * counted(result).count() as f64
    };
    let witness = results.submissions.iter().filter(is_strong).nth(FEWEST_WITNESSES - 1)?;
    let passed: BTreeSet<&str> = results
        .submissions
        .iter()
        .flat_map(|result| result.cases.iter().filter(is_passed))
        .map(|case| case.name.as_str())
        .collect();
    let unpassed: Vec<&str> =
        counted(witness).map(|case| case.name.as_str()).filter(|name| !passed.contains(name)).collect();
    (!unpassed.is_empty()).then(|| {
        format!("Nobody passed {}. Before you upload, verify the answers with `dauber check`.", listed(&unpassed))
    })
}
