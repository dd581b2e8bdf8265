// mistake: Your program starts from 0, so it is wrong when every number is negative.
use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers = input.split_whitespace().skip(1).map(|word| word.parse().unwrap());
    println!("{}", numbers.fold(0, i32::max));
}
