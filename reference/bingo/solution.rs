//! Bingo: marks the draws one at a time and stops reading at the winning one.
//!
//! After a win it prints `stop-line: N` on stderr, where N is the last line of the input that it
//! needed. That is how a report can say where the game was over.

use std::error::Error;
use std::fmt;
use std::io::{self, BufRead};

const END_OF_DRAWS: &str = "-1";

struct Cell {
    number: u8,
    marked: bool,
}

/// A finished game. It displays as the answer.
pub struct Game {
    card: Vec<Vec<Cell>>,
    /// The line of the input that holds the winning draw, or `None` for a lost game.
    pub winning_line: Option<usize>,
}

/// Plays one game, taking no line from `input` after the winning draw.
pub fn play(input: impl BufRead) -> Result<Game, Box<dyn Error>> {
    let mut lines = input.lines();
    let size: usize = lines.next().ok_or("the input is empty")??.parse()?;
    let mut card = Vec::new();
    for row in lines.by_ref().take(size) {
        card.push(parse_row(&row?)?);
    }

    let mut winning_line = None;
    // The draws start below the size and the rows of the card.
    for (line_number, line) in (size + 2..).zip(lines) {
        let line = line?;
        if line == END_OF_DRAWS {
            break;
        }
        let draw: u8 = line.parse()?;
        if let Some(cell) = card.iter_mut().flatten().find(|cell| cell.number == draw) {
            cell.marked = true;
            if has_full_line(&card) {
                winning_line = Some(line_number);
                break;
            }
        }
    }
    Ok(Game { card, winning_line })
}

fn parse_row(row: &str) -> Result<Vec<Cell>, Box<dyn Error>> {
    row.split(' ').map(|word| Ok(Cell { number: word.parse()?, marked: false })).collect()
}

fn has_full_line(card: &[Vec<Cell>]) -> bool {
    let size = card.len();
    let row = card.iter().any(|row| row.iter().all(|cell| cell.marked));
    let column = (0..size).any(|column| card.iter().all(|row| row[column].marked));
    let diagonal = (0..size).all(|i| card[i][i].marked);
    let anti_diagonal = (0..size).all(|i| card[i][size - 1 - i].marked);
    row || column || diagonal || anti_diagonal
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.marked { write!(f, "{:*>3}", self.number) } else { write!(f, "{:>3}", self.number) }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.winning_line {
            Some(_) => writeln!(f, "won")?,
            None => writeln!(f, "lost")?,
        }
        for row in &self.card {
            let cells: Vec<String> = row.iter().map(Cell::to_string).collect();
            writeln!(f, "{}", cells.join(" "))?;
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let game = play(io::stdin().lock())?;
    print!("{game}");
    if let Some(line) = game.winning_line {
        eprintln!("stop-line: {line}");
    }
    Ok(())
}
