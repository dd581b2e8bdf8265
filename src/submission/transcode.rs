//! Turns source code into UTF-8 with LF, which every compiler reads alike.

use std::sync::LazyLock;

use encoding_rs::{Encoding, UTF_8};
use regex::{Match, Regex};

use crate::text;

/// Python's declaration of a file's encoding, in a comment on one of the first two lines.
static CODING_LINE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"\A(?:[ \t\r]*(?:#.*)?\n)??[ \t]*#(?<comment>.*?)coding[:=][ \t]*(?<label>[-_.a-zA-Z0-9]+)";
    Regex::new(pattern).expect("it is valid")
});

/// A few characters of a code page can be valid UTF-8 by chance, so only a BOM or plain ASCII rules it out.
pub fn may_be_in_code_page(source: &[u8]) -> bool {
    let is_short = || source.iter().filter(|byte| !byte.is_ascii()).count() <= 8;
    !source.is_ascii() && Encoding::for_bom(source).is_none() && (str::from_utf8(source).is_err() || is_short())
}

/// `code_page` replaces the guess. Returns the encoding's name when it was not UTF-8. Lines keep their numbers.
pub fn to_utf8(source: &mut Vec<u8>, code_page: Option<&'static Encoding>) -> Option<&'static str> {
    let decoded = text::decode(source);
    let (mut text, mut encoding) = (decoded.text, decoded.encoding);
    if let Some(page) = code_page.filter(|_| may_be_in_code_page(source)) {
        (text, encoding) = (page.decode_without_bom_handling(source).0.into_owned(), page);
    } else if decoded.guessed.is_some()
        && let Some(declared) = declared_label(&text).and_then(|label| encoding_named(label.as_str()))
        && let Some(as_declared) = declared.decode_without_bom_handling_and_without_replacement(source)
    {
        (text, encoding) = (as_declared.into_owned(), declared);
    }
    // A DOS editor ends a file with Ctrl-Z.
    text = text.trim_end_matches('\x1A').replace("\r\n", "\n").replace('\r', "\n");
    if text.contains("coding")
        && let Some(label) = declared_label(&text)
    {
        text.replace_range(label.range(), "utf-8");
    }
    *source = text.into_bytes();
    (encoding != UTF_8).then(|| encoding.name())
}

/// In Big5, GBK and Shift_JIS, a character's second byte may be a backslash. Students learn to double it.
pub fn drop_escapes_of_trail_bytes(source: &mut Vec<u8>) {
    if may_be_in_code_page(source) {
        let is_escape = |at: usize| at >= 2 && !source[at - 2].is_ascii() && source[at - 1..=at] == *b"\\\\";
        *source = (0..source.len()).filter(|&at| !is_escape(at)).map(|at| source[at]).collect();
    }
}

/// In C, a line that starts with `#` is code, and has to stay as it is.
fn declared_label(text: &str) -> Option<Match<'_>> {
    let line = CODING_LINE.captures(text)?;
    let first_word = line["comment"].trim_start().split(|c: char| !c.is_ascii_alphabetic()).next();
    line.name("label").filter(|_| !matches!(first_word, Some("define" | "if" | "elif" | "include" | "pragma")))
}

fn encoding_named(label: &str) -> Option<&'static Encoding> {
    let label = label.to_lowercase().replace('_', "-");
    let on_the_web = match label.as_str() {
        "cp950" => "big5",
        "cp936" => "gbk",
        "cp932" => "shift-jis",
        "cp949" => "euc-kr",
        "latin-1" => "latin1",
        other => other,
    };
    Encoding::for_label(on_the_web.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_coding_line_is_obeyed_and_then_corrected() {
        // These two bytes are an everyday character in Big5 as well.
        let mut source = b"#!/usr/bin/python3\r\n# -*- coding: cp936 -*-\r\nprint('\xC0\xEE')\r\n".to_vec();
        assert_eq!(to_utf8(&mut source, None), Some("GBK"));
        assert_eq!(source, "#!/usr/bin/python3\n# -*- coding: utf-8 -*-\nprint('李')\n".as_bytes());
    }

    #[test]
    fn marks_and_old_line_ends_go() {
        let mut source = "\u{FEFF}// a\rint b;\r\n\x1A".as_bytes().to_vec();
        assert_eq!(to_utf8(&mut source, None), None);
        assert_eq!(source, b"// a\nint b;\n");
    }

    #[test]
    fn code_that_resembles_a_coding_line_stays() {
        for text in [
            "#include <stdio.h>\n#define DONE \"decoding: done\"\n",
            "# define PICK(a) a?encoding:0\n",
            "print('''\n# encoding: none''')\n",
        ] {
            let mut source = text.as_bytes().to_vec();
            to_utf8(&mut source, None);
            assert_eq!(source, text.as_bytes(), "{text}");
        }
    }
}
