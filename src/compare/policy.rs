//! A problem's rule for comparing an output with its answer.

use super::tokens::{self, Tolerance};
use super::{lines, patterns};
use crate::model::{Kind, Leniency, Position};
use crate::text;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Policy {
    pub leniency: Leniency,
    /// These three apply to `Leniency::Tokens`, and the first to `Contains` too.
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
    /// The whitespace between tokens must match too.
    pub exact_spacing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Equal,
    /// Right, but for this kind of whitespace, which the policy forgives.
    Forgiven(Kind),
    /// The same words in another layout.
    Whitespace(Mismatch),
    Different(Mismatch),
}

/// Where the first difference that matters lies in each text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mismatch {
    pub expected: Position,
    pub actual: Position,
}

impl Comparison {
    pub fn mismatch(self) -> Option<Mismatch> {
        match self {
            Self::Equal | Self::Forgiven(_) => None,
            Self::Whitespace(mismatch) | Self::Different(mismatch) => Some(mismatch),
        }
    }
}

impl Policy {
    pub fn compare(&self, expected: &[u8], actual: &[u8]) -> Comparison {
        if self.leniency.is_pattern() {
            let lacking = match self.leniency {
                Leniency::Regex => patterns::first_unmatched(expected, actual),
                _ => patterns::first_not_contained(expected, actual, self.ignore_case),
            };
            let at = |line| Position { line, column: 1 };
            return lacking.map_or(Comparison::Equal, |(expected, actual)| {
                Comparison::Different(Mismatch { expected: at(expected), actual: at(actual) })
            });
        }
        if expected == actual {
            return Comparison::Equal;
        }
        if self.leniency == Leniency::Tokens {
            return self.compare_tokens(expected, actual);
        }
        let Some(position) = lines::first_difference(expected, actual, self.leniency) else {
            return lines::note_on(expected, actual).map_or(Comparison::Equal, Comparison::Forgiven);
        };
        let mismatch = Mismatch { expected: position, actual: position };
        // A space that splits or joins words changes the answer: "1 23" is not "12 3".
        if tokens::tokens(expected).eq(tokens::tokens(actual)) {
            Comparison::Whitespace(mismatch)
        } else {
            Comparison::Different(mismatch)
        }
    }

    fn compare_tokens(&self, expected: &[u8], actual: &[u8]) -> Comparison {
        let locate = |(in_expected, in_actual)| Mismatch {
            expected: position_of(expected, in_expected),
            actual: position_of(actual, in_actual),
        };
        if let Some(offsets) = tokens::first_difference(expected, actual, self.ignore_case, self.tolerance) {
            return Comparison::Different(locate(offsets));
        }
        let spacing = self.exact_spacing.then(|| tokens::first_spacing_difference(expected, actual));
        spacing.flatten().map_or(Comparison::Equal, |offsets| Comparison::Whitespace(locate(offsets)))
    }
}

fn position_of(bytes: &[u8], offset: usize) -> Position {
    let before = &bytes[..offset];
    let line_start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
    Position { line: crate::text::line_at(bytes, offset), column: text::characters(&before[line_start..]).count() + 1 }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use Leniency::{Exact, Lines, Tokens, Trim};

    /// A for accepted, N for accepted with a note, P for presentation, W for wrong.
    fn letter(policy: Policy, expected: &str, actual: &str) -> char {
        match policy.compare(expected.as_bytes(), actual.as_bytes()) {
            Comparison::Equal => 'A',
            Comparison::Forgiven(_) => 'N',
            Comparison::Whitespace(_) => 'P',
            Comparison::Different(_) => 'W',
        }
    }

    fn letters(expected: &str, actual: &str) -> String {
        let under = |leniency| letter(Policy { leniency, ..Policy::default() }, expected, actual);
        [Exact, Lines, Trim, Tokens].map(under).iter().collect()
    }

    #[test]
    fn each_policy_forgives_what_it_says() {
        for (expected, actual, verdicts) in [
            ("a b\n", "a b\n", "AAAA"),
            ("a b\n", "a b\r\n", "PNNA"),
            ("a b\r\n", "a b\n", "PAAA"),
            ("a b\n", "a b", "PNNA"),
            ("a b\n", "a b \n", "PPNA"),
            ("a b\n", "a b\t\r\n", "PPNA"),
            ("a b\n", "a b\n\n", "PPNA"),
            ("a b\n", "a b\n  \n\n", "PPNA"),
            ("a b\n\n", "a b\n", "PPNA"),
            ("a\nb\n", "a\n\nb\n", "PPPA"),
            ("a b\n", " a b\n", "PPPA"),
            ("a b\n", "a\nb\n", "PPPA"),
            ("", "\n", "PPNA"),
            ("1 23\n", "12 3\n", "WWWW"),
            ("a\n", "a\0\n", "WWWW"),
            ("a\n", "A\n", "WWWW"),
            ("a\n", "", "WWWW"),
        ] {
            assert_eq!(letters(expected, actual), verdicts, "{expected:?} against {actual:?}");
        }
    }

    #[test]
    fn tolerance_applies_to_finite_decimals_only() {
        let tolerance = Some(Tolerance { absolute: 1e-3, relative: 1e-3 });
        let policy = Policy { leniency: Tokens, tolerance, ..Policy::default() };
        for (expected, actual, verdict) in [
            ("1", "1.0005", 'A'),
            ("1", "1.01", 'W'),
            ("0.500", "0.501", 'A'),
            ("0.500", "0.5010001", 'W'),
            ("1000000", "1000001", 'A'),
            (".5", "5e-1", 'A'),
            ("0", "-0.0", 'A'),
            ("inf", "0", 'W'),
            ("inf", "-inf", 'W'),
            ("1", "nan", 'W'),
            ("1e999", "5", 'W'),
            ("16", "0x10", 'W'),
            ("inf", "inf", 'A'),
            ("nan", "nan", 'A'),
        ] {
            assert_eq!(letter(policy, expected, actual), verdict, "{expected} against {actual}");
        }
    }

    #[test]
    fn the_first_difference_skips_what_is_forgiven() {
        let comparison = Policy::default().compare("ab\n林cd\n".as_bytes(), "ab  \r\n林cx\n".as_bytes());
        assert_eq!(comparison.mismatch().unwrap().actual, Position { line: 2, column: 3 });
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_laxer_policy_accepts_more(expected in "[a \t\r\n]{0,5}", actual in "[a \t\r\n]{0,5}") {
            let accepted: Vec<bool> = letters(&expected, &actual).chars().map(|c| "AN".contains(c)).collect();
            prop_assert!(accepted.is_sorted());
            prop_assert_eq!(accepted[0], expected == actual);
        }

        #[test]
        fn wrong_means_other_words_under_every_policy(expected in "[ab \r\n]{0,4}", actual in "[ab \r\n]{0,4}") {
            let same_words = expected.split_whitespace().eq(actual.split_whitespace());
            prop_assert_eq!(letters(&expected, &actual).matches('W').count(), if same_words { 0 } else { 4 });
        }
    }
}
