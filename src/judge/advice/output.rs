//! Hints from one case's output and exit. They quote nothing, so they give no hidden case away.

use std::collections::HashSet;

use crate::compare::{Comparison, split_lines, tokens};
use crate::judge::Trial;
use crate::judge::ruling::Ruling;
use crate::model::Verdict;
use crate::process::{Ending, Execution};

/// Past this size an output is only compared, not diagnosed.
const LARGEST_DIAGNOSED: usize = 1 << 20;
/// Starts the part of a hint that is about one case.
const PARTICULARS: &str = " For example, in ";

const NO_OUTPUT: &str = "Your program printed nothing. Print the answer on standard output, and check that the line that prints it is reached.";
const NUL_BYTES: &str = "Your output holds NUL bytes (shown as \\0), which a terminal hides. Look for a character that you print but never set, or a loop that runs one step too far.";
const PROMPT: &str = "The right answer is in your output, with other text around it. Remove prompts such as \"Enter n:\" and debug lines: print only what the problem asks for.";
const EXTRA_LINES: &str =
    "Your output has all the expected lines, and extra lines as well. Check how often your printing runs.";
const MISSING_LINES: &str =
    "The lines that you print are right, but some lines are missing. Check where your printing loop starts and ends.";
const LETTER_CASE: &str = "Only upper and lower case differ. Spell each word exactly as the problem does.";
const SPLIT_OR_JOINED: &str = "The characters are right, but blanks or line breaks fall in other places, which splits or joins items. Print exactly the separators that the problem shows.";
const TRAILING_BLANKS: &str = "Some lines end in a blank. Print the blank between items, and not after the last one.";
const MISSING_BLANKS: &str = "The expected lines end in blanks that yours lack. This problem compares those too.";
const EMPTY_LINES: &str =
    "The empty lines differ from the expected output. Check each place where you print a newline.";
const ALIGNMENT: &str = "The items are right, but the spacing within lines is not. Check each column's width and alignment, as in %3d against %-3d or %d.";
const LINE_BREAKS: &str = "The items are right, but the lines break in other places. Check where you print a newline.";
const LINE_ENDS: &str =
    "Only the line ends differ. End every line, the last one too, exactly as the expected output does.";
const EXIT_CODE: &str = "Your output is right, but your program ends with a non-zero exit code, which reports a failure. End `main` with `return 0;`, and pass 0 to `exit`.";
pub const READS_ON: &str = "Your program goes on reading after it should have stopped, and what it reads then changes its answer. Test whether to stop after each item that you read.";
pub const KEEPS_WAITING: &str = "Your answer is right, but your program waits for more input before it finishes. As soon as the answer is known, print it and end, without reading on.";

pub fn hints(trial: &Trial, execution: &Execution, ruling: &Ruling) -> Vec<String> {
    let (expected, actual) = (trial.answer.as_slice(), execution.stdout.as_slice());
    let is_small = expected.len().max(actual.len()) <= LARGEST_DIAGNOSED;
    let has_nul = || actual.contains(&0) && !expected.contains(&0);
    let hints = match (ruling.verdict, ruling.comparison) {
        (Verdict::Accepted, Some(Comparison::Forgiven(note))) => vec![note],
        (Verdict::DidNotStop, Some(Comparison::Equal | Comparison::Forgiven(_) | Comparison::Whitespace(_))) => {
            vec![KEEPS_WAITING]
        }
        (Verdict::RuntimeError, _)
            if ruling.output_is_right()
                && matches!(execution.ending, Ending::Exited(_))
                && !shows_exception(execution) =>
        {
            vec![EXIT_CODE]
        }
        (Verdict::WrongAnswer, _) if actual.trim_ascii().is_empty() && !expected.trim_ascii().is_empty() => {
            vec![NO_OUTPUT]
        }
        (Verdict::WrongAnswer, _) if has_nul() => vec![NUL_BYTES],
        (Verdict::WrongAnswer, Some(_)) if is_small => on_wrong_answer(expected, actual).into_iter().collect(),
        (Verdict::PresentationError, Some(_)) if is_small => on_whitespace(expected, actual),
        _ => Vec::new(),
    };
    hints.into_iter().map(String::from).collect()
}

/// An uncaught exception also ends in a non-zero code, and `return 0` would not mend that.
fn shows_exception(execution: &Execution) -> bool {
    ["Traceback (most recent", "Exception in thread", "panicked at"]
        .iter()
        .any(|sign| execution.stderr_text().contains(sign))
}

pub fn reads_on(case: &str, event: &str, line: usize) -> String {
    format!("{READS_ON}{PARTICULARS}{case} {event} at line {line} of the input.")
}

/// The part of a hint that is the same on every case.
pub fn without_particulars(hint: &str) -> &str {
    hint.split(PARTICULARS).next().unwrap_or(hint)
}

/// Whether one case is proof enough.
pub fn is_certain(hint: &str) -> bool {
    [READS_ON, NUL_BYTES].iter().any(|certain| hint.starts_with(certain))
}

