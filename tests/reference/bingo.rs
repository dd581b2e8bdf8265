//! The Bingo solution, validator, generator and stored answers.

#[expect(dead_code, reason = "its main is not called here")]
#[path = "../../reference/bingo/generator.rs"]
mod generator;
#[expect(dead_code, reason = "its main is not called here")]
#[path = "../../reference/bingo/solution.rs"]
mod solution;
#[expect(dead_code, reason = "its main is not called here")]
#[path = "../../reference/bingo/validator.rs"]
mod validator;

use std::collections::HashSet;
use std::fs;

use proptest::prelude::*;

use crate::support::{assert_refused, cases, seeded};

struct Outcome {
    answer: String,
    winning_line: Option<usize>,
    /// The lines that the winning draw completed.
    full_lines: Vec<String>,
}

/// Reads everything, then tallies the marks of every line afresh for each prefix of the draws.
fn model(input: &str) -> Outcome {
    let numbers: Vec<i32> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = numbers[0] as usize;
    let (card, draws) = numbers[1..].split_at(n * n);
    let draws = draws.strip_suffix(&[-1]).unwrap_or(draws);
    let full_lines = |drawn: &[i32]| {
        let (mut rows, mut columns, mut diagonals) = (vec![0; n], vec![0; n], vec![0; 2]);
        for place in drawn.iter().filter_map(|draw| card.iter().position(|number| number == draw)) {
            let (row, column) = (place / n, place % n);
            rows[row] += 1;
            columns[column] += 1;
            diagonals[0] += usize::from(row == column);
            diagonals[1] += usize::from(row + column + 1 == n);
        }
        let mut names = Vec::new();
        for (kind, tallies) in [("row", rows), ("column", columns), ("diagonal", diagonals)] {
            let full = (0..tallies.len()).filter(|&i| n > 0 && tallies[i] == n);
            names.extend(full.map(|i| format!("{kind} {i}")));
        }
        names
    };
    let win = (1..=draws.len()).find(|&count| !full_lines(&draws[..count]).is_empty());
    let drawn = &draws[..win.unwrap_or(draws.len())];

    let mut answer = String::from(if win.is_some() { "won\n" } else { "lost\n" });
    for (place, number) in card.iter().enumerate() {
        let padding = if drawn.contains(number) { "*" } else { " " };
        answer += &padding.repeat(if *number < 10 { 2 } else { 1 });
        answer += &number.to_string();
        answer += if (place + 1) % n == 0 { "\n" } else { " " };
    }
    Outcome { answer, winning_line: win.map(|count| 1 + n + count), full_lines: full_lines(drawn) }
}

fn first_lines(input: &str, count: usize) -> String {
    input.split_inclusive('\n').take(count).collect()
}

/// Also checks that the solution leaves everything after the winning draw unread.
fn assert_solution_matches_model(input: &str) {
    let expected = model(input);
    let mut unread = input.as_bytes();
    let game = solution::play(&mut unread).unwrap();
    assert_eq!(game.to_string(), expected.answer, "{input}");
    assert_eq!(game.winning_line, expected.winning_line, "{input}");
    let needed = first_lines(input, expected.winning_line.unwrap_or(usize::MAX));
    assert_eq!(unread, &input.as_bytes()[needed.len()..], "{input}");
}

