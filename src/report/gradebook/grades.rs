//! The rows of grades.csv and grades.xlsx. They hold no timings, so equal grades give equal bytes.

use crate::model::{Points, Results, SubmissionResult, Verdict};
use crate::table::Cell;

const COLUMNS: [&str; 11] = [
    "id",
    "name",
    "score",
    "raw_score",
    "max_score",
    "late_days",
    "verdict",
    "attention",
    "notes",
    "submitted",
    "upload",
];

/// The header comes first.
pub fn grade_rows(results: &Results) -> impl Iterator<Item = Vec<Cell>> {
    let all = || results.submissions.iter();
    let groups = all().map(|result| &result.groups[..]).max_by_key(|groups| groups.len());
    let groups = groups.unwrap_or_default().iter().filter(|group| group.counted && !group.name.is_empty());
    let groups: Vec<&str> = groups.map(|group| group.name.as_str()).collect();
    let items = all().next().map_or(&[][..], |result| &result.hand_in.manual);
    let mut problems: Vec<&str> = results.problems.iter().map(String::as_str).collect();
    if problems.is_empty() && !items.is_empty() {
        problems.push(&results.problem);
    }
    let more = (groups.iter().map(|name| format!("group:{name}")))
        .chain(problems.iter().map(|name| format!("problem:{name}")))
        .chain(items.iter().map(|item| format!("manual:{}", item.name)));
    let header = COLUMNS.map(Cell::text).into_iter().chain(more.map(Cell::text)).collect();

    let rows = all().map(move |result| {
        let group_score = |name: &&str| {
            let group = result.groups.iter().find(|group| group.name == *name);
            group.map(|group| group.score).filter(|_| result.raw_score.is_some())
        };
        let problem_score = |name: &&str| match result.parts.iter().find(|part| part.problem == *name) {
            Some(part) => part.result.raw_score,
            None if result.verdict == Verdict::Missing => Some(Points::ZERO),
            None => result.earned(),
        };
        let scores = groups.iter().map(group_score).chain(problems.iter().map(problem_score));
        let scores = scores.chain(result.hand_in.manual.iter().map(|item| item.score));
        fixed_cells(result).into_iter().chain(scores.map(Cell::Number)).collect()
    });
    [header].into_iter().chain(rows)
}

fn fixed_cells(result: &SubmissionResult) -> [Cell; COLUMNS.len()] {
    let hand_in = &result.hand_in;
    let of_parts = result
        .parts
        .iter()
        .flat_map(|it| it.result.hand_in.notes.iter().map(move |note| format!("{}: {note}", it.problem)));
    [
        Cell::text(&result.id),
        Cell::text(hand_in.name.as_deref().unwrap_or_default()),
        Cell::Number(result.score),
        Cell::Number(result.raw_score),
        Cell::Number(Some(result.max_score)),
        Cell::Number(result.late_days.map(|days| Points::round(days.into()))),
        Cell::text(result.verdict.name()),
        Cell::text(hand_in.attention.join(" ")),
        Cell::text(of_parts.chain(hand_in.notes.iter().cloned()).collect::<Vec<_>>().join(" ")),
        Cell::text(hand_in.submitted.as_deref().unwrap_or_default()),
        Cell::text(hand_in.upload.as_deref().unwrap_or_default()),
    ]
}
