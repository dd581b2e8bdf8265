//! Finds the columns of a grading worksheet: by their headers where we know the language, and else by their shape.
//!
//! The order is fixed: identifier, [name, identity fields], status, [three dates], [group], [marker], grade,
//! maximum or scale, [workflow state], can be changed, [submitted, online text], last graded, [comment].

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::error::{Error, Result};
use crate::table::headers::{NAME, SUBMITTED};
use crate::table::{self, Headers, Table, plain};

pub const IDENTIFIER: Headers = &["identifier", "識別碼"];
const STATUS: Headers = &["status", "狀態", "状态", "statut", "estado", "stato"];
const GRADE: Headers = &["grade", "成績"];
const MARKER: Headers = &["marker", "bewerterin", "評分者"];

/// A year or a time of day. A duration such as `14 days 16 hours` has neither.
static DATE: LazyLock<Regex> = LazyLock::new(|| Regex::new("[0-9]{4}|[0-9]:[0-9]{2}").expect("it is valid"));

#[derive(Default)]
pub struct Columns {
    pub identifier: usize,
    pub name: Option<usize>,
    pub status: Option<usize>,
    pub due: Option<usize>,
    pub team: Option<usize>,
    pub grade: Option<usize>,
    pub maximum: Option<usize>,
    pub scale: Option<usize>,
    pub can_be_changed: Option<usize>,
    pub submitted: Option<usize>,
    pub comment: Option<usize>,
}

/// `None` for a table that is no worksheet. One that seems to be a worksheet but cannot be read is refused.
pub fn find(table: &Table) -> Result<Option<Columns>> {
    let identifier = table.column(IDENTIFIER).unwrap_or(0);
    let has_word = |cell: &str| cell.starts_with(|c: char| !c.is_ascii_digit());
    let has_headers = table.column(IDENTIFIER).is_some() && table.column(STATUS).or(table.column(GRADE)).is_some();
    if has_headers && (table.rows.is_empty() || table.cells(identifier).any(has_word)) {
        // `Identifier` and `Status` are the same in several languages, so the other headers may still be unknown.
        let shape = table.column(GRADE).is_none().then(|| by_shape(table)).flatten();
        return Ok(Some(by_header(table, identifier, shape.unwrap_or_default())));
    }
    let word = participant_word(table);
    let is_numbered = |cell: &str| cell.strip_prefix(word).is_some_and(|number| number.parse::<u64>().is_ok());
    let has_participants = !word.is_empty() && table.cells(identifier).all(is_numbered);
    // Read as a plain list, an edited worksheet would give a student for each identifier.
    let is_like_worksheet = table.header.len() > 4
        && ((has_participants && (word.ends_with(' ') || word.contains('/')))
            || (0..table.header.len()).any(|column| is_status(table, column)));
    match has_participants.then(|| by_shape(table)).flatten() {
        None if is_like_worksheet => Err(Error::invalid(
            &table.path,
            "it looks like a Moodle grading worksheet, but its columns cannot be told apart; \
             download it again and leave it unedited, or switch Moodle to English first",
        )),
        columns => Ok(columns),
    }
}

/// What stands before the number in each identifier, such as `Participant `.
pub fn participant_word(table: &Table) -> &str {
    let first = table.cells(table.column(IDENTIFIER).unwrap_or(0)).next().unwrap_or_default();
    first.trim_end_matches(|c: char| c.is_ascii_digit())
}

pub fn holds_date(text: &str) -> bool {
    DATE.is_match(text)
}

/// Moodle puts each label on a line, and the download turns a line break into several spaces.
pub fn scale_labels(cell: &str) -> Vec<String> {
    let labels = cell.lines().flat_map(|line| line.split("  ")).map(str::trim);
    labels.filter(|label| !label.is_empty()).map(Into::into).collect()
}

fn by_header(table: &Table, identifier: usize, shape: Columns) -> Columns {
    Columns {
        identifier,
        name: table.column(NAME).or(shape.name),
        status: table.column(STATUS).or(shape.status),
        due: table.column(&["duedate", "規定繳交時間"]).or(shape.due),
        team: table.column(&["group", "群組"]).or(shape.team),
        grade: table.column(GRADE).or(shape.grade),
        maximum: table.column(&["maximumgrade", "最高成績"]).or(shape.maximum),
        scale: table.column(&["scale", "量尺"]).or(shape.scale),
        can_be_changed: table.column(&["gradecanbechanged", "分數可以被更改"]).or(shape.can_be_changed),
        submitted: table.column(SUBMITTED).or(shape.submitted),
        comment: table.column(&["feedbackcomments", "評語回饋"]).or(shape.comment),
    }
}

fn by_shape(table: &Table) -> Option<Columns> {
    // Columns such as `Marker 1` may stand anywhere.
    let is_marker = |header: &str| header.ends_with(|c: char| c.is_ascii_digit()) || MARKER.contains(&&*plain(header));
    let all: Vec<usize> = (1..table.header.len()).filter(|&column| !is_marker(table.header[column].trim())).collect();
    let values = |column: usize| table.cells(column).collect::<BTreeSet<_>>();
    let only_value = |column: usize| Some(values(column)).filter(|values| values.len() == 1)?.pop_first();
    let is_date = |&column: &usize| table.cells(column).all(|cell| cell == "-" || holds_date(cell));
    let is_yes_or_no = |column: usize| {
        let values = values(column);
        values.len() <= 2 && values.iter().all(|word| !word.is_empty() && !word.contains(|c: char| c.is_ascii_digit()))
    };
    let is_maximum = |column: usize| only_value(column).and_then(table::number).is_some();
    let is_scale = |column: usize| only_value(column).is_some_and(|cell| scale_labels(cell).len() > 1);

    let status = table.column(STATUS).or_else(|| all.iter().copied().find(|&column| is_status(table, column)))?;
    let rest = &all[all.iter().position(|&column| column == status)? + 1..];
    let (changed, top) = (2..rest.len().saturating_sub(1)).find_map(|changed| {
        let top = [changed - 1, changed - 2].into_iter().find(|&top| is_maximum(rest[top]) || is_scale(rest[top]))?;
        (top > 0 && is_yes_or_no(rest[changed]) && is_date(&rest[changed + 1])).then_some((changed, top))
    })?;
    let (before_grade, after_changed) = (&rest[..top - 1], &rest[changed + 1..]);
    let is_date_or_empty = |&column: &usize| table.cells(column).all(|cell| cell.is_empty() || holds_date(cell));
    let dates = before_grade.get(..3).filter(|dates| dates.iter().all(is_date_or_empty)).unwrap_or_default();
    let last_graded = after_changed.iter().skip(1).position(is_date).map_or(0, |position| position + 1);
    Some(Columns {
        identifier: 0,
        name: Some(1).filter(|&name| name < status),
        status: Some(status),
        due: dates.get(1).copied(),
        team: before_grade.get(dates.len()).copied(),
        grade: Some(rest[top - 1]),
        maximum: Some(rest[top]).filter(|&column| is_maximum(column)),
        scale: Some(rest[top]).filter(|&column| !is_maximum(column)),
        can_be_changed: Some(rest[changed]),
        submitted: Some(after_changed[0]).filter(|_| last_graded > 0),
        comment: after_changed.get(last_graded + 1).copied(),
    })
}

/// Moodle joins the parts of a status with ` - `, and leaves a spare one at the end.
fn is_status(table: &Table, column: usize) -> bool {
    2 * table.cells(column).filter(|cell| cell.ends_with(" -")).count() > table.rows.len()
}
