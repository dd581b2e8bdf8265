//! Findings from one case's output and exit. They quote nothing, so they give no hidden case away.

use std::collections::HashSet;

use crate::compare::{Comparison, split_lines, tokens};
use crate::judge::Decision;
use crate::model::{Kind, Verdict};
use crate::process::{Ending, Execution};

/// Past this size an output is only compared, not diagnosed.
const LARGEST_DIAGNOSED: usize = 1 << 20;
const ESCAPE: u8 = 0x1B;

pub fn findings(expected: &[u8], is_pattern: bool, execution: &Execution, decision: &Decision) -> Vec<Kind> {
    let actual = execution.stdout.as_slice();
    let is_small = expected.len().max(actual.len()) <= LARGEST_DIAGNOSED && !is_pattern;
    // Against an empty answer, printing nothing is right by chance, and anything else fits every pattern.
    let has_answer = !expected.trim_ascii().is_empty();
    let only_exit_is_wrong = || matches!(execution.ending, Ending::Exited(_)) && !execution.shows_exception();
    match (decision.verdict, decision.comparison) {
        (Verdict::Accepted, Some(Comparison::Forgiven(kind))) => vec![kind],
        (Verdict::DidNotStop, Some(Comparison::Equal | Comparison::Forgiven(_) | Comparison::Whitespace(_)))
            if has_answer =>
        {
            vec![Kind::KeepsWaiting]
        }
        (Verdict::RuntimeError, _) if has_answer && decision.output_is_right() && only_exit_is_wrong() => {
            vec![Kind::ExitCode]
        }
        // Something other than stdout is wrong.
        _ if decision.output_is_right() => Vec::new(),
        (Verdict::WrongAnswer, _) if has_answer && execution.stderr.trim_ascii() == expected.trim_ascii() => {
            vec![Kind::WrongStream]
        }
        (Verdict::WrongAnswer, _) if has_answer && actual.trim_ascii().is_empty() => vec![Kind::NoOutput],
        (Verdict::WrongAnswer, _) if actual.contains(&0) && !expected.contains(&0) => vec![Kind::NulBytes],
        (Verdict::WrongAnswer, _) if actual.contains(&ESCAPE) && !expected.contains(&ESCAPE) => {
            vec![Kind::TerminalCodes]
        }
        (Verdict::WrongAnswer, Some(_)) if has_answer && is_small => Vec::from_iter(on_wrong_answer(expected, actual)),
        (Verdict::PresentationError, Some(_)) if is_small => on_whitespace(expected, actual),
        _ => Vec::new(),
    }
}

fn on_wrong_answer(expected: &[u8], actual: &[u8]) -> Option<Kind> {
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
        Some(Kind::LetterCase)
    } else if tokens(expected).flatten().eq(tokens(actual).flatten()) {
        // "12 3" for "1 23" has as many items as it should, and other numbers.
        (tokens(expected).count() != tokens(actual).count()).then_some(Kind::SplitOrJoined)
    } else if is_among(&wanted, &got, follows_prompt) {
        let answer_lines: HashSet<&[u8]> = wanted.iter().copied().collect();
        let looks_like_answer = |line: &&[u8]| answer_lines.contains(line) || !has_word(line);
        Some(if got.iter().all(looks_like_answer) { Kind::ExtraLines } else { Kind::Prompt })
    } else {
        is_among(&got, &wanted, |got, wanted| got == wanted).then_some(Kind::MissingLines)
    }
}

fn on_whitespace(expected: &[u8], actual: &[u8]) -> Vec<Kind> {
    let (wanted, got) = (filled_lines(expected), filled_lines(actual));
    let same_items = wanted.len() == got.len() && wanted.iter().zip(&got).all(|(a, b)| tokens(a).eq(tokens(b)));
    if !same_items {
        return vec![Kind::LineBreaks];
    }
    let bodies = |text| split_lines(text).map(<[u8]>::trim_ascii_end);
    let spaces_at_end =
        |line: &[u8]| line[line.trim_ascii_end().len()..].iter().filter(|byte| b" \t".contains(byte)).count();
    let trailing = |text| split_lines(text).map(spaces_at_end).sum::<usize>();
    let is_filled = |line: &&[u8]| !line.is_empty();
    let found = [
        (!bodies(expected).filter(is_filled).eq(bodies(actual).filter(is_filled)), Kind::Alignment),
        (trailing(actual) > trailing(expected), Kind::TrailingSpaces),
        (trailing(actual) < trailing(expected), Kind::MissingSpaces),
        (!bodies(expected).map(<[u8]>::is_empty).eq(bodies(actual).map(<[u8]>::is_empty)), Kind::EmptyLines),
    ];
    let hints: Vec<_> = found.into_iter().filter_map(|(is_found, hint)| is_found.then_some(hint)).collect();
    if hints.is_empty() { vec![Kind::LineEnds] } else { hints }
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
            ("3\n", "Enter a and b: 3\n", Some(Kind::Prompt)),
            ("3\n", "debug a=1\n3 \nDone\n", Some(Kind::Prompt)),
            ("3\n", "請輸入：3\n", Some(Kind::Prompt)),
            ("3\n", "3\n3\n", Some(Kind::ExtraLines)),
            ("1\n2\n3\n", "1\n2\n", Some(Kind::MissingLines)),
            ("won\n", "WON\n", Some(Kind::LetterCase)),
            ("001\n", "0 0 1\n", Some(Kind::SplitOrJoined)),
            ("won\n", "Enter n: won\n", Some(Kind::Prompt)),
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
            ("  1 2 \n", &[Kind::TrailingSpaces][..]),
            ("1 2\n", &[Kind::Alignment]),
            ("1   2  \n", &[Kind::Alignment, Kind::TrailingSpaces]),
            ("  1 2\n\n", &[Kind::EmptyLines]),
            ("1\n2\n", &[Kind::LineBreaks]),
            ("  1 2\r\n", &[Kind::LineEnds]),
        ] {
            assert_eq!(on_whitespace(b"  1 2\n", actual.as_bytes()), hints, "{actual:?}");
        }
    }
}
