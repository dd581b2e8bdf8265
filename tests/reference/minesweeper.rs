//! The Mine Sweeper solution, validator, generator and stored answers.

#[expect(dead_code, reason = "its main is not called here")]
#[path = "../../reference/minesweeper/generator.rs"]
mod generator;
#[expect(dead_code, reason = "its main is not called here")]
#[path = "../../reference/minesweeper/solution.rs"]
mod solution;
#[expect(dead_code, reason = "its main is not called here")]
#[path = "../../reference/minesweeper/validator.rs"]
mod validator;

use proptest::prelude::*;

use crate::support::{assert_refused, cases, seeded};

/// Works from the mines outwards: each adds one to the cells around it, on a board with a margin.
fn model(input: &str) -> String {
    let lines: Vec<&[u8]> = input.lines().skip(1).map(str::as_bytes).collect();
    let (mines, touches) = lines.split_at(lines.len() / 2);
    let mut digits = [[b'0'; 12]; 12];
    let mut mine_places = Vec::new();
    for (row, line) in mines.iter().enumerate() {
        for column in (0..line.len()).filter(|&column| line[column] == b'*') {
            mine_places.push((row, column));
            for (down, right) in [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)] {
                digits[row + down][column + right] += 1;
            }
        }
    }
    let mut board: Vec<Vec<u8>> = touches.iter().map(|line| line.to_vec()).collect();
    for (row, line) in board.iter_mut().enumerate() {
        for (column, cell) in line.iter_mut().enumerate().filter(|(_, cell)| **cell == b'x') {
            *cell = digits[row + 1][column + 1];
        }
    }
    if mine_places.iter().any(|&(row, column)| touches[row][column] == b'x') {
        for (row, column) in mine_places {
            board[row][column] = b'*';
        }
    }
    String::from_utf8(board.join(&b'\n')).unwrap() + "\n"
}

/// Boards with no plan behind them, so that they share no blind spot with the generator.
fn blind_boards() -> impl Strategy<Value = String> {
    (1..=10usize).prop_flat_map(|n| {
        let pattern = format!(r"{n}\n([.*]{{{n}}}\n){{{n}}}([.x]{{{n}}}\n){{{n}}}");
        proptest::string::string_regex(&pattern).unwrap()
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn solution_matches_the_model_on_blind_boards(input in blind_boards()) {
        prop_assert_eq!(validator::validate(input.as_bytes()), Ok(()));
        prop_assert_eq!(solution::solve(&input).unwrap(), model(&input));
    }

    #[test]
    fn generated_boards_are_valid_repeatable_and_solved(seed: u64, size in 1..=10usize) {
        let input = generator::generate(seed, size);
        prop_assert_eq!(&input, &generator::generate(seed, size));
        prop_assert_eq!(input.lines().count(), 1 + 2 * size);
        prop_assert_eq!(validator::validate(input.as_bytes()), Ok(()));
        prop_assert_eq!(solution::solve(&input).unwrap(), model(&input));
    }
}

#[test]
fn solution_gives_the_published_sample() {
    let input = include_str!("../../cases/minesweeper/samples/published.in");
    let published = "001.....\n0013....\n0001....\n00011...\n00001...\n00123...\n001.....\n00123...\n";
    assert_eq!(solution::solve(input).unwrap(), published);
}

#[test]
fn stored_answers_match_the_model() {
    for case in cases("minesweeper") {
        assert_eq!(case.answer, model(&case.input), "{:?}", case.path);
    }
}

#[test]
fn generator_often_reaches_eights_safe_games_and_explosions() {
    for size in 3..=10 {
        let boards: Vec<String> = (0..200).map(|seed| model(&generator::generate(seed, size))).collect();
        for shown in "012345678*".chars() {
            let count = boards.iter().filter(|board| board.contains(shown)).count();
            let least = if "08*".contains(shown) { 10 } else { 1 };
            assert!(count >= least, "size {size} showed {shown} on {count} of 200 boards");
        }
        let safe = boards.iter().filter(|board| board.contains('1') && !board.contains('*'));
        assert!(safe.count() >= 10, "size {size} seldom gave a safe game");
    }
}

#[test]
fn validator_refuses_each_kind_of_bad_input() {
    assert_refused(
        validator::validate,
        &[
            (b"", "line 1: the input ends before the size"),
            (b"0\n", "line 1: expected n from 1 to 10"),
            (b"11\n", "line 1: expected n from 1 to 10"),
            (b"01\n.\n.\n", "line 1: expected n"),
            (b"1 \n.\n.\n", "line 1: expected n"),
            (b"\xef\xbb\xbf1\n.\n.\n", "line 1: expected n"),
            (b"1\r\n.\r\n.\r\n", "line 1: the line ends in CRLF"),
            (b"1\nx\n.\n", "line 2: column 1 holds 'x'"),
            (b"1\n.\n*\n", "line 3: column 1 holds '*'"),
            (b"1\n.\nX\n", "line 3: column 1 holds 'X'"),
            (b"1\n. \n.\n", "line 2: column 2 holds ' '"),
            (b"1\n\xff\n.\n", "line 2: column 1 holds"),
            (b"1\n..\n.\n", "line 2: the row has length 2"),
            (b"2\n..\n..\n.\n..\n", "line 4: the row has length 1"),
            (b"1\n.\n\n.\n", "line 3: the row has length 0"),
            (b"2\n..\n", "line 3: the input ends before row 2 of the mines"),
            (b"1\n.\n", "line 3: the input ends before row 1 of the touches"),
            (b"1\n.\n.", "line 3: the final newline is missing"),
            (b"1\n.\n.\n\n", "line 4: nothing may follow"),
        ],
    );
}
