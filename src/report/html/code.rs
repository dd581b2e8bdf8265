//! A student's file with its colours, and with the findings and comments on their lines.

use std::fmt::Write;

use askama::filters::{Escaper, Html};

use super::escape;
use crate::files::NamedFile;
use crate::model::{Comment, Finding, Span, SubmissionResult};
use crate::source::{Highlight, Syntax, Tree, highlights};
use crate::submission::file_name;

/// Of all of one student's files. A program that holds a table of data would swell the report.
const MOST_BYTES: usize = 256 << 10;

pub struct CodeFile<'a> {
    pub name: &'a str,
    pub lines: Vec<Line<'a>>,
    pub lines_left_out: usize,
}

pub struct Line<'a> {
    /// Escaped.
    pub markup: String,
    pub findings: Vec<&'a Finding>,
    pub comments: Vec<&'a Comment>,
}

/// The files with findings come first.
pub fn code_files<'a>(submission: &'a SubmissionResult, code: &'a [NamedFile]) -> Vec<CodeFile<'a>> {
    let findings = submission
        .diagnostics
        .iter()
        .filter_map(|it| Some((file_of(it.at.as_ref()?, code)?, it.at.as_ref()?.line, it)));
    let findings: Vec<_> = findings.collect();
    let mut in_order: Vec<_> = code.iter().collect();
    in_order
        .sort_by_key(|file| (findings.iter().all(|(name, ..)| *name != file.name), file.bytes.len() > MOST_BYTES / 4));
    let mut room = MOST_BYTES;
    let listing = |file: &'a NamedFile| {
        let shown = &file.bytes[..file.bytes.len().min(room)];
        room -= shown.len();
        let line = |(number, markup)| Line {
            markup,
            findings: findings
                .iter()
                .filter(|(name, line, _)| *name == file.name && *line == number)
                .map(|it| it.2)
                .collect(),
            comments: submission
                .hand_in
                .comments
                .iter()
                .filter(|it| it.file.as_ref() == Some(&file.name) && it.line == Some(number))
                .collect(),
        };
        let lines: Vec<_> = (1..).zip(coloured_lines(&file.name, shown)).map(line).collect();
        let lines_left_out = file.bytes.split_inclusive(|&byte| byte == b'\n').count().saturating_sub(lines.len());
        CodeFile { name: &file.name, lines, lines_left_out }
    };
    in_order.into_iter().map(listing).collect()
}

/// A finding names a file as it was handed in, and the kept copy may have lost a folder or been renamed.
fn file_of<'a>(at: &Span, code: &'a [NamedFile]) -> Option<&'a str> {
    let has_line = |file: &&NamedFile| {
        let line = file.bytes.split(|&byte| byte == b'\n').nth(at.line.saturating_sub(1));
        line.is_some_and(|line| line.starts_with(at.text.as_bytes()))
    };
    let likeness = |file: &&NamedFile| {
        (at.file.ends_with(&file.name), file_name(&at.file) == file_name(&file.name), has_line(file))
    };
    code.iter()
        .max_by_key(likeness)
        .filter(|file| likeness(file) != (false, false, false))
        .map(|file| file.name.as_str())
}

fn coloured_lines(name: &str, bytes: &[u8]) -> Vec<String> {
    let is_header = [".h", ".hpp", ".hh"].iter().any(|extension| name.ends_with(extension));
    let syntax = Syntax::of_file(name).or(is_header.then_some(Syntax::Cpp));
    let stretches = syntax.map(|syntax| highlights(&Tree::parse(bytes, syntax))).unwrap_or_default();
    let (mut lines, mut done) = (vec![String::new()], 0);
    for (range, highlight) in stretches {
        add_text(&mut lines, &bytes[done..range.start], None);
        done = range.end;
        add_text(&mut lines, &bytes[range], Some(highlight));
    }
    add_text(&mut lines, &bytes[done..], None);
    lines.pop_if(|last| last.is_empty());
    lines
}

fn add_text(lines: &mut Vec<String>, text: &[u8], highlight: Option<Highlight>) {
    let class = highlight.map(|highlight| match highlight {
        Highlight::Comment => 'c',
        Highlight::Text => 's',
        Highlight::Number => 'n',
        Highlight::Keyword => 'k',
        Highlight::Type => 't',
        Highlight::Function => 'f',
    });
    for (index, piece) in text.split(|&byte| byte == b'\n').enumerate() {
        lines.extend((index > 0).then(String::new));
        let (piece, Some(line)) = (piece.strip_suffix(b"\r").unwrap_or(piece), lines.last_mut()) else { return };
        let class = class.filter(|_| !piece.is_empty());
        // Writing to a string cannot fail.
        let _ = class.map(|class| write!(line, "<i class={class}>"));
        let _ = match str::from_utf8(piece) {
            Ok(plain) if piece.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\t')) => {
                Html.write_escaped_str(&mut *line, plain)
            }
            _ => Html.write_escaped_str(&mut *line, &escape::block(piece)),
        };
        line.extend(class.map(|_| "</i>"));
    }
}
