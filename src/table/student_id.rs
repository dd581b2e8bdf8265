//! Students' IDs, which spreadsheets and file names spell in different ways.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::cell::{number, tidy, unwrapped};
use super::id_pattern::IdPattern;
use crate::{submission, text};

/// An ID from a cell, without what a number format added. The error is a message.
pub fn from_cell(cell: &str) -> Result<String, String> {
    let id = &text::narrowed(unwrapped(cell));
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if id.to_uppercase().split_once("E+").is_some_and(|(head, power)| is_digits(power) && number(head).is_some()) {
        return Err(format!(
            "a spreadsheet has rounded this ID to `{id}`; format the column as text and type it again"
        ));
    }
    if id.contains('\n') {
        return Err("the ID in this row runs over several lines; look for a stray quote".into());
    }
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|decimals| id.strip_suffix(decimals)).unwrap_or(id);
    let mut groups = whole.split([',', '.', ' ', '\u{A0}', '\u{202F}']);
    let first = groups.next().unwrap_or_default();
    let is_number = is_digits(whole)
        || (is_digits(first) && first.len() <= 3 && groups.all(|group| is_digits(group) && group.len() == 3));
    Ok(if is_number { whole.replace(|c: char| !c.is_ascii_digit(), "") } else { tidy(id) })
}

/// Equal for `b0123` and `B0123`, and for `007` and the `7` that a spreadsheet makes of it.
pub fn loose(id: &str) -> String {
    let is_number = id.bytes().all(|byte| byte.is_ascii_digit());
    tidy(if is_number { id.trim_start_matches('0') } else { id }).to_lowercase()
}

/// Finds things by ID, however it is spelt.
#[derive(Default)]
pub struct Index(HashMap<String, Vec<(String, usize)>>);

impl Index {
    pub fn of<'a>(ids: impl Iterator<Item = &'a str>) -> Self {
        let mut index = Self::default();
        for (position, id) in ids.enumerate().filter(|(_, id)| !id.is_empty()) {
            index.0.entry(loose(id)).or_default().push((id.to_owned(), position));
        }
        index
    }

    /// The positions of that very spelling, or else of the only other one.
    pub fn all(&self, id: &str) -> Vec<usize> {
        let similar = self.0.get(&loose(id)).map_or(&[][..], Vec::as_slice);
        let is_one_spelling = similar.iter().all(|(spelling, _)| *spelling == similar[0].0);
        similar
            .iter()
            .filter(|(spelling, _)| is_one_spelling || spelling == id)
            .map(|(_, position)| *position)
            .collect()
    }

    pub fn has_several_spellings(&self, id: &str) -> bool {
        self.0.get(&loose(id)).is_some_and(|similar| similar.iter().any(|(spelling, _)| *spelling != similar[0].0))
    }

    pub fn only(&self, id: &str) -> Option<usize> {
        <[usize; 1]>::try_from(self.all(id)).ok().map(|[position]| position)
    }
}

/// The distinct IDs in some paths, in order.
pub fn in_names<'a>(pattern: Option<&IdPattern>, paths: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut found: Vec<String> = Vec::new();
    let Some(pattern) = pattern else { return found };
    for part in
        paths.into_iter().flat_map(|path| path.rsplit('/')).map(|part| text::narrowed(&part.nfc().collect::<String>()))
    {
        // The stem first, for a pattern that ends in `$` or would run on into the extension.
        let mut ids: Vec<_> = pattern.find_all(submission::stem(&part)).collect();
        if ids.is_empty() {
            ids.extend(pattern.find_all(&part));
        }
        for id in ids {
            if !found.iter().any(|known| known.eq_ignore_ascii_case(id)) {
                found.push(id.to_owned());
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn number_formats_come_off_and_zeros_stay() {
        for cell in ["001234", "=\"001234\"", "'001234", " 001234.0", "001,234", "００１２３４", "\u{FEFF}001234\u{A0}"]
        {
            assert_eq!(from_cell(cell).unwrap(), "001234", "{cell}");
        }
        assert_eq!(from_cell("mei.lin").unwrap(), "mei.lin");
        assert!(from_cell("1.09062E+08").is_err());
    }

    #[test]
    fn a_loose_match_never_picks_between_two_students() {
        let index = Index::of(["7", "07", "B12", "0042"].into_iter());
        assert_eq!(["07", "007", "b12", "42"].map(|id| index.only(id)), [Some(1), None, Some(2), Some(3)]);
    }
}
