//! Splits source into the tokens that a mutation may touch. Comments vanish, and a string is one token.

use std::ops::Range;

use crate::code;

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

    /// The source with its comments and the insides of its strings blanked, at the same offsets.
    pub fn blank_out(self, source: &str) -> String {
        let family = match self {
            Self::C | Self::Cpp | Self::Java => code::Syntax::Braces,
            Self::Python => code::Syntax::Python,
            Self::Rust => code::Syntax::Rust,
        };
        let blanked = code::only_code(source.as_bytes(), family);
        blanked.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &" ".repeat(chunk.invalid().len())).collect()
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

/// `source` comes from [`Syntax::blank_out`].
pub fn tokens(source: &str, syntax: Syntax) -> Vec<Token<'_>> {
    let mut found = Vec::new();
    let (mut at, mut line_start) = (0, Some(0));
    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];
        if rest.starts_with("\\\n") || rest.starts_with("\\\r\n") {
            at += if rest.starts_with("\\\n") { 2 } else { 3 };
        } else if first.is_whitespace() || first == '\u{FEFF}' {
            at += first.len_utf8();
            line_start = (first == '\n').then_some(at).or(line_start);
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

fn token(rest: &str, first: char, syntax: Syntax) -> (Kind, usize) {
    if first.is_ascii_digit() {
        return (Kind::Number, number_length(rest, syntax));
    }
    // Only a string's first and last bytes are left. A raw one in Rust ends in `#`, and a lifetime does not end.
    if let Some(inside) = rest.strip_prefix(['"', '\''])
        && let Some(after) = inside.trim_start().strip_prefix([first, '#'])
    {
        return (Kind::Text, rest.len() - after.len());
    }
    if word_length(rest) > 0 {
        return (Kind::Word, word_length(rest));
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
