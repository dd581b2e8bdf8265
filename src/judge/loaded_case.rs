//! A case with its bytes in memory. They need not come from the case's files.

use std::borrow::Cow;

use crate::compare::with_unix_line_ends;
use crate::error::Result;
use crate::problem::{Case, is_in_code_page};
use crate::text;

/// Each of these costs another run, when the input is in a code page too.
const MOST_INPUT_PAGES: usize = 4;

#[derive(Clone)]
pub struct LoadedCase<'a> {
    pub case: &'a Case,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    /// The last input line that a right program reads, when the input goes on past it.
    pub stop_line: Option<usize>,
}

impl<'a> LoadedCase<'a> {
    pub fn load(case: &'a Case) -> Result<Self> {
        Ok(Self { case, input: case.read_input()?, answer: case.read_answer()?, stop_line: case.read_stop_line()? })
    }

    /// `None` where the problem ignores nothing.
    pub(super) fn without_ignored(&self) -> Option<Self> {
        let ignored = Some(&self.case.expected.ignored).filter(|ignored| !ignored.is_empty())?;
        let mut loaded = self.clone();
        ignored.remove_from(&mut loaded.answer);
        Some(loaded)
    }

    /// The answer as a checker gets it: with LF, as the input is.
    pub(super) fn plain_answer(&self) -> Cow<'_, [u8]> {
        if self.case.is_byte_exact() { Cow::Borrowed(&self.answer) } else { with_unix_line_ends(&self.answer) }
    }

    /// If its files were saved in a code page: the case in UTF-8, for each code page that it may be, likeliest first.
    pub(super) fn in_utf8(&self) -> impl Iterator<Item = Self> {
        let [has_input, has_answer] =
            [&self.input, &self.answer].map(|it| is_in_code_page(it) && !self.case.is_byte_exact());
        let texts: Vec<&[u8]> = [(has_input, &self.input), (has_answer, &self.answer)]
            .into_iter()
            .filter_map(|(is, it)| is.then_some(&it[..]))
            .collect();
        let pages = if texts.is_empty() { Vec::new() } else { text::code_pages(&texts) };
        pages.into_iter().take(if has_input { MOST_INPUT_PAGES } else { usize::MAX }).map(move |page| {
            let convert = |bytes: &Vec<u8>, is_in_page| match is_in_page {
                true => page.decode_without_bom_handling(bytes).0.into_owned().into_bytes(),
                false => bytes.clone(),
            };
            Self { input: convert(&self.input, has_input), answer: convert(&self.answer, has_answer), ..*self }
        })
    }
}
