//! Checks a Bingo input on stdin, byte for byte. Exits 0, or 1 with the line and the reason.
//!
//! An input ends with `-1`, and its draws may go on after a win. With `--held-open` it must instead
//! end exactly at the winning draw: a right program has to answer with nothing more to read.

use std::collections::HashSet;
use std::io::{self, Read};
use std::process::ExitCode;

const LARGEST_SIZE: usize = 10;
const LARGEST_NUMBER: usize = 99;

/// The part of the input that is still to be checked.
struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    fn next(&mut self, expected: &str) -> Result<&'a str, String> {
        self.number += 1;
        if self.rest.is_empty() {
            return Err(format!("the input ends before {expected}"));
        }
        let (line, rest) = self.rest.split_once('\n').ok_or("the final newline is missing")?;
        self.rest = rest;
        if line.ends_with('\r') {
            return Err("the line ends in CRLF; use LF".into());
        }
        if line.is_empty() {
            return Err(format!("an empty line stands in place of {expected}"));
        }
        Ok(line)
    }

    fn end(&mut self, after: &str) -> Result<(), String> {
        if self.rest.is_empty() {
            return Ok(());
        }
        self.number += 1;
        Err(format!("nothing may follow {after}"))
    }
}

/// Returns the first fault of `input`, as `line N: reason`.
pub fn validate(input: &[u8], held_open: bool) -> Result<(), String> {
    let text = String::from_utf8_lossy(input);
    let mut lines = Lines { rest: &text, number: 0 };
    check_game(&mut lines, held_open).map_err(|reason| format!("line {}: {reason}", lines.number))
}

fn check_game(lines: &mut Lines, held_open: bool) -> Result<(), String> {
    let card = read_card(lines)?;
    let last_line = if held_open { "the winning draw" } else { "the closing -1" };
    let mut drawn = HashSet::new();
    loop {
        let line = lines.next(last_line)?;
        if line == "-1" {
            if held_open {
                return Err("a held-open input ends at the winning draw and has no -1".into());
            }
            return lines.end(last_line);
        }
        let draw = parse_number(line)?;
        if !drawn.insert(draw) {
            return Err(format!("{draw} is drawn twice"));
        }
        if held_open && has_won(&card, &drawn) {
            return lines.end("the winning draw of a held-open input");
        }
    }
}

fn read_card(lines: &mut Lines) -> Result<Vec<Vec<usize>>, String> {
    let size = parse_number(lines.next("the size of the card")?)?;
    if size > LARGEST_SIZE {
        return Err(format!(
            "n is {size} but can be at most {LARGEST_SIZE}: the card needs {} distinct numbers, \
             and 0 to {LARGEST_NUMBER} has only {}",
            size * size,
            LARGEST_NUMBER + 1
        ));
    }
    let mut seen = HashSet::new();
    let mut card = Vec::new();
    for row in 1..=size {
        let words: Vec<&str> = lines.next(&format!("row {row} of the card"))?.split(' ').collect();
        if words.contains(&"") {
            return Err("a row has one blank between numbers and none at either end".into());
        }
        let numbers: Vec<usize> = words.into_iter().map(parse_number).collect::<Result<_, _>>()?;
        if numbers.len() != size {
            return Err(format!("the row has length {}, but n is {size}", numbers.len()));
        }
        if let Some(repeated) = numbers.iter().find(|&&number| !seen.insert(number)) {
            return Err(format!("{repeated} is on the card twice"));
        }
        card.push(numbers);
    }
    Ok(card)
}

fn parse_number(word: &str) -> Result<usize, String> {
    match word.parse::<usize>() {
        Ok(number) if number.to_string() != word => Err(format!("write {number} with no sign or leading zero")),
        Ok(number) if number <= LARGEST_NUMBER => Ok(number),
        _ => {
            let start: String = word.chars().take(20).collect();
            Err(format!("expected one number from 0 to {LARGEST_NUMBER}, found {start:?}"))
        }
    }
}

fn has_won(card: &[Vec<usize>], drawn: &HashSet<usize>) -> bool {
    let size = card.len();
    let marked = |row: usize, column: usize| drawn.contains(&card[row][column]);
    let straight = (0..size).any(|i| (0..size).all(|j| marked(i, j)) || (0..size).all(|j| marked(j, i)));
    let diagonal = (0..size).all(|i| marked(i, i)) || (0..size).all(|i| marked(i, size - 1 - i));
    size > 0 && (straight || diagonal)
}

fn main() -> ExitCode {
    let held_open = std::env::args().any(|argument| argument == "--held-open");
    let mut input = Vec::new();
    let verdict = match io::stdin().read_to_end(&mut input) {
        Ok(_) => validate(&input, held_open),
        Err(error) => Err(format!("cannot read stdin: {error}")),
    };
    match verdict {
        Ok(()) => ExitCode::SUCCESS,
        Err(fault) => {
            eprintln!("{fault}");
            ExitCode::FAILURE
        }
    }
}
