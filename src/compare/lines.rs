//! Comparing line by line.

use std::borrow::Cow;

use crate::model::{Kind, Leniency, Position};
use crate::text;

/// Each line, with its newline if it has one.
pub fn split_lines(bytes: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> + Clone {
    bytes.split_inclusive(|&byte| byte == b'\n')
}

/// The text with each CRLF as LF.
pub fn with_unix_line_ends(bytes: &[u8]) -> Cow<'_, [u8]> {
    if !bytes.contains(&b'\r') {
        return bytes.into();
    }
    let is_line_end = |at: usize| bytes[at..].starts_with(b"\r\n");
    (0..bytes.len()).filter(|&at| !is_line_end(at)).map(|at| bytes[at]).collect()
}

/// The start of a line, up to the whitespace at its end that does not matter.
pub fn significant(line: &[u8], leniency: Leniency) -> &[u8] {
    match leniency {
        Leniency::Exact => line,
        Leniency::Lines => line.strip_suffix(b"\r\n").or_else(|| line.strip_suffix(b"\n")).unwrap_or(line),
        Leniency::Trim | Leniency::Tokens | Leniency::Contains | Leniency::Regex => line.trim_ascii_end(),
    }
}

pub fn first_difference(expected: &[u8], actual: &[u8], leniency: Leniency) -> Option<Position> {
    let lines = |bytes| {
        let body = if leniency == Leniency::Trim { <[u8]>::trim_ascii_end(bytes) } else { bytes };
        split_lines(body).map(move |line| significant(line, leniency))
    };
    let (mut expected, mut actual) = (lines(expected), lines(actual));
    let mut line = 1;
    loop {
        match (expected.next(), actual.next()) {
            (None, None) => return None,
            (Some(wanted), Some(got)) if wanted == got => line += 1,
            (wanted, got) => {
                let pairs = text::characters(wanted.unwrap_or_default()).zip(text::characters(got.unwrap_or_default()));
                return Some(Position { line, column: pairs.take_while(|(a, b)| a == b).count() + 1 });
            }
        }
    }
}

/// Names the first thing overlooked in an output that passed. An answer's own CRLF needs no note.
pub fn note_on(expected: &[u8], actual: &[u8]) -> Option<Kind> {
    let bodies = |bytes| split_lines(bytes).map(|line| significant(line, Leniency::Lines));
    if bodies(expected).zip(bodies(actual)).any(|(wanted, got)| wanted != got) {
        Some(Kind::ForgivenTrailingSpaces)
    } else if bodies(expected).count() != bodies(actual).count() {
        Some(Kind::ForgivenEmptyLines)
    } else if actual.contains(&b'\r') && !expected.contains(&b'\r') {
        Some(Kind::ForgivenCrlf)
    } else if expected.ends_with(b"\n") && !actual.ends_with(b"\n") {
        Some(Kind::ForgivenFinalNewline)
    } else {
        None
    }
}
