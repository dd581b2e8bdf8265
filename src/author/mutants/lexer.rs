//! Splits source into the tokens that a mutation may touch. Comments vanish, and a string is one token.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

impl Syntax {
    /// By extension, so that a problem's own row for a dialect is covered too.
    pub fn of_file(name: &str) -> Option<Self> {
        Some(match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" | "h" | "hpp" | "hh" | "hxx" => Self::Cpp,
            "java" => Self::Java,
            "py" | "py3" => Self::Python,
            "rs" => Self::Rust,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    Number,
    /// A string or a character.
    Text,
    Symbol,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Range<usize>,
    /// How far it is indented, if it is the first on its line.
    pub indent: Option<usize>,
}

const SYMBOLS: [&str; 33] = [
    "<<=", ">>=", ">>>", "<=>", "..=", "...", "**=", "//=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--",
    "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "->", "=>", "::", "..", ":=", "**", "//",
];

pub fn tokens(source: &str, syntax: Syntax) -> Vec<Token<'_>> {
    let mut found = Vec::new();
    let (mut at, mut line_start) = (0, Some(0));
    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];
        if rest.starts_with("\\\n") || rest.starts_with("\\\r\n") {
            at += line_length(rest) + 1;
        } else if first.is_whitespace() || first == '\u{FEFF}' {
            at += first.len_utf8();
            line_start = (first == '\n').then_some(at).or(line_start);
        } else if let Some(length) = comment(rest, syntax) {
            at += length;
        } else {
            let (kind, length) = token(rest, first, syntax);
            let indent = line_start.take().map(|start| at - start);
            found.push(Token { kind, text: &rest[..length], span: at..at + length, indent });
            at += length;
        }
    }
    found
}

/// The index of the bracket that closes the one at `open`, or else of the last token.
pub fn closing(tokens: &[Token], open: usize) -> usize {
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += token.nesting();
        depth <= 0
    };
    tokens.iter().skip(open).position(closes).map_or(tokens.len().saturating_sub(1), |offset| open + offset)
}

impl Token<'_> {
    /// 1 for an opening bracket, -1 for a closing one.
    pub fn nesting(&self) -> i32 {
        i32::from(matches!(self.text, "(" | "[" | "{")) - i32::from(matches!(self.text, ")" | "]" | "}"))
    }
}

fn line_length(rest: &str) -> usize {
    rest.find('\n').unwrap_or(rest.len())
}

fn comment(rest: &str, syntax: Syntax) -> Option<usize> {
    if rest.starts_with(if syntax == Syntax::Python { "#" } else { "//" }) {
        return Some(line_length(rest));
    }
    if syntax == Syntax::Python || !rest.starts_with("/*") {
        return None;
    }
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < rest.len() {
        match &rest.as_bytes()[at..] {
            [b'*', b'/', ..] => (at, depth) = (at + 2, depth - 1),
            [b'/', b'*', ..] if syntax == Syntax::Rust => (at, depth) = (at + 2, depth + 1),
            _ => at += 1,
        }
    }
    Some(at)
}

fn token(rest: &str, first: char, syntax: Syntax) -> (Kind, usize) {
    if first.is_ascii_digit() {
        return (Kind::Number, number_length(rest, syntax));
    }
    if let Some(length) = quoted_length(rest, syntax) {
        return (Kind::Text, length);
    }
    let word = word_length(rest);
    if word > 0 {
        return raw_string_length(rest, word, syntax).map_or((Kind::Word, word), |length| (Kind::Text, length));
    }
    (
        Kind::Symbol,
        SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)).map_or(first.len_utf8(), |symbol| symbol.len()),
    )
}

fn word_length(rest: &str) -> usize {
    rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len())
}

fn number_length(rest: &str, syntax: Syntax) -> usize {
    let mut at = word_length(rest);
    loop {
        let goes_on = match &rest.as_bytes()[at..] {
            [b'.', b'0'..=b'9', ..] => true,
            [b'\'', b'0'..=b'9', ..] => syntax == Syntax::Cpp,
            [b'+' | b'-', b'0'..=b'9', ..] => rest[..at].ends_with(['e', 'E']) && !rest.starts_with("0x"),
            _ => false,
        };
        if !goes_on {
            return at;
        }
        at += 1 + word_length(&rest[at + 1..]);
    }
}

fn quoted_length(rest: &str, syntax: Syntax) -> Option<usize> {
    let quotes: &[&str] = match syntax {
        Syntax::Python | Syntax::Java => &["\"\"\"", "'''", "\"", "'"],
        _ => &["\"", "'"],
    };
    let quote = quotes.iter().find(|quote| rest.starts_with(**quote))?;
    let is_lifetime = || !rest[1..].starts_with('\\') && rest.chars().nth(2) != Some('\'');
    if syntax == Syntax::Rust && *quote == "'" && is_lifetime() {
        return None;
    }
    let mut at = quote.len();
    while at < rest.len() {
        match &rest.as_bytes()[at..] {
            tail if tail.starts_with(quote.as_bytes()) => return Some(at + quote.len()),
            // A lone apostrophe, as in `#error don't`, must not swallow the file.
            [b'\n', ..] if *quote == "'" => return Some(at),
            [b'\\', ..] => at += 2,
            _ => at += 1,
        }
    }
    Some(rest.len())
}

/// Rust's `r#"..."#` and C++'s `R"x(...)x"`, whose prefix is `word` bytes long.
fn raw_string_length(rest: &str, word: usize, syntax: Syntax) -> Option<usize> {
    let (prefix, tail) = rest.split_at(word);
    let (opening, end) = match (syntax, prefix) {
        (Syntax::Rust, "r" | "br" | "cr") => {
            let hashes = tail.len() - tail.trim_start_matches('#').len();
            tail[hashes..].starts_with('"').then(|| (hashes + 1, format!("\"{}", &tail[..hashes])))?
        }
        (Syntax::Cpp, "R" | "LR" | "uR" | "UR" | "u8R") => {
            let (delimiter, _) = tail.strip_prefix('"')?.split_once('(')?;
            (delimiter.len() + 2, format!("){delimiter}\""))
        }
        _ => return None,
    };
    Some(tail[opening..].find(&end).map_or(rest.len(), |at| word + opening + at + end.len()))
}
