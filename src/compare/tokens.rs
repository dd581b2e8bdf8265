//! Comparing word by word.

use std::ops::Range;

/// A number passes when it is within either bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

/// C's `isspace`, which unlike Rust's ASCII test includes the vertical tab.
fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub fn tokens(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(is_space).filter(|token| !token.is_empty())
}

/// The next token at or after an offset. It is empty at the end of the text.
fn token_from(bytes: &[u8], offset: usize) -> Range<usize> {
    let start = offset + bytes[offset..].iter().take_while(|byte| is_space(byte)).count();
    start..start + bytes[start..].iter().take_while(|byte| !is_space(byte)).count()
}

/// Walks both texts a token at a time until `differs` names an offset in each.
/// It is given, for each text, where the last token ended and where the next one lies.
fn find<F>(expected: &[u8], actual: &[u8], differs: F) -> Option<(usize, usize)>
where
    F: Fn((usize, Range<usize>), (usize, Range<usize>)) -> Option<(usize, usize)>,
{
    let (mut in_expected, mut in_actual) = (0, 0);
    loop {
        let (wanted, got) = (token_from(expected, in_expected), token_from(actual, in_actual));
        let found = differs((in_expected, wanted.clone()), (in_actual, got.clone()));
        if found.is_some() || (wanted.is_empty() && got.is_empty()) {
            return found;
        }
        (in_expected, in_actual) = (wanted.end, got.end);
    }
}

pub fn first_difference(
    expected: &[u8],
    actual: &[u8],
    ignore_case: bool,
    tolerance: Option<Tolerance>,
) -> Option<(usize, usize)> {
    find(expected, actual, |(_, wanted), (_, got)| {
        let starts = (wanted.start, got.start);
        let (wanted, got) = (&expected[wanted], &actual[got]);
        let same = wanted == got
            || (ignore_case && wanted.eq_ignore_ascii_case(got))
            || tolerance.is_some_and(|tolerance| tolerance.covers(wanted, got));
        (!same).then_some(starts)
    })
}

pub fn first_spacing_difference(expected: &[u8], actual: &[u8]) -> Option<(usize, usize)> {
    find(expected, actual, |(after_wanted, wanted), (after_got, got)| {
        (expected[after_wanted..wanted.start] != actual[after_got..got.start]).then_some((after_wanted, after_got))
    })
}

impl Tolerance {
    fn covers(self, wanted: &[u8], got: &[u8]) -> bool {
        let number = |token| str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|value| value.is_finite());
        let (Some(wanted), Some(got)) = (number(wanted), number(got)) else {
            return false;
        };
        let bound = self.absolute.max(self.relative * wanted.abs());
        // In binary, 0.51 - 0.50 comes out a hair above 0.01.
        let rounding = if bound > 0.0 { 2.0 * f64::EPSILON * wanted.abs().max(got.abs()) } else { 0.0 };
        (got - wanted).abs() <= bound + rounding
    }
}
