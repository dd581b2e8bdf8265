//! Makes a failing input smaller, knowing nothing of its format: the validator says what is allowed.

use std::collections::HashSet;
use std::ops::Range;
use std::time::Instant;

use super::sample::{Failure, Sampler};
use crate::compile::Executable;
use crate::digest::Digest;
use crate::error::Result;
use crate::process::Executor;

/// A kind of edit. It gives its `n`th variation of an input, or `None` past the last.
type Pass<'a> = &'a dyn Fn(&[u8], usize) -> Option<Vec<u8>>;

/// Keeps each edit that leaves the input valid and the verdict the same, until none does. False if time ran out.
pub fn reduce(
    sampler: &Sampler,
    executor: &mut dyn Executor,
    executable: &Executable,
    failure: &mut Failure,
    size: u32,
    deadline: Instant,
) -> Result<bool> {
    let problem = sampler.tools.judge.problem;
    let blank = problem.stress.blank.and_then(|blank| u8::try_from(blank).ok());
    let passes: [Pass; 5] = [
        &|input, n| without(input, run_of(&lines(input), n)?),
        &|input, n| without_counted(input, &lines(input), n),
        &|input, n| without_counted(input, &later_words(input), n),
        &|input, n| blanked(input, blank?, n),
        &with_smaller_number,
    ];
    // A validator may allow a size that the problem does not ask for, such as an empty board.
    let first_number = |input: &[u8]| numbers(input).first().map(|(_, value)| *value);
    let starts_with_size = first_number(&failure.sample.input) == Some(size.into());
    let smallest = problem.stress.sizes.into_iter().min().filter(|_| starts_with_size).map(u64::from);
    let mut seen = HashSet::from([Digest::of(&failure.sample.input)]);
    let mut is_shrinking = true;
    while std::mem::take(&mut is_shrinking) {
        for pass in passes {
            let mut n = 0;
            while let Some(input) = pass(&failure.sample.input, n) {
                if Instant::now() > deadline {
                    return Ok(false);
                }
                let is_worth_trying = seen.insert(Digest::of(&input)) && first_number(&input) >= smallest;
                match if is_worth_trying { still_failing(sampler, executor, executable, failure, input)? } else { None }
                {
                    Some(smaller) => (*failure, is_shrinking) = (smaller, true),
                    None => n += 1,
                }
            }
        }
    }
    Ok(true)
}

fn still_failing(
    sampler: &Sampler,
    executor: &mut dyn Executor,
    executable: &Executable,
    failure: &Failure,
    input: Vec<u8>,
) -> Result<Option<Failure>> {
    let case = sampler.case(failure.sample.held_open);
    if sampler.tools.validate(executor, case, &input)?.is_err() {
        return Ok(None);
    }
    let Ok(solution) = sampler.tools.solve(executor, case, &input)? else { return Ok(None) };
    let again = sampler.try_sample(executor, executable, sampler.sample(input, failure.sample.held_open, solution))?;
    Ok(again.filter(|again| again.record.verdict == failure.record.verdict))
}

fn lines(input: &[u8]) -> Vec<Range<usize>> {
    pieces(input, |before, _| before == b'\n')
}

/// Each word that is not the first on its line, with the space before it.
fn later_words(input: &[u8]) -> Vec<Range<usize>> {
    let mut words = pieces(input, |_, next| next == b' ' || next == b'\n');
    words.retain(|word| input[word.start] == b' ');
    words
}

/// The input cut wherever `cuts` holds for the bytes on either side.
fn pieces(input: &[u8], cuts: impl Fn(u8, u8) -> bool) -> Vec<Range<usize>> {
    let mut start = 0;
    let next = |piece: &[u8]| {
        start += piece.len();
        start - piece.len()..start
    };
    input.chunk_by(|&before, &next| !cuts(before, next)).map(next).collect()
}

/// The `n`th run of items: halves first, then quarters, and so on down to single ones.
fn items_of_run(count: usize, n: usize) -> Option<Range<usize>> {
    let lengths =
        std::iter::successors(Some(count.div_ceil(2).max(1)), |&length| (length > 1).then(|| length.div_ceil(2)));
    lengths.flat_map(|length| (0..count).step_by(length).map(move |start| start..(start + length).min(count))).nth(n)
}

fn run_of(items: &[Range<usize>], n: usize) -> Option<Range<usize>> {
    items_of_run(items.len(), n).map(|run| items[run.start].start..items[run.end - 1].end)
}

fn without(input: &[u8], part: Range<usize>) -> Option<Vec<u8>> {
    Some([&input[..part.start], &input[part.end..]].concat())
}

/// Removes a run of items, and takes their number off the count that starts the input.
fn without_counted(input: &[u8], items: &[Range<usize>], n: usize) -> Option<Vec<u8>> {
    let (place, count) = numbers(input).into_iter().next()?;
    let items = &items[items.iter().take_while(|item| item.start < place.end).count()..];
    let left = count.saturating_sub(items_of_run(items.len(), n)?.len() as u64);
    let mut smaller = without(input, run_of(items, n)?)?;
    smaller.splice(place, left.to_string().into_bytes());
    Some(smaller)
}

/// Turns a run of symbols, such as the cells of a grid, into the problem's blank.
fn blanked(input: &[u8], blank: u8, n: usize) -> Option<Vec<u8>> {
    let is_symbol = |byte: u8| byte != blank && byte.is_ascii_graphic() && !byte.is_ascii_digit();
    let symbols: Vec<usize> = (0..input.len()).filter(|&at| is_symbol(input[at])).collect();
    let mut plainer = input.to_vec();
    symbols[items_of_run(symbols.len(), n)?].iter().for_each(|&at| plainer[at] = blank);
    Some(plainer)
}

/// Lowers one number wherever it appears, so that numbers which were equal stay so, and no others become so.
fn with_smaller_number(input: &[u8], n: usize) -> Option<Vec<u8>> {
    let numbers = numbers(input);
    let used: std::collections::BTreeSet<u64> = numbers.iter().map(|(_, value)| *value).collect();
    let first_free = (1..).find(|value| !used.contains(value))?;
    let lower = |&old: &u64| {
        [first_free, old / 2, old - old / 4].into_iter().filter(move |&new| new < old).map(move |new| (old, new))
    };
    let (old, new) = used.iter().flat_map(lower).filter(|(_, new)| !used.contains(new)).nth(n)?;
    let mut smaller = input.to_vec();
    for (place, _) in numbers.into_iter().rev().filter(|(_, value)| *value == old) {
        smaller.splice(place, new.to_string().into_bytes());
    }
    Some(smaller)
}

/// The digits of each word that is a whole number, so that a negative one shrinks toward 0 too.
fn numbers(input: &[u8]) -> Vec<(Range<usize>, u64)> {
    let words = pieces(input, |before, next| before.is_ascii_whitespace() != next.is_ascii_whitespace());
    let digits = words.into_iter().map(|word| word.start + usize::from(input[word.start] == b'-')..word.end);
    digits.filter_map(|word| Some((word.clone(), str::from_utf8(&input[word]).ok()?.parse().ok()?))).collect()
}
