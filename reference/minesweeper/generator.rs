//! `generator SEED SIZE` prints one valid Mine Sweeper input for a board of SIZE by SIZE.
//!
//! Blind touches nearly always hit a mine on a large board, and nearly never show an 8. So the
//! densities vary from input to input, and safe games, single slips and rings are made on purpose.

use std::process::ExitCode;

/// Percentages of the cells. Repeats make a density more likely.
const MINE_DENSITIES: [usize; 10] = [0, 10, 20, 20, 35, 50, 50, 70, 90, 100];
const TOUCH_DENSITIES: [usize; 10] = [0, 10, 30, 30, 50, 50, 70, 90, 100, 100];

/// Returns the input for `seed`. `size` is from 1 to 10.
pub fn generate(seed: u64, size: usize) -> String {
    let random = &mut Random(seed);
    let mut mines = scatter(random, size, &MINE_DENSITIES);
    let mut touched = scatter(random, size, &TOUCH_DENSITIES);

    if size >= 3 && random.percent(25) {
        let (row, column) = (1 + random.below(size - 2), 1 + random.below(size - 2));
        for ring_row in row - 1..=row + 1 {
            mines[ring_row * size..][column - 1..=column + 1].fill(true);
        }
        // A gap or two in half of the rings gives the counts just below 8.
        for _ in 0..random.pick(&[0, 0, 1, 2]) {
            mines[(row - 1 + random.below(3)) * size + column - 1 + random.below(3)] = false;
        }
        mines[row * size + column] = false;
        touched[row * size + column] = true;
    }

    if random.percent(70) {
        let mined: Vec<usize> = (0..mines.len()).filter(|&cell| mines[cell]).collect();
        for &cell in &mined {
            touched[cell] = false;
        }
        // One slip tells most about which mines a program shows.
        if !mined.is_empty() && random.percent(40) {
            touched[random.pick(&mined)] = true;
        }
    }

    format!("{size}\n{}{}", draw(&mines, size, '*'), draw(&touched, size, 'x'))
}

/// A grid, row after row, filled to one of `densities`.
fn scatter(random: &mut Random, size: usize, densities: &[usize]) -> Vec<bool> {
    let density = random.pick(densities);
    (0..size * size).map(|_| random.percent(density)).collect()
}

fn draw(grid: &[bool], size: usize, mark: char) -> String {
    grid.chunks(size).flat_map(|row| row.iter().map(|&set| if set { mark } else { '.' }).chain(['\n'])).collect()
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
