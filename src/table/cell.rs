//! The text of one cell, without what a spreadsheet or a keyboard added to it.

use unicode_normalization::UnicodeNormalization;

use crate::text;

/// One space between words, and accents composed: a Mac writes `é` as two characters.
pub fn tidy(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

/// Letters and digits alone, in lower case, so that `Student ID` and `student_id` are one header.
pub fn plain(text: &str) -> String {
    text.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Takes off what spreadsheets and people put around a cell to keep it text: `="007"`, `'007`, `"007"`.
pub fn unwrapped(cell: &str) -> &str {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}'));
    let quoted = cell.strip_prefix('=').unwrap_or(cell).strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    quoted.or(cell.strip_prefix('\'')).unwrap_or(cell).trim()
}

/// A number with either decimal mark. `1,000` could be one or a thousand, so it is none.
pub fn number(cell: &str) -> Option<f64> {
    let cell = text::narrowed(unwrapped(cell));
    let is_ambiguous = cell.rsplit_once(',').is_some_and(|(_, decimals)| decimals.len() == 3);
    cell.replace(',', ".").parse().ok().filter(|value: &f64| value.abs() <= 1e9 && !is_ambiguous)
}

/// The most frequent value. The first one wins a tie.
pub fn most_common<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = std::collections::BTreeMap::new();
    for (position, value) in values.enumerate() {
        counts.entry(value).or_insert((0, std::cmp::Reverse(position))).0 += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(value, _)| value)
}