/// Games with no plan behind them, so that they share no blind spot with the generator.
fn blind_games() -> impl Strategy<Value = String> {
    let shuffled = || Just((0..100).map(|number| number.to_string()).collect::<Vec<_>>()).prop_shuffle();
    (0..=10usize, shuffled(), shuffled(), 0..=100usize).prop_map(|(n, card, draws, count)| {
        let mut lines = vec![n.to_string()];
        lines.extend((0..n).map(|row| card[row * n..][..n].join(" ")));
        lines.extend_from_slice(&draws[..count]);
        lines.join("\n") + "\n-1\n"
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn solution_matches_the_model_on_blind_games(input in blind_games()) {
        prop_assert_eq!(validator::validate(input.as_bytes(), false), Ok(()));
        assert_solution_matches_model(&input);
    }

    #[test]
    fn generated_games_are_valid_repeatable_and_solved(seed: u64, size in 1..=10usize) {
        let input = generator::generate(seed, size);
        prop_assert_eq!(&input, &generator::generate(seed, size));
        prop_assert_eq!(first_lines(&input, 1), format!("{size}\n"));
        prop_assert_eq!(validator::validate(input.as_bytes(), false), Ok(()));
        assert_solution_matches_model(&input);
    }

    #[test]
    fn a_held_open_input_is_valid_only_when_cut_at_the_win(seed: u64, size in 1..=4usize) {
        let input = generator::generate(seed, size);
        let valid_cuts: Vec<usize> = (0..=input.lines().count())
            .filter(|&count| validator::validate(first_lines(&input, count).as_bytes(), true).is_ok())
            .collect();
        prop_assert_eq!(valid_cuts, Vec::from_iter(model(&input).winning_line));
    }
}

#[test]
fn solution_gives_the_sample_of_the_statement() {
    let input = "3\n7 12 99\n40 0 5\n63 21 88\n7\n21\n50\n0\n88\n-1\n";
    let game = solution::play(input.as_bytes()).unwrap();
    assert_eq!(game.to_string(), "won\n**7  12  99\n 40 **0   5\n 63 *21 *88\n");
    assert_eq!(game.winning_line, Some(9));
}

#[test]
fn an_empty_card_loses_whatever_is_drawn() {
    assert_eq!(solution::play(&b"0\n5\n-1\n"[..]).unwrap().to_string(), "lost\n");
}

#[test]
fn stored_answers_and_stop_lines_match_the_model() {
    for case in cases("bingo") {
        let expected = model(&case.input);
        assert_eq!(case.answer, expected.answer, "{:?}", case.path);
        let stop = expected.winning_line.filter(|line| case.input.lines().count() > line + 1);
        let stored = fs::read_to_string(case.path.with_extension("stop")).ok();
        assert_eq!(stored, stop.map(|line| format!("{line}\n")), "{:?}", case.path);
        // A program that reads on must lose the points of one group only.
        if stop.is_some() || !case.input.ends_with("\n-1\n") {
            assert!(case.path.parent().unwrap().ends_with("early-stop"), "{:?}", case.path);
        }
    }
}

#[test]
fn the_example_draws_complete_a_row_and_a_diagonal_at_once() {
    let input = include_str!("../../cases/bingo/samples/example-won.in");
    assert!(input.ends_with("\n12\n99\n70\n23\n49\n21\n1\n50\n7\n88\n17\n45\n97\n65\n33\n-1\n"));
    let outcome = model(input);
    assert_eq!(outcome.full_lines, ["row 2", "diagonal 0"]);
    assert_eq!(outcome.winning_line, Some(21));
    assert!(!outcome.answer.contains("70") && !outcome.answer.contains("23"));
}

#[test]
fn generator_reaches_every_kind_of_game_in_few_tries() {
    for size in 2..=10 {
        let mut seen = HashSet::new();
        for seed in 0..100 {
            let input = generator::generate(seed, size);
            let Outcome { answer, winning_line, full_lines } = model(&input);
            let length = input.lines().count();
            let kinds = [
                ("a loss", winning_line.is_none()),
                ("no draws", length == size + 2),
                ("a long game", length > 70),
                ("draws after the win", winning_line.is_some_and(|line| length > line + 1)),
                ("a marked 0", answer.contains("**0")),
                ("an unmarked 0", answer.contains("  0")),
                ("a marked 99", answer.contains("*99")),
            ];
            seen.extend(kinds.iter().filter(|(_, holds)| *holds).map(|(kind, _)| kind.to_string()));
            if let [only_line] = full_lines.as_slice() {
                seen.insert(only_line.clone());
            }
        }
        let (last_row, last_column) = (format!("row {}", size - 1), format!("column {}", size - 1));
        let lines = ["row 0", &last_row, "column 0", &last_column, "diagonal 0", "diagonal 1"];
        let endings = ["a loss", "no draws", "a long game", "draws after the win"];
        let numbers = ["a marked 0", "an unmarked 0", "a marked 99"];
        for kind in lines.iter().chain(&endings).chain(&numbers) {
            assert!(seen.contains(*kind), "size {size} never gave {kind}");
        }
    }
}

#[test]
fn validator_refuses_each_kind_of_bad_input() {
    assert_refused(
        |input| validator::validate(input, false),
        &[
            (b"", "line 1: the input ends before the size"),
            (b"11\n", "line 1: n is 11 but can be at most 10: the card needs 121 distinct"),
            (b"-1\n", "line 1: expected one number"),
            (b"99999999999999999999999\n", "line 1: expected one number"),
            (b"\xef\xbb\xbf1\n5\n-1\n", "line 1: expected one number"),
            (b"1\r\n5\r\n-1\r\n", "line 1: the line ends in CRLF"),
            (b"01\n5\n-1\n", "line 1: write 1 with no sign or leading zero"),
            (b"1\n+5\n-1\n", "line 2: write 5 with no sign or leading zero"),
            (b"1\n100\n-1\n", "line 2: expected one number from 0 to 99"),
            (b"1\n\xff\n-1\n", "line 2: expected one number"),
            (b"2\n1  2\n3 4\n-1\n", "line 2: a row has one blank"),
            (b"2\n 1 2\n3 4\n-1\n", "line 2: a row has one blank"),
            (b"2\n1 2\n3 4 \n-1\n", "line 3: a row has one blank"),
            (b"2\n1\t2\n3 4\n-1\n", "line 2: expected one number"),
            (b"2\n1 2 5\n3 4\n-1\n", "line 2: the row has length 3"),
            (b"2\n1 2\n3\n-1\n", "line 3: the row has length 1"),
            (b"2\n1 2\n", "line 3: the input ends before row 2"),
            (b"2\n1 2\n3 1\n-1\n", "line 3: 1 is on the card twice"),
            (b"1\n5\n\n-1\n", "line 3: an empty line"),
            (b"1\n5\n100\n-1\n", "line 3: expected one number"),
            (b"1\n5\n-2\n-1\n", "line 3: expected one number"),
            (b"1\n5\n6 7\n-1\n", "line 3: expected one number"),
            (b"1\n5\n6\n6\n-1\n", "line 4: 6 is drawn twice"),
            (b"1\n5\n5\n5\n-1\n", "line 4: 5 is drawn twice"),
            (b"1\n5\n5\n", "line 4: the input ends before the closing -1"),
            (b"1\n5\n-1", "line 3: the final newline is missing"),
            (b"1\n5\n-1\n\n", "line 4: nothing may follow the closing -1"),
        ],
    );
}

#[test]
fn validator_says_why_a_held_open_input_is_bad() {
    assert_refused(
        |input| validator::validate(input, true),
        &[
            (b"1\n5\n6\n", "line 4: the input ends before the winning draw"),
            (b"0\n6\n", "line 3: the input ends before the winning draw"),
            (b"1\n5\n6\n-1\n", "line 4: a held-open input ends at the winning draw"),
            (b"1\n5\n5\n-1\n", "line 4: nothing may follow the winning draw"),
            (b"1\n5\n5", "line 3: the final newline is missing"),
        ],
    );
}
