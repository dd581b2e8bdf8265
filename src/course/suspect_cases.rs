//! A case that most of a class fails alike is more likely wrong than they all are.

use std::collections::{BTreeMap, HashMap};

use crate::messages::listed;
use crate::model::{CaseResult, Results, SubmissionResult, Verdict};

/// With fewer programs than this, their failing alike says little.
const FEWEST_WITNESSES: usize = 3;
/// A strong program passes more than this share of the cases.
const STRONG: f64 = 0.9;

#[derive(Default)]
struct Tally<'a> {
    passed: usize,
    /// How many programs failed in each way.
    failures: HashMap<(Verdict, Option<&'a str>), usize>,
}

pub fn notices_of_suspect_cases(results: &Results) -> Vec<String> {
    let mut by_problem = BTreeMap::<_, Vec<_>>::new();
    for (part, program) in results.submissions.iter().flat_map(SubmissionResult::programs) {
        by_problem.entry(part.map(|part| &part.problem)).or_default().push(program);
    }
    let of_problem = |(problem, programs): (Option<&String>, Vec<_>)| {
        let prefix = problem.map(|problem| format!("{problem}: ")).unwrap_or_default();
        notices(&programs).into_iter().map(move |notice| format!("{prefix}{notice}"))
    };
    by_problem.into_iter().flat_map(of_problem).collect()
}

fn notices(results: &[&SubmissionResult]) -> Vec<String> {
    let (mut programs, mut strong) = (0, 0);
    let mut tallies: BTreeMap<&str, Tally> = BTreeMap::new();
    for result in results.iter().filter(|result| result.raw_score.is_some() && !result.cases.is_empty()) {
        let mut passed = 0;
        for case in counted(result) {
            let tally = tallies.entry(&case.name).or_default();
            if case.verdict == Verdict::Accepted {
                (tally.passed, passed) = (tally.passed + 1, passed + 1);
            } else if case.behaviour.is_some() || case.verdict == Verdict::PresentationError {
                *tally.failures.entry((case.verdict, case.behaviour.as_deref())).or_default() += 1;
            }
        }
        programs += 1;
        strong += usize::from(f64::from(passed) > STRONG * counted(result).count() as f64);
    }
    let is_failed_alike = |tally: &Tally| {
        let alike = tally.failures.values().copied().max().unwrap_or(0);
        2 * alike > programs && (alike >= FEWEST_WITNESSES || (alike > 1 && alike == programs))
    };
    tallies.retain(|_, tally| is_failed_alike(tally) || (tally.passed == 0 && strong >= FEWEST_WITNESSES));
    let notice = |nobody_passed: bool, words: &str| {
        let names = tallies.iter().filter(|(_, tally)| (tally.passed == 0) == nobody_passed).map(|(name, _)| name);
        let names: Vec<_> = names.collect();
        (!names.is_empty())
            .then(|| format!("{words} {}. Before you upload, verify the answers with `dauber check`.", listed(&names)))
    };
    [notice(true, "Nobody passed"), notice(false, "Most of the class fails in the same way on")]
        .into_iter()
        .flatten()
        .collect()
}

fn counted(result: &SubmissionResult) -> impl Iterator<Item = &CaseResult> {
    result.cases.iter().filter(|case| result.group_of(case).is_some_and(|group| group.counted))
}