fn on_wrong_answer(expected: &[u8], actual: &[u8]) -> Option<&'static str> {
    let (wanted, got) = (filled_lines(expected), filled_lines(actual));
    let has_word = |text: &[u8]| text.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    // A prompt has no newline, so the answer follows it on its line. "13" must not pass for a prompt and "3".
    // Nor must "not prime" pass for a prompt and "prime".
    let is_prompt = |text: &[u8], answer: &[u8]| {
        let ends_like_one = text.trim_ascii().last().is_some_and(|last| b":=>?)]".contains(last))
            || text.trim_ascii().ends_with("：".as_bytes());
        let is_set_apart = text.last().is_some_and(|last| *last == b' ' || !last.is_ascii());
        has_word(text) && (ends_like_one || (is_set_apart && !has_word(answer)))
    };
    let follows_prompt = |wanted: &[u8], line: &[u8]| {
        line.strip_suffix(wanted).is_some_and(|start| start.is_empty() || is_prompt(start, wanted))
    };

    if tokens(&expected.to_ascii_lowercase()).eq(tokens(&actual.to_ascii_lowercase())) {
        Some(LETTER_CASE)
    } else if tokens(expected).flatten().eq(tokens(actual).flatten()) {
        // "12 3" for "1 23" has as many items as it should, and other numbers.
        (tokens(expected).count() != tokens(actual).count()).then_some(SPLIT_OR_JOINED)
    } else if is_among(&wanted, &got, follows_prompt) {
        let answer_lines: HashSet<&[u8]> = wanted.iter().copied().collect();
        let looks_like_answer = |line: &&[u8]| answer_lines.contains(line) || !has_word(line);
        Some(if got.iter().all(looks_like_answer) { EXTRA_LINES } else { PROMPT })
    } else {
        is_among(&got, &wanted, |got, wanted| got == wanted).then_some(MISSING_LINES)
    }
}

fn on_whitespace(expected: &[u8], actual: &[u8]) -> Vec<&'static str> {
    let (wanted, got) = (filled_lines(expected), filled_lines(actual));
    let same_items = wanted.len() == got.len() && wanted.iter().zip(&got).all(|(a, b)| tokens(a).eq(tokens(b)));
    if !same_items {
        return vec![LINE_BREAKS];
    }
    let bodies = |text| split_lines(text).map(<[u8]>::trim_ascii_end);
    let blanks_at_end =
        |line: &[u8]| line[line.trim_ascii_end().len()..].iter().filter(|byte| b" \t".contains(byte)).count();
    let trailing = |text| split_lines(text).map(blanks_at_end).sum::<usize>();
    let is_filled = |line: &&[u8]| !line.is_empty();
    let found = [
        (!bodies(expected).filter(is_filled).eq(bodies(actual).filter(is_filled)), ALIGNMENT),
        (trailing(actual) > trailing(expected), TRAILING_BLANKS),
        (trailing(actual) < trailing(expected), MISSING_BLANKS),
        (!bodies(expected).map(<[u8]>::is_empty).eq(bodies(actual).map(<[u8]>::is_empty)), EMPTY_LINES),
    ];
    let hints: Vec<_> = found.into_iter().filter_map(|(is_found, hint)| is_found.then_some(hint)).collect();
    if hints.is_empty() { vec![LINE_ENDS] } else { hints }
}

fn filled_lines(text: &[u8]) -> Vec<&[u8]> {
    split_lines(text).map(<[u8]>::trim_ascii).filter(|line| !line.is_empty()).collect()
}

/// Whether all of `few` appear among `many`, in order.
fn is_among(few: &[&[u8]], many: &[&[u8]], fits: impl Fn(&[u8], &[u8]) -> bool) -> bool {
    let mut many = many.iter();
    few.iter().all(|line| many.any(|other| fits(line, other)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_answer_gets_only_a_hint_that_is_true() {
        for (expected, actual, hint) in [
            ("3\n", "Enter a and b: 3\n", Some(PROMPT)),
            ("3\n", "debug a=1\n3 \nDone\n", Some(PROMPT)),
            ("3\n", "請輸入：3\n", Some(PROMPT)),
            ("3\n", "3\n3\n", Some(EXTRA_LINES)),
            ("1\n2\n3\n", "1\n2\n", Some(MISSING_LINES)),
            ("won\n", "WON\n", Some(LETTER_CASE)),
            ("001\n", "0 0 1\n", Some(SPLIT_OR_JOINED)),
            ("won\n", "Enter n: won\n", Some(PROMPT)),
            ("prime\n", "not prime\n", None),
            ("3\n", "13\n", None),
            ("3\n", "-3\n", None),
            ("3\n", "1 2 3\n", None),
            ("possible\n", "impossible\n", None),
            ("1 23\n", "12 3\n", None),
        ] {
            assert_eq!(on_wrong_answer(expected.as_bytes(), actual.as_bytes()), hint, "{actual:?}");
        }
    }

    #[test]
    fn each_fault_of_whitespace_is_named() {
        for (actual, hints) in [
            ("  1 2 \n", &[TRAILING_BLANKS][..]),
            ("1 2\n", &[ALIGNMENT]),
            ("1   2  \n", &[ALIGNMENT, TRAILING_BLANKS]),
            ("  1 2\n\n", &[EMPTY_LINES]),
            ("1\n2\n", &[LINE_BREAKS]),
            ("  1 2\r\n", &[LINE_ENDS]),
        ] {
            assert_eq!(on_whitespace(b"  1 2\n", actual.as_bytes()), hints, "{actual:?}");
        }
    }
}
