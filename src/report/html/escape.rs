//! Untrusted text for a page. Templates escape markup; these also spell out what is invisible.

use std::fmt;

use askama::filters::{Escaper, Html, HtmlSafe};

pub use crate::text::{safe_line as line, safe_text as block};

/// Text as a value in an address.
pub fn in_address(text: &str) -> String {
    let encode = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b"-_./".contains(&byte) {
            char::from(byte).into()
        } else {
            format!("%{byte:02X}")
        }
    };
    text.bytes().map(encode).collect()
}

/// A sentence in which `code` stands between backticks.
pub fn prose(sentence: &str) -> Prose {
    Prose(block(sentence))
}

pub struct Prose(String);

impl HtmlSafe for Prose {}

impl fmt::Display for Prose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rest = self.0.as_str();
        while let Some((before, (code, after))) =
            rest.split_once('`').and_then(|(before, tail)| Some((before, tail.split_once('`')?)))
        {
            Html.write_escaped_str(&mut *f, before)?;
            f.write_str("<code>")?;
            Html.write_escaped_str(&mut *f, code)?;
            f.write_str("</code>")?;
            rest = after;
        }
        Html.write_escaped_str(f, rest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_paired_backticks_become_markup() {
        assert_eq!(prose("Use `a<b`, not ` <i>\x1b").to_string(), "Use <code>a&#60;b</code>, not ` &#60;i&#62;\\x1B");
    }
}
