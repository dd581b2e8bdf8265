//! What the top of the class report says. A student is an index into the results.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::escape;
use super::grid::{Column, Grid};
use crate::model::{Points, SubmissionResult, Verdict};
use crate::report::group_label;

const MOST_FAILED_SHOWN: usize = 10;
const SCORE_BANDS: usize = 10;

/// The scores of those who handed in work and were graded.
pub struct Scores {
    pub graded: usize,
    pub mean: Points,
    pub median: Points,
    pub max: Points,
    /// Tenths of the maximum, and then full marks.
    pub bands: Vec<Band>,
}

pub struct Band {
    pub from: Points,
    pub description: String,
    pub students: Vec<usize>,
}

impl Scores {
    pub fn of(students: &[SubmissionResult]) -> Option<Self> {
        let handed_in = students.iter().enumerate().filter(|(_, student)| student.verdict != Verdict::Missing);
        let mut scores: Vec<_> = handed_in.filter_map(|(index, student)| Some((student.score?, index))).collect();
        scores.sort_unstable();
        let max = students[scores.first()?.1].max_score;
        let edge = |band: usize| Points::round(max.value() * band as f64 / SCORE_BANDS as f64);
        let band = |band: usize| Band {
            from: edge(band),
            description: match band {
                SCORE_BANDS => "Full marks".to_owned(),
                _ => format!("Scores from {} to under {}", edge(band), edge(band + 1)),
            },
            students: Vec::new(),
        };
        let mut bands: Vec<_> = (0..=SCORE_BANDS).map(band).collect();
        for &(score, student) in &scores {
            let band = bands.iter().rposition(|band| band.from <= score).unwrap_or(0);
            bands[band].students.push(student);
        }
        let graded = scores.len();
        let mean = Points::round(scores.iter().map(|(score, _)| score.value()).sum::<f64>() / graded as f64);
        let median = Points::round((scores[(graded - 1) / 2].0.value() + scores[graded / 2].0.value()) / 2.0);
        Some(Self { graded, mean, median, max, bands })
    }

    pub fn largest_band(&self) -> usize {
        self.bands.iter().map(|band| band.students.len()).max().unwrap_or_default()
    }
}

/// Of those who have a score, best first.
pub fn by_verdict(students: &[SubmissionResult]) -> Vec<(Verdict, Vec<usize>)> {
    gather(students, |student| student.score.map(|_| student.verdict)).into_iter().rev().collect()
}

/// Each reason for a teacher to look, with the students it applies to. Rare reasons come first.
pub fn needs_attention(students: &[SubmissionResult]) -> Vec<(&str, Vec<usize>)> {
    let mut reasons: Vec<_> = gather(students, reasons_for_attention).into_iter().collect();
    reasons.sort_by_key(|(_, students)| (students.len(), students[0]));
    reasons
}

pub fn reasons_for_attention(student: &SubmissionResult) -> Vec<&str> {
    let given: Vec<_> = student.hand_in.attention.iter().map(String::as_str).collect();
    if given.is_empty() && student.score.is_none() {
        return vec![student.message.as_deref().and_then(|message| message.lines().next()).unwrap_or("Not graded.")];
    }
    given
}

/// Students who make one known mistake, or who fail the same cases in the same way.
pub struct Alike<'a> {
    pub mistake: Option<&'a str>,
    /// For an unnamed way to fail, where it fails.
    pub description: String,
    /// A hint that all of them were given.
    pub hint: Option<&'a str>,
    pub students: Vec<usize>,
    /// The first student's smallest failed case, as a column of the grid.
    pub example: Option<usize>,
}

