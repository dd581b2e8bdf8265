//! From the results of the cases to points and one verdict.

use std::collections::HashMap;

use super::CaseRecord;
use crate::model::{Diagnostic, GroupResult, Kind, Points, Verdict};
use crate::problem::{Group, Problem, Scoring};

pub struct Score {
    pub verdict: Verdict,
    /// `None` after a judge error.
    pub points: Option<Points>,
    pub groups: Vec<GroupResult>,
    /// Why the problem's rules could not give a score.
    pub fault: Option<String>,
    /// For the student, when the total is not the sum of the groups.
    pub note: Option<Diagnostic>,
}

/// `results` has one entry for each of the problem's cases, in their order.
pub fn score(problem: &Problem, results: &[CaseRecord]) -> Score {
    let mut by_group = vec![Vec::new(); problem.groups.len()];
    for (case, result) in problem.cases.iter().zip(results) {
        by_group[case.group].push(result);
    }
    let groups = || problem.groups.iter().zip(&by_group).filter(|(_, results)| !results.is_empty());
    let counted = groups().filter(|(group, _)| group.counted).flat_map(|(_, results)| results);
    let verdict = counted.map(|result| result.verdict).min().unwrap_or(Verdict::JudgeError);
    let total = groups().map(|(group, results)| earned(group, results)).sum();
    let describe = |(group, results): (&Group, &Vec<&CaseRecord>)| GroupResult {
        name: group.name.clone(),
        score: round_short_of(earned(group, results), group.points),
        max_score: Points::round(group.points),
        passed: results.iter().filter(|result| result.verdict == Verdict::Accepted).count(),
        cases: results.len(),
        hidden: group.hidden,
        counted: group.counted,
    };
    let by_groups = Score {
        fault: None,
        note: None,
        verdict,
        points: (verdict != Verdict::JudgeError)
            .then(|| round_short_of(total, problem.groups.iter().map(|group| group.points).sum())),
        groups: groups().map(describe).collect(),
    };
    match &problem.scoring {
        Some(scoring) if by_groups.points.is_some() => by_rules(problem, scoring, results, by_groups),
        _ => by_groups,
    }
}

/// The same verdict and groups, with the points that the problem's own rules give.
fn by_rules(problem: &Problem, scoring: &Scoring, results: &[CaseRecord], mut score: Score) -> Score {
    let by_name: HashMap<_, _> = problem.cases.iter().map(|case| case.name.as_str()).zip(results).collect();
    let tally = scoring.tree.tally(|name| by_name.get(name).map(|result| (result.verdict, result.checker_score)));
    if let Some(breach) = scoring.tree.breach(&tally) {
        return Score {
            verdict: Verdict::JudgeError,
            points: None,
            fault: Some(format!("The problem is at fault: {breach}.")),
            ..score
        };
    }
    let round =
        |earned: f64, most: f64| if earned > most { Points::round(earned) } else { round_short_of(earned, most) };
    for group in score.groups.iter_mut().filter(|group| group.counted) {
        let earned = if scoring.scores_each_group {
            tally.score_of(&group.name)
        } else {
            tally.total().min(group.max_score.value())
        };
        group.score = round(earned, group.max_score.value().max(0.0));
    }
    let total = round(tally.total(), scoring.max_score);
    let of_groups: f64 = score.groups.iter().map(|group| group.score.value()).sum();
    let is_their_sum = (of_groups - total.value()).abs() <= 0.01 * score.groups.len() as f64;
    let note = (!is_their_sum).then(|| Diagnostic::new(Kind::TotalByRules).with("total", total.value()));
    Score { points: Some(total), note, ..score }
}

fn earned(group: &Group, results: &[&CaseRecord]) -> f64 {
    let credits = results.iter().map(|result| result.credit);
    group.points
        * if group.all_or_nothing { credits.fold(1.0, f64::min) } else { credits.sum::<f64>() / results.len() as f64 }
}

/// One failure among thousands of cases must not round up to full marks.
fn round_short_of(earned: f64, most: f64) -> Points {
    let ceiling = if most - earned > 1e-7 { (Points::round(most).value() - 0.01).max(0.0) } else { most };
    Points::round(earned.min(ceiling))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn points(group: &Group, credits: &[f64]) -> Points {
        let results: Vec<_> =
            credits.iter().map(|&credit| CaseRecord { credit, ..CaseRecord::of(Verdict::Accepted) }).collect();
        round_short_of(earned(group, &results.iter().collect::<Vec<_>>()), group.points)
    }

    fn group(points: f64, all_or_nothing: bool) -> Group {
        Group { name: String::new(), points, all_or_nothing, hidden: false, counted: true }
    }

    #[test]
    fn one_failure_in_many_is_not_full_marks() {
        let mut credits = vec![1.0; 50_000];
        credits[0] = 0.0;
        assert_eq!(points(&group(100.0, false), &credits).to_string(), "99.99");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn passing_a_case_never_costs_points(
            worth in 1..10_000_u32,
            all_or_nothing: bool,
            credits in prop::collection::vec(prop::sample::select(vec![0.0, 0.5, 1.0, 1.0]), 1..9),
        ) {
            let group = group(f64::from(worth) / 100.0, all_or_nothing);
            let (before, after) = (points(&group, &credits), points(&group, &[&[1.0], &credits[1..]].concat()));
            prop_assert!(Points::ZERO <= before && before <= after && after <= Points::round(group.points));
            prop_assert_eq!(before == Points::round(group.points), credits.iter().all(|&credit| credit == 1.0));
        }
    }
}
