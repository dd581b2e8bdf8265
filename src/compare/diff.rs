//! Lays two excerpts side by side, as safe text with the differing characters marked.

use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use super::lines::significant;
use super::tokens;
use crate::messages::message;
use crate::model::{Excerpt, Leniency};
use crate::text;

/// Past this, `similar` settles for a coarser diff.
const DEADLINE: Duration = Duration::from_millis(200);

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub expected: Option<Line>,
    pub actual: Option<Line>,
    pub differs: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub number: usize,
    pub spans: Vec<Span>,
}

/// Text with no control characters. In a row that differs, a space shows as `·`.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub text: String,
    pub changed: bool,
}

type Numbered<'a> = (usize, &'a [u8]);

pub fn rows(expected: &Excerpt, actual: &Excerpt, leniency: Leniency) -> Vec<Row> {
    let deadline = Instant::now() + DEADLINE;
    let (wanted, got): (Vec<_>, Vec<_>) = (expected.lines().collect(), actual.lines().collect());
    let keys = |lines: &[Numbered]| lines.iter().map(|(_, line)| key(line, leniency)).collect::<Vec<_>>();
    // Texts of one length are paired in order: aligning would slide a grid's equal rows past each other.
    let length = |excerpt: &Excerpt| excerpt.lines().count() + excerpt.lines_after;
    let blocks = if length(expected) == length(actual) {
        vec![(0..wanted.len(), 0..got.len())]
    } else {
        let steps = capture_diff_slices_deadline(Algorithm::Myers, &keys(&wanted), &keys(&got), Some(deadline));
        steps.iter().map(|step| (step.old_range(), step.new_range())).collect()
    };

    let mut rows = Vec::new();
    for (left, right) in blocks {
        let (left, right) = (&wanted[left], &got[right]);
        let pairs = (0..left.len().max(right.len())).map(|at| (left.get(at).copied(), right.get(at).copied()));
        rows.extend(pairs.map(|(left, right)| row(left, right, leniency, deadline)));
    }
    // A last line may be alone only because the other side was cut there.
    let is_cut = |row: &mut Row| {
        (row.expected.is_none() && expected.lines_after > 0) || (row.actual.is_none() && actual.lines_after > 0)
    };
    while rows.iter().rev().skip(1).any(|row| row.differs) && rows.pop_if(is_cut).is_some() {}
    rows
}

fn key(line: &[u8], leniency: Leniency) -> Vec<u8> {
    match leniency {
        Leniency::Tokens => tokens(line).collect::<Vec<_>>().join(&b' '),
        _ => significant(line, leniency).to_vec(),
    }
}

fn row(expected: Option<Numbered>, actual: Option<Numbered>, leniency: Leniency, deadline: Instant) -> Row {
    let key_of = |side: Option<Numbered>| side.map(|(_, line)| key(line, leniency));
    let differs = key_of(expected) != key_of(actual);
    let (left, right) = (cells(expected, leniency), cells(actual, leniency));
    let (left_changed, right_changed) = if differs { changes(&left, &right, deadline) } else { Default::default() };
    let line = |(number, bytes): Numbered, cells: &[&[u8]], changed: &[bool]| {
        let mut line = Line { number, spans: Vec::new() };
        for (at, &cell) in cells.iter().enumerate() {
            let changed = changed.get(at) == Some(&true);
            match cell {
                b"\n" if !changed => {}
                b" " if differs => line.push("·", changed),
                _ => line.push(&text::visible(cell), changed),
            }
        }
        if differs && leniency == Leniency::Exact && !bytes.ends_with(b"\n") {
            line.push(&message!("no-newline").to_string(), true);
        } else if differs && line.spans.is_empty() {
            line.push(&message!("empty-line").to_string(), true);
        }
        line
    };
    Row {
        expected: expected.map(|side| line(side, &left, &left_changed)),
        actual: actual.map(|side| line(side, &right, &right_changed)),
        differs,
    }
}

fn cells(side: Option<Numbered<'_>>, leniency: Leniency) -> Vec<&[u8]> {
    text::characters(significant(side.map_or(&[], |(_, line)| line), leniency)).collect()
}

/// For each character of each line, whether it differs.
fn changes(left: &[&[u8]], right: &[&[u8]], deadline: Instant) -> (Vec<bool>, Vec<bool>) {
    if left.len() == right.len() {
        let changed: Vec<bool> = left.iter().zip(right).map(|(a, b)| a != b).collect();
        return (changed.clone(), changed);
    }
    let (mut in_left, mut in_right) = (vec![true; left.len()], vec![true; right.len()]);
    for step in capture_diff_slices_deadline(Algorithm::Myers, left, right, Some(deadline)) {
        if step.tag() == DiffTag::Equal {
            in_left[step.old_range()].fill(false);
            in_right[step.new_range()].fill(false);
        }
    }
    // Letters that two different words share by chance only make the marks harder to read.
    let shared = in_left.iter().filter(|changed| !**changed).count();
    if shared < left.len().min(right.len()) && 2 * shared < left.len().max(right.len()) {
        in_left.fill(true);
        in_right.fill(true);
    }
    (in_left, in_right)
}

impl Line {
    fn push(&mut self, text: &str, changed: bool) {
        match self.spans.last_mut() {
            Some(last) if last.changed == changed => last.text.push_str(text),
            _ => self.spans.push(Span { text: text.to_owned(), changed }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compare::excerpt_start;

    /// Each row as `expected|actual`, with changed text in brackets.
    fn sketch(expected: &str, actual: &str, leniency: Leniency) -> Vec<String> {
        let side = |line: &Option<Line>| -> String {
            let spans = line.iter().flat_map(|line| &line.spans);
            spans.map(|span| if span.changed { format!("[{}]", span.text) } else { span.text.clone() }).collect()
        };
        let rows = rows(&excerpt_start(expected.as_bytes()), &excerpt_start(actual.as_bytes()), leniency);
        rows.iter().map(|row| format!("{}|{}", side(&row.expected), side(&row.actual))).collect()
    }

    #[test]
    fn marks_only_what_matters() {
        assert_eq!(sketch("a b\nc\n", "a b \nc\n", Leniency::Lines), ["a·b|a·b[·]", "c|c"]);
        assert_eq!(sketch("a b\nc\n", "a b \nd\n", Leniency::Trim), ["a b|a b", "[c]|[d]"]);
        assert_eq!(sketch("won\n", "lost\n", Leniency::Trim), ["[won]|[lost]"]);
        assert_eq!(sketch("a\n", "?\na\n", Leniency::Trim), ["|[?]", "a|a"]);
        assert_eq!(sketch("a\n", "a\n\n", Leniency::Lines), ["a|a", "|[(empty line)]"]);
        assert_eq!(sketch("a\n", "a\r\n", Leniency::Exact), ["a|a[\\r]"]);
        assert_eq!(sketch("a\n", "a", Leniency::Exact), ["a[\\n]|a[(no newline)]"]);
    }
}
