//! The part of a failed run that is kept to show it, in bounded space.

use serde::{Deserialize, Serialize};

use crate::messages::{Message, message};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Evidence {
    pub input: Excerpt,
    /// `None` when the answer is not to be set beside the output, as in an interactive problem.
    pub expected: Option<Excerpt>,
    pub actual: Excerpt,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stderr: Option<Excerpt>,
    /// Where in the program's output it first goes wrong.
    pub first_difference: Option<Position>,
    pub leniency: Leniency,
    /// Stdin stayed open after the input's last byte.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub held_open: bool,
    /// The last input line that a right program reads, when the input goes on past it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stop_line: Option<usize>,
    /// With `contains` or `regex`: the first line of `expected` that the output lacks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub missing_line: Option<usize>,
    /// For a case with arguments or files: a shell command that runs it by hand.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// The files, and stderr, that differ from what was expected.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_outputs: Vec<OtherOutput>,
}

impl Evidence {
    /// A case that has only arguments has no input worth a column.
    pub fn shows_input(&self) -> bool {
        self.command.is_none() || !self.input.text.is_empty()
    }

    pub fn shows_stdout(&self) -> bool {
        !self.actual.text.is_empty() || self.first_difference.is_some()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OtherOutput {
    /// `None` for stderr.
    pub file: Option<String>,
    pub expected: Excerpt,
    pub actual: Excerpt,
    pub leniency: Leniency,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub missing_line: Option<usize>,
}

impl OtherOutput {
    pub fn headings(&self) -> [Message; 2] {
        let name = self.file.clone().unwrap_or_else(|| message!("stderr").to_string());
        [message!("expected-in", name = &name), message!("actual-in", name = name)]
    }
}

/// Both count from 1; the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// Which differences do not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Leniency {
    /// None: every byte counts.
    Exact,
    /// CRLF, and a missing final newline.
    Lines,
    /// Those, spaces at the ends of lines, and empty lines at the end.
    #[default]
    Trim,
    /// All layout.
    Tokens,
    /// Each expected line is somewhere in the output, in order.
    Contains,
    /// The answer is a pattern for the whole output.
    Regex,
}

impl Leniency {
    /// What to call an answer that is compared in this way.
    pub fn heading(self) -> Message {
        match self {
            Self::Contains => message!("must-contain"),
            Self::Regex => message!("must-match"),
            _ => message!("expected"),
        }
    }

    /// Whether the answer describes the output, and is not a copy of it.
    pub fn is_pattern(self) -> bool {
        matches!(self, Self::Contains | Self::Regex)
    }
}

/// A window on a text. A line that was cut short starts or ends with `…`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Excerpt {
    pub lines_before: usize,
    pub lines_after: usize,
    #[serde(with = "escaped")]
    pub text: Vec<u8>,
}

impl Excerpt {
    pub fn is_partial(&self) -> bool {
        let is_cut = |line: &[u8]| line.trim_ascii_end().ends_with("…".as_bytes());
        self.lines_before + self.lines_after > 0 || self.lines().any(|(_, line)| is_cut(line))
    }

    /// Each line with its number in the whole text, and with its newline if it has one.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &[u8])> {
        (self.lines_before + 1..).zip(self.text.split_inclusive(|&byte| byte == b'\n'))
    }
}

/// Bytes as a JSON string: a backslash is doubled, and a byte that is not UTF-8 becomes `\xNN`.
mod escaped {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text.push_str(&chunk.valid().replace('\\', "\\\\"));
            text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
        }
        serializer.serialize_str(&text)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        let text = String::deserialize(deserializer)?;
        let mut bytes = Vec::with_capacity(text.len());
        let mut rest = text.as_bytes();
        loop {
            rest = match rest {
                [] => return Ok(bytes),
                [b'\\', b'x', high, low, tail @ ..] => {
                    bytes.extend(hex::decode([*high, *low]).map_err(D::Error::custom)?);
                    tail
                }
                [b'\\', byte, tail @ ..] | [byte, tail @ ..] => {
                    bytes.push(*byte);
                    tail
                }
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn any_bytes_survive_json(text in prop::collection::vec(prop_oneof![any::<u8>(), Just(b'\\'), Just(b'x'), Just(b'F')], 0..40)) {
            let excerpt = Excerpt { text, ..Excerpt::default() };
            let json = serde_json::to_string(&excerpt).unwrap();
            prop_assert_eq!(serde_json::from_str::<Excerpt>(&json).unwrap(), excerpt);
        }
    }
}
