//! Tells the code of a source file from its comments and strings.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    /// C, C++ and Java.
    Braces,
    Python,
    Rust,
}

impl Syntax {
    /// `None` for a language that a problem added.
    pub fn of(language: &str) -> Option<Self> {
        match language {
            "c" | "cpp" | "java" => Some(Self::Braces),
            "python" => Some(Self::Python),
            "rust" => Some(Self::Rust),
            _ => None,
        }
    }
}

/// The source with its comments, and the insides of its strings and character literals, turned into blanks.
/// Every byte keeps its offset, and every line its number.
pub fn only_code(source: &[u8], syntax: Syntax) -> Vec<u8> {
    let mut code = source.to_vec();
    let mut at = 0;
    while at < source.len() {
        let (before, rest) = source.split_at(at);
        let (length, edge) = match (comment_length(rest, syntax), literal_length(before, rest, syntax)) {
            (Some(length), _) => (length, 0),
            (None, Some(length)) => (length, 1),
            (None, None) => (1, 1),
        };
        code.iter_mut()
            .take(at + length - edge)
            .skip(at + edge)
            .filter(|byte| **byte != b'\n')
            .for_each(|byte| *byte = b' ');
        at += length;
    }
    code
}

/// The number of the line that holds an offset.
pub fn line_at(source: &[u8], offset: usize) -> usize {
    source.iter().take(offset).filter(|&&byte| byte == b'\n').count() + 1
}

fn comment_length(rest: &[u8], syntax: Syntax) -> Option<usize> {
    match (syntax, rest) {
        (Syntax::Python, [b'#', ..]) | (Syntax::Braces | Syntax::Rust, [b'/', b'/', ..]) => {
            Some(through(rest, 1, b"\n", false))
        }
        (Syntax::Braces, [b'/', b'*', ..]) => Some(through(rest, 2, b"*/", false)),
        (Syntax::Rust, [b'/', b'*', ..]) => {
            let (mut depth, mut at) = (1, 2);
            while depth > 0 && at < rest.len() {
                let step = i32::from(rest[at..].starts_with(b"/*")) - i32::from(rest[at..].starts_with(b"*/"));
                depth += step;
                at += if step == 0 { 1 } else { 2 };
            }
            Some(at)
        }
        _ => None,
    }
}

fn literal_length(before: &[u8], rest: &[u8], syntax: Syntax) -> Option<usize> {
    let quote = *rest.first().filter(|quote| b"\"'".contains(quote))?;
    let last_run = |belongs: fn(&u8) -> bool| {
        &before[before.len() - before.iter().rev().take(64).take_while(|byte| belongs(byte)).count()..]
    };
    let hashes = last_run(|byte| *byte == b'#');
    match (syntax, quote) {
        (Syntax::Rust, b'"') if before[..before.len() - hashes.len()].ends_with(b"r") => {
            Some(through(rest, 1, &[b"\"", hashes].concat(), false))
        }
        (Syntax::Rust, b'"') => Some(through(rest, 1, b"\"", true)),
        // Otherwise it is a lifetime.
        (Syntax::Rust, _) => (rest.get(1).is_some_and(|byte| *byte == b'\\' || !byte.is_ascii())
            || rest.get(2) == Some(&quote))
        .then(|| through(rest, 1, b"'", true)),
        (Syntax::Braces, b'"') if before.ends_with(b"R") => {
            let delimiter = &rest[1..1 + rest[1..].iter().take(17).position(|&byte| byte == b'(')?];
            Some(through(rest, 1, &[b")", delimiter, b"\""].concat(), false))
        }
        // A separator, as in 1'000'000.
        (Syntax::Braces, b'\'') if last_run(u8::is_ascii_alphanumeric).first().is_some_and(u8::is_ascii_digit) => None,
        _ if rest.starts_with(&[quote; 3]) => Some(through(rest, 3, &[quote; 3], true)),
        // One that is never closed ends with its line.
        _ => Some(through_any(rest, 1, &[&[quote], b"\n"], true)),
    }
}

/// The length of `text` through the first `end` at or after `start`, or its whole length.
fn through(text: &[u8], start: usize, end: &[u8], has_escapes: bool) -> usize {
    through_any(text, start, &[end], has_escapes)
}

fn through_any(text: &[u8], start: usize, ends: &[&[u8]], has_escapes: bool) -> usize {
    let mut at = start;
    while at < text.len() {
        if let Some(end) = ends.iter().find(|end| text[at..].starts_with(end)) {
            return at + end.len();
        }
        at += if has_escapes && text[at] == b'\\' { 2 } else { 1 };
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn comments_and_strings_are_blanked() {
        for (syntax, source, words) in [
            (Syntax::Braces, "a /* b */ c // d\ne \"f\\\"g\" h '\"' i", "acehi"),
            (Syntax::Braces, "1'000 a R\"x(b)\"c)x\" d", "aRd"),
            (Syntax::Python, "a # b\nc '''d\n'e''' f \"#\" g // h", "acfgh"),
            (Syntax::Rust, "a /* b /* c */ d */ e &'f g 'h' r#\"i\"j\"# k '\\'' l", "aefgrkl"),
        ] {
            let code = only_code(source.as_bytes(), syntax);
            assert_eq!(
                code.into_iter().filter(u8::is_ascii_alphabetic).collect::<Vec<_>>(),
                words.as_bytes(),
                "{source}"
            );
        }
    }

    #[test]
    fn a_table_of_strings_on_one_line_is_read_in_one_pass() {
        let code = only_code("\"a\",".repeat(100_000).as_bytes(), Syntax::Braces);
        assert!(code == "\" \",".repeat(100_000).as_bytes());
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn offsets_and_lines_are_kept(source in "[a1rR#/*\"'()\\\\\n林]{0,24}") {
            for syntax in [Syntax::Braces, Syntax::Python, Syntax::Rust] {
                let newlines = |bytes: &[u8]| bytes.iter().map(|&byte| byte == b'\n').collect::<Vec<_>>();
                prop_assert_eq!(newlines(&only_code(source.as_bytes(), syntax)), newlines(source.as_bytes()));
            }
        }
    }
}
