//! Mine Sweeper: prints the board of a partly played game.

use std::error::Error;
use std::io;

type Grid = Vec<Vec<bool>>;

/// Returns the board that the player sees.
pub fn solve(input: &str) -> Result<String, Box<dyn Error>> {
    let mut lines = input.lines();
    let size: usize = lines.next().ok_or("the input is empty")?.parse()?;
    let mines = parse_grid(lines.by_ref().take(size), '*');
    let touched = parse_grid(lines.take(size), 'x');
    let exploded = cells(size).any(|(row, column)| mines[row][column] && touched[row][column]);

    let mut board = String::new();
    for row in 0..size {
        for column in 0..size {
            match (mines[row][column], touched[row][column]) {
                (true, _) if exploded => board.push('*'),
                (false, true) => board.push_str(&mines_around(&mines, row, column).to_string()),
                _ => board.push('.'),
            }
        }
        board.push('\n');
    }
    Ok(board)
}

fn parse_grid<'a>(rows: impl Iterator<Item = &'a str>, mark: char) -> Grid {
    rows.map(|row| row.chars().map(|cell| cell == mark).collect()).collect()
}

fn cells(size: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..size).flat_map(move |row| (0..size).map(move |column| (row, column)))
}

/// Only asked of a safe cell, so the cell itself adds nothing to the count.
fn mines_around(mines: &Grid, row: usize, column: usize) -> usize {
    cells(mines.len()).filter(|&(r, c)| mines[r][c] && r.abs_diff(row) <= 1 && c.abs_diff(column) <= 1).count()
}

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", solve(&io::read_to_string(io::stdin())?)?);
    Ok(())
}