/// Largest first. One student is a group only when the mistake has a name.
pub fn fail_alike<'a>(grid: &Grid<'a>) -> Vec<Alike<'a>> {
    let ways = gather(grid.students, |student| match (&student.mistake, &student.failure_pattern) {
        (None, None) => None,
        (None, pattern) => Some((None, pattern.as_deref())),
        (mistake, _) => Some((mistake.as_deref(), None)),
    });
    let alike = |((mistake, _), students): ((Option<&'a str>, _), Vec<usize>)| {
        let first = &grid.students[students[0]];
        let all_got = |hint: &&String| students.iter().all(|&student| grid.students[student].hints.contains(hint));
        let example = first.failures_by_kind().first().map(|kind| kind[0].name.as_str());
        Alike {
            mistake,
            description: describe_failure(first),
            hint: first.hints.iter().find(all_got).filter(|_| mistake.is_none()).map(String::as_str),
            example: grid.columns.iter().position(|column| Some(column.name) == example),
            students,
        }
    };
    let shared = ways.into_iter().filter(|((mistake, _), students)| mistake.is_some() || students.len() > 1);
    let mut groups: Vec<_> = shared.map(alike).collect();
    groups.sort_by_key(|group| (Reverse(group.students.len()), group.students[0]));
    groups
}

/// "The same 7 cases in rows, columns: wrong answer."
fn describe_failure(student: &SubmissionResult) -> String {
    let failed: Vec<_> = student.cases.iter().filter(|case| case.verdict != Verdict::Accepted).collect();
    let groups = student.groups.iter().filter(|group| group.passed < group.cases);
    let names: Vec<_> = groups.map(|group| group_label(&group.name)).collect();
    let place = match names.len() {
        _ if student.groups.len() < 2 => String::new(),
        ..=3 => format!(" in {}", names.join(", ")),
        many => format!(" in {many} groups"),
    };
    let cases = match failed[..] {
        [] => "No case was run".to_owned(),
        [case] => format!("Only {}", escape::line(&case.name)),
        _ if failed.len() == student.cases.len() => "Every case".to_owned(),
        _ => format!("The same {} cases{place}", failed.len()),
    };
    format!("{cases}: {}.", failed.iter().map(|case| case.verdict).min().unwrap_or(student.verdict))
}

pub struct FailedCase<'a> {
    pub index: usize,
    pub column: &'a Column<'a>,
    /// Those who fail it in the commonest way come first.
    pub students: Vec<usize>,
    /// How many were judged on it.
    pub judged: usize,
}

pub fn most_failed<'a>(grid: &'a Grid<'a>) -> Vec<FailedCase<'a>> {
    let tally = |(index, column): (usize, &'a Column<'a>)| {
        let mut outcomes: Vec<_> = column.outcomes.iter().collect();
        outcomes.retain(|outcome| !matches!(outcome.case.verdict, Verdict::Skipped | Verdict::JudgeError));
        let judged = outcomes.iter().map(|outcome| outcome.students.len()).sum();
        outcomes.retain(|outcome| outcome.case.verdict != Verdict::Accepted);
        outcomes.sort_by_key(|outcome| Reverse(outcome.students.len()));
        let students = outcomes.iter().flat_map(|outcome| outcome.students.iter().copied()).collect();
        FailedCase { index, column, students, judged }
    };
    let mut cases: Vec<_> =
        grid.columns.iter().enumerate().map(tally).filter(|case| !case.students.is_empty()).collect();
    cases.sort_by_key(|case| Reverse(case.students.len()));
    cases.truncate(MOST_FAILED_SHOWN);
    cases
}

/// Files each student under each of their keys.
fn gather<'a, Key: Ord, Keys: IntoIterator<Item = Key>>(
    students: &'a [SubmissionResult],
    keys: impl Fn(&'a SubmissionResult) -> Keys,
) -> BTreeMap<Key, Vec<usize>> {
    let mut gathered: BTreeMap<Key, Vec<usize>> = BTreeMap::new();
    for (index, student) in students.iter().enumerate() {
        for key in keys(student) {
            gathered.entry(key).or_default().push(index);
        }
    }
    gathered
}
