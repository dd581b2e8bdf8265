//! report.html: the whole class on one page.
//!
//! The overview is plain markup. The script draws only the rows of the grid that are in view, and
//! inflates a student's or a case's details only when they are opened.

use std::io::{self, Write};

use askama::Template;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use sha2::{Digest, Sha256};

use super::escape;
use super::fragments::{Badge, CaseView, SubmissionView};
use super::grid::Grid;
use super::overview::{self, Scores};
use super::style::STYLE;
use crate::model::{Results, SubmissionResult};
use crate::text::count;

const CLASS_STYLE: &str = include_str!("templates/class.css");
const SCRIPT: &str = include_str!("templates/class.js");
/// Neighbouring details are alike, so a block of them deflates well. It is still inflated in a millisecond.
const DETAILS_PER_BLOCK: usize = 200;
const ALIKE_UNFOLDED: usize = 6;

#[derive(Template)]
#[template(path = "class.html")]
struct ClassPage<'a> {
    results: &'a Results,
    grid: &'a Grid<'a>,
}

/// Writes the page as it goes: no more than one block of details is in memory at a time.
pub fn class_report(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let grid = Grid::of(&results.submissions);
    ClassPage { results, grid: &grid }.write_into(out)?;

    // With no `<`, no string can close the element that holds it.
    let data = serde_json::to_string(&grid.data())?.replace('<', "\\u003c");
    writeln!(
        out,
        "\n<script type=\"application/json\" id=\"data\" data-block-size=\"{DETAILS_PER_BLOCK}\">{data}</script>"
    )?;

    let students = results.submissions.iter().map(|submission| SubmissionView { submission }.to_string());
    let outcomes = grid.outcomes().map(|outcome| CaseView { case: outcome.case, already_said: &[] }.to_string());
    let mut details = students.chain(outcomes).peekable();
    while details.peek().is_some() {
        write_block(&details.by_ref().take(DETAILS_PER_BLOCK).collect::<Vec<_>>(), out)?;
    }
    writeln!(out, "<script type=\"module\">{SCRIPT}</script>\n</body>\n</html>")
}

/// A NUL parts the details, as none can hold one.
fn write_block(details: &[String], out: &mut dyn Write) -> io::Result<()> {
    let mut deflater = ZlibEncoder::new(Vec::new(), Compression::new(3));
    deflater.write_all(details.join("\0").as_bytes())?;
    writeln!(out, "<script type=\"text/plain\" class=\"block\">{}</script>", BASE64_STANDARD.encode(deflater.finish()?))
}

impl ClassPage<'_> {
    /// The page's policy lets this one script run, and loads nothing.
    fn script_hash(&self) -> String {
        // A browser hashes the script after it has turned CRLF, as from a Windows checkout, into LF.
        BASE64_STANDARD.encode(Sha256::digest(SCRIPT.replace("\r\n", "\n")))
    }

    fn students_where(&self, test: impl Fn(&SubmissionResult) -> bool) -> Vec<usize> {
        (0..self.grid.students.len()).filter(|&student| test(&self.grid.students[student])).collect()
    }

    fn late(&self) -> Vec<usize> {
        self.students_where(|student| student.late_days.is_some_and(|days| days > 0))
    }

    fn not_graded(&self) -> Vec<usize> {
        self.students_where(|student| student.score.is_none())
    }

    fn needing_attention(&self) -> Vec<usize> {
        self.students_where(|student| !overview::reasons_for_attention(student).is_empty())
    }

    fn label(&self, student: &usize) -> String {
        let student = &self.grid.students[*student];
        escape::line(match &student.hand_in.name {
            Some(name) if !name.contains(&student.id) => format!("{} {name}", student.id),
            Some(name) => name.clone(),
            None => student.id.clone(),
        })
    }
}

/// The length of a bar.
fn percent(part: usize, whole: usize) -> usize {
    (part * 100).div_ceil(whole.max(1))
}
