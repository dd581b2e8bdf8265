//! The inputs that the evidence shows only in part, for a teacher who wants to see all of one.

use std::collections::{BTreeMap, HashSet};

use super::assignment::Assignment;
use crate::model::{Excerpt, PartResult, SubmissionResult};

const LARGEST: u64 = 256 << 10;
const MOST_IN_ALL: u64 = 16 << 20;

/// The smallest come first to the limit, whoever failed them, so that shards agree with a single run.
pub fn whole_inputs(assignment: &Assignment, submissions: &[SubmissionResult]) -> BTreeMap<String, Excerpt> {
    let mut cut = HashSet::new();
    for (part, program) in submissions.iter().flat_map(SubmissionResult::programs) {
        let partial =
            program.cases.iter().filter(|case| case.evidence.as_ref().is_some_and(|it| it.input.is_partial()));
        cut.extend(partial.map(|case| PartResult::full_name(part, &case.name)));
    }
    let cases = assignment.problems().filter(|_| !cut.is_empty()).flat_map(|problem| {
        problem.cases.iter().filter_map(move |case| {
            Some((case.invocation.stdin.metadata().ok()?.len(), assignment.full_name(problem, &case.name), case))
        })
    });
    let mut cases: Vec<_> = cases.filter(|(size, ..)| *size <= LARGEST).collect();
    cases.sort_by_key(|(size, ..)| *size);
    let mut room = MOST_IN_ALL;
    let fitting = cases.into_iter().take_while(|(size, ..)| room.checked_sub(*size).map(|left| room = left).is_some());
    let wanted = fitting.filter(|(_, name, _)| cut.contains(name));
    wanted
        .filter_map(|(_, name, case)| Some((name, Excerpt { text: case.read_input().ok()?, ..Excerpt::default() })))
        .collect()
}
