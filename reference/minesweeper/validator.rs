//! Checks a Mine Sweeper input on stdin, byte for byte. Exits 0, or 1 with the line and the reason.

use std::io::{self, Read};
use std::process::ExitCode;

const LARGEST_SIZE: usize = 10;

/// Returns the first fault of `input`, as `line N: reason`.
pub fn validate(input: &[u8]) -> Result<(), String> {
    let text = String::from_utf8_lossy(input);
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let at = |number: usize| move |reason: String| format!("line {number}: {reason}");

    let size = content(&lines, 1, "the size of the board").and_then(parse_size).map_err(at(1))?;
    let mut number = 1;
    for (grid, mark) in [("mines", '*'), ("touches", 'x')] {
        for row in 1..=size {
            number += 1;
            content(&lines, number, &format!("row {row} of the {grid}"))
                .and_then(|line| check_row(line, size, mark))
                .map_err(at(number))?;
        }
    }
    if lines.len() > number {
        return Err(at(number + 1)("nothing may follow the last row of touches".into()));
    }
    Ok(())
}

/// The line of that number, counted from 1, without its newline.
fn content<'a>(lines: &[&'a str], number: usize, expected: &str) -> Result<&'a str, String> {
    let line = lines.get(number - 1).ok_or_else(|| format!("the input ends before {expected}"))?;
    let line = line.strip_suffix('\n').ok_or("the final newline is missing")?;
    if line.ends_with('\r') {
        return Err("the line ends in CRLF; use LF".into());
    }
    Ok(line)
}

fn parse_size(line: &str) -> Result<usize, String> {
    (1..=LARGEST_SIZE).find(|size| size.to_string() == line).ok_or_else(|| {
        let start: String = line.chars().take(20).collect();
        format!("expected n from 1 to {LARGEST_SIZE}, with no sign or leading zero, found {start:?}")
    })
}

fn check_row(row: &str, size: usize, mark: char) -> Result<(), String> {
    if let Some((column, cell)) = (1..).zip(row.chars()).find(|&(_, cell)| cell != '.' && cell != mark) {
        return Err(format!("column {column} holds {cell:?}, but only '.' and {mark:?} belong here"));
    }
    if row.len() != size {
        return Err(format!("the row has length {}, but n is {size}", row.len()));
    }
    Ok(())
}

fn main() -> ExitCode {
    let mut input = Vec::new();
    let read = io::stdin().read_to_end(&mut input).map_err(|error| format!("cannot read stdin: {error}"));
    if let Err(fault) = read.and_then(|_| validate(&input)) {
        eprintln!("{fault}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
