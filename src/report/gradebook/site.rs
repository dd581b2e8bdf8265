//! Files to upload to Moodle or Canvas. A student with no score is left out, so that nothing there is erased.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::PathBuf;

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use super::cell;
use crate::course::{Sheet, Site, SiteReturn};
use crate::model::{Points, Results, SubmissionResult, Verdict};
use crate::submission::listed;

/// Starts our part of a comment, so that a second run replaces it and keeps what the teacher wrote before it.
const COMMENT_MARK: &str = "Automatic grading:";

/// The teacher's sheet with the grades, and Moodle's comments, filled in.
pub fn filled_sheet(sheet: &Sheet, results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = cell::writer(out)?;
    sheet.heading.iter().try_for_each(|row| csv.write_record(row))?;
    for (cells, ids) in &sheet.rows {
        let Some((result, score)) =
            scored(results, ids).filter(|(result, _)| !is_decided_on_site(sheet, cells, result))
        else {
            continue;
        };
        // Names and typed text come from students. Moodle reads `-` back as "no date".
        let is_inert = |text: &str| text == "-" || text.replace(',', ".").parse::<f64>().is_ok();
        let mut row: Vec<_> =
            cells.iter().map(|text| if is_inert(text) { text.clone() } else { cell::defused(text) }).collect();
        if let Some(grade) = row.get_mut(sheet.grade_column) {
            *grade = on_site_scale(sheet, score, result)
                .to_string()
                .replace('.', if sheet.decimal_comma { "," } else { "." });
        }
        if let Some(column) = sheet.comment_column.filter(|&column| column < row.len()) {
            row[column] = comment(&cells[column], result, score);
        }
        csv.write_record(row)?;
    }
    csv.flush()
}

/// What the teacher should know before uploading the sheet.
pub fn sheet_notices(sheet: &Sheet, results: &Results) -> Vec<String> {
    let rows = || sheet.rows.iter().filter_map(|(cells, ids)| Some((cells, scored(results, ids)?)));
    let mut notices = Vec::new();
    let ours = results.submissions.first().map(|result| result.max_score);
    if let Some((theirs, ours)) = sheet.maximum.map(Points::round).zip(ours).filter(|(theirs, ours)| theirs != ours) {
        notices.push(format!("{:?} grades out of {theirs}, so the scores for it were scaled from {ours}.", sheet.site));
    }
    if sheet.maximum.is_none() {
        notices.push(format!("The sheet from {:?} gives no maximum, so the scores in it were not scaled.", sheet.site));
    }
    let kept: Vec<_> = rows()
        .filter(|(cells, (result, _))| is_decided_on_site(sheet, cells, result))
        .map(|(_, (result, _))| &result.id)
        .collect();
    if !kept.is_empty() {
        notices.push(format!("The grade already in {:?} was left as it is for {}.", sheet.site, listed(&kept)));
    }
    let above: Vec<_> =
        rows().filter(|(_, (result, score))| *score > result.max_score).map(|(_, (result, _))| &result.id).collect();
    if sheet.site == Site::Moodle && !above.is_empty() {
        notices.push(format!(
            "Moodle skips a grade above its maximum, so the worksheet has full marks for {}.",
            listed(&above)
        ));
    }
    notices
}

/// Moodle's zip of feedback files. `files_of` gives a student's files, each with the name that it gets there.
pub fn feedback_zip<const N: usize>(
    site_return: &SiteReturn,
    results: &Results,
    files_of: impl Fn(&SubmissionResult) -> [(String, PathBuf); N],
    out: impl Write + Seek,
) -> io::Result<()> {
    let options = SimpleFileOptions::default().compression_level(Some(1)).last_modified_time(DateTime::default());
    let mut zip = ZipWriter::new(out);
    let mut folders = std::collections::HashSet::new();
    for result in results.submissions.iter().filter(|result| result.score.is_some()) {
        let Some(folder) = site_return.moodle_folders.get(&result.id).filter(|folder| folders.insert(*folder)) else {
            continue;
        };
        for (name, path) in files_of(result) {
            zip.start_file(format!("{folder}/{name}"), options)?;
            io::copy(&mut File::open(path)?, &mut zip)?;
        }
    }
    zip.finish()?.flush()
}

/// The one result with a score among those that claim a row.
fn scored<'a>(results: &'a Results, ids: &[String]) -> Option<(&'a SubmissionResult, Points)> {
    let mut scored = ids.iter().filter_map(|id| {
        let result = &results.submissions[results.submissions.binary_search_by(|result| result.id.cmp(id)).ok()?];
        Some((result, result.score?))
    });
    scored.next().filter(|_| scored.next().is_none())
}

/// An excused student, or an absent one whom the teacher has graded some other way.
fn is_decided_on_site(sheet: &Sheet, cells: &[String], result: &SubmissionResult) -> bool {
    let grade = cells.get(sheet.grade_column).map_or("", |grade| grade.trim());
    let is_above_zero = grade.contains(|c| matches!(c, '1'..='9'));
    matches!(grade, "EX" | "N/A")
        || (is_above_zero && result.verdict == Verdict::Missing && result.score == Some(Points::ZERO))
}

fn on_site_scale(sheet: &Sheet, score: Points, result: &SubmissionResult) -> Points {
    let score = if sheet.site == Site::Moodle { score.min(result.max_score) } else { score };
    let scaled = sheet.maximum.filter(|_| result.max_score > Points::ZERO);
    scaled.map_or(score, |maximum| Points::round(score.value() * maximum / result.max_score.value()))
}

/// Moodle stores a comment as HTML. Its CSV reader takes a backslash for an escape.
fn comment(existing: &str, result: &SubmissionResult, score: Points) -> String {
    let theirs = existing.split(COMMENT_MARK).next().unwrap_or_default().trim_end().trim_end_matches("<br>");
    let escaped = |text: &str| {
        crate::text::safe_line(text)
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;")
            .replace('\\', "&#92;")
    };
    let ours = format!("{COMMENT_MARK} {score} of {}, {}.", result.max_score, result.verdict);
    let notes = result.hand_in.notes.iter().map(|note| cell::defused(&escaped(note)));
    let parts: Vec<_> = [theirs.to_owned(), ours].into_iter().chain(notes).filter(|part| !part.is_empty()).collect();
    parts.join("<br>")
}
