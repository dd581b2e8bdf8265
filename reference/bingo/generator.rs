//! `generator SEED SIZE` prints one valid Bingo input for a card of SIZE by SIZE.
//!
//! Blind draws seldom win on a diagonal of a large card, or lose by one number. So each game is
//! planned backwards: choose a line and the cell that would complete it, mark other cells without
//! completing any line, and only then decide whether that last cell is drawn.

use std::process::ExitCode;

/// The ends of the range, and the numbers on either side of the step from one digit to two.
const BOUNDARY_NUMBERS: [usize; 4] = [0, 9, 10, 99];

/// Returns the input for `seed`. `size` is from 1 to 10.
pub fn generate(seed: u64, size: usize) -> String {
    let random = &mut Random(seed);
    let (card, mut absent) = deal(random, size);
    let lines = winning_lines(size);
    let target = &lines[choose_line(random, size)];
    let (first, last) = (target[0], target[size - 1]);
    let anywhere = random.pick(target);
    let last_cell = random.pick(&[first, last, anywhere]);

    let marked = mark_all_but(random, &lines, target, last_cell);
    let mut draws: Vec<usize> = (0..card.len()).filter(|&cell| marked[cell]).map(|cell| card[cell]).collect();
    let misses = random.pick(&[0, 0, 1, 3, 20, 100]).min(absent.len());
    draws.extend(absent.drain(..misses));
    random.shuffle(&mut draws);

    match random.below(100) {
        0..4 => draws.clear(),
        // Lost by one number.
        4..25 => {}
        25..75 => draws.push(card[last_cell]),
        _ => {
            draws.push(card[last_cell]);
            draws.extend(draws_after_the_win(random, &card, &absent, &draws));
        }
    }

    let mut input = format!("{size}\n");
    for row in card.chunks(size) {
        let numbers: Vec<String> = row.iter().map(usize::to_string).collect();
        input += &(numbers.join(" ") + "\n");
    }
    for draw in draws {
        input += &format!("{draw}\n");
    }
    input + "-1\n"
}

/// Returns the card, row after row, and the numbers that are not on it.
fn deal(random: &mut Random, size: usize) -> (Vec<usize>, Vec<usize>) {
    let mut card: Vec<usize> = (0..100).collect();
    random.shuffle(&mut card);
    // The sort is stable, so the favoured numbers come first and stay shuffled.
    match random.below(4) {
        0 => {}
        1 => card.sort_by_key(|&number| number >= 10),
        _ => card.sort_by_key(|number| !BOUNDARY_NUMBERS.contains(number)),
    }
    let absent = card.split_off(size * size);
    random.shuffle(&mut card);
    (card, absent)
}

/// The cells of each row, then of each column, then of the two diagonals.
fn winning_lines(size: usize) -> Vec<Vec<usize>> {
    let line = |start: usize, step: usize| (0..size).map(|i| start + i * step).collect();
    let rows = (0..size).map(|row| line(row * size, 1));
    let columns = (0..size).map(|column| line(column, size));
    rows.chain(columns).chain([line(0, size + 1), line(size - 1, size - 1)]).collect()
}

/// An index into `winning_lines`. The four kinds are equally likely, and the edges are favoured.
fn choose_line(random: &mut Random, size: usize) -> usize {
    let anywhere = random.below(size);
    let place = random.pick(&[0, size - 1, anywhere]);
    random.pick(&[place, size + place, 2 * size, 2 * size + 1])
}

/// Marks `target` but for `last_cell`, and a share of the other cells, leaving no line complete.
fn mark_all_but(random: &mut Random, lines: &[Vec<usize>], target: &[usize], last_cell: usize) -> Vec<bool> {
    let mut cells: Vec<usize> = (0..target.len() * target.len()).collect();
    let mut marked: Vec<bool> = cells.iter().map(|cell| target.contains(cell) && *cell != last_cell).collect();
    let density = random.pick(&[0, 20, 50, 100]);
    random.shuffle(&mut cells);
    for cell in cells {
        if !target.contains(&cell) && random.percent(density) {
            marked[cell] = true;
            if lines.iter().any(|line| line.iter().all(|&cell| marked[cell])) {
                marked[cell] = false;
            }
        }
    }
    marked
}

/// Numbers of the card come first, since only they show whether a program went on marking.
fn draws_after_the_win(random: &mut Random, card: &[usize], absent: &[usize], drawn: &[usize]) -> Vec<usize> {
    let mut draws: Vec<usize> = card.iter().copied().filter(|number| !drawn.contains(number)).collect();
    random.shuffle(&mut draws);
    draws.extend(absent);
    draws.truncate(random.pick(&[1, 3, 100]));
    random.shuffle(&mut draws);
    draws
}

/// SplitMix64, so that a seed gives the same input with every compiler and on every machine.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((bits ^ (bits >> 31)) % bound as u64) as usize
    }

    fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn shuffle(&mut self, items: &mut [usize]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [seed, size] = arguments.as_slice()
        && let (Ok(seed), Ok(size @ 1..=10)) = (seed.parse(), size.parse())
    {
        print!("{}", generate(seed, size));
        return ExitCode::SUCCESS;
    }
    eprintln!("usage: generator SEED SIZE (SEED from 0 to 2^64 - 1, SIZE from 1 to 10)");
    ExitCode::from(2)
}
