//! `generator SEED SIZE` prints a valid input of SIZE numbers, the same on every machine.

use std::env;

struct Random(u64);

impl Random {
    fn between(&mut self, low: i64, high: i64) -> i64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        low + (self.0 >> 33) as i64 % (high - low + 1)
    }
}

fn main() {
    let argument = |at| env::args().nth(at).and_then(|word| word.parse().ok()).expect("usage: generator SEED SIZE");
    let (mut random, size) = (Random(argument(1)), argument(2));
    let numbers: Vec<String> = (0..size).map(|_| random.between(-1000, 1000).to_string()).collect();
    println!("{size}\n{}", numbers.join(" "));
}
