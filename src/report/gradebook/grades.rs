//! grades.csv. It holds no timings, so equal grades give equal bytes.

use std::io::{self, Write};

use crate::model::{Points, Results};
use crate::table;
use crate::text::safe_line;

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

pub fn grades_csv(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let groups = results.submissions.iter().map(|result| &result.groups[..]).max_by_key(|groups| groups.len());
    let groups = groups.unwrap_or_default().iter().filter(|group| group.counted && !group.name.is_empty());
    let groups: Vec<&str> = groups.map(|group| group.name.as_str()).collect();
    let text = |text: &str| table::defused(&safe_line(text));
    let points = |points: Option<Points>| points.map(|points| points.to_string()).unwrap_or_default();

    let mut csv = table::writer(out)?;
    csv.write_record(
        COLUMNS.map(String::from).into_iter().chain(groups.iter().map(|name| text(&format!("group:{name}")))),
    )?;
    for result in &results.submissions {
        let hand_in = &result.hand_in;
        let cells: [String; COLUMNS.len()] = [
            text(&result.id),
            text(hand_in.name.as_deref().unwrap_or_default()),
            points(result.score),
            points(result.raw_score),
            result.max_score.to_string(),
            result.late_days.map(|days| days.to_string()).unwrap_or_default(),
            result.verdict.name().to_owned(),
            text(&hand_in.attention.join(" ")),
            text(&hand_in.notes.join(" ")),
            hand_in.submitted.clone().unwrap_or_default(),
            text(hand_in.upload.as_deref().unwrap_or_default()),
        ];
        let group_score = |name: &&str| {
            let group = result.groups.iter().find(|group| group.name == *name);
            points(group.map(|group| group.score).filter(|_| result.raw_score.is_some()))
        };
        csv.write_record(cells.into_iter().chain(groups.iter().map(group_score)))?;
    }
    csv.flush()
}
