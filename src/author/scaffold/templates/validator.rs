//! Exits with 0 if stdin is a valid input, and otherwise says why not.

use std::error::Error;
use std::io;
use std::ops::RangeInclusive;

/// Reads a line of plainly written numbers with one space between them.
fn read_numbers(count: usize, range: RangeInclusive<i32>) -> Result<Vec<i32>, Box<dyn Error>> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let words: Vec<&str> = line.strip_suffix('\n').ok_or("the input ends too soon")?.split(' ').collect();
    if words.len() != count {
        return Err(format!("expected a line of {count} numbers").into());
    }
    let read = |word: &str| {
        let number = word.parse().ok().filter(|number| range.contains(number) && number.to_string() == word);
        number.ok_or_else(|| format!("expected a number in {range:?}, found `{word}`").into())
    };
    words.into_iter().map(read).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let count = read_numbers(1, 1..=100)?[0];
    read_numbers(count as usize, -1000..=1000)?;
    if !io::read_to_string(io::stdin())?.is_empty() {
        return Err("expected the end of the input".into());
    }
    Ok(())
}
