//! Reading a package's YAML files. No other file knows the YAML crate.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_saphyr::{MessageFormatter, UserMessageFormatter};

use super::constants::Constants;
use crate::error::{Error, Result};
use crate::problem::{Arguments, settings_text};
use crate::{files, text};

/// A file that is absent, empty or all comments reads as the default.
pub fn read<T: DeserializeOwned + Default>(path: &Path, constants: &Constants) -> Result<T> {
    let bytes = files::read_if_present(path)?.unwrap_or_default();
    let text = settings_text::decode(&constants.fill_in(&bytes));
    serde_saphyr::from_str::<Option<T>>(&text).map(Option::unwrap_or_default).map_err(|error| {
        let message = match error.without_snippet() {
            serde_saphyr::Error::SerdeUnknownField { field, expected, .. } => format!(
                "the key `{field}` is not supported, and might change a verdict; remove it or correct it \
                 (the nearest known key is `{}`)",
                text::nearest(field, expected.iter().copied()).unwrap_or_default()
            ),
            other => UserMessageFormatter
                .format_message(other)
                .replace("invalid floating point", "expected a number, with no quotes and no unit"),
        };
        let line = error.location().map(|place| place.line() as usize).filter(|&line| line > 0);
        Error::Invalid {
            path: path.to_owned(),
            line,
            message: settings_text::explain(message, &text, line.unwrap_or(1)),
        }
    })
}

/// A value that may be written as a string of words, as a list, or as a map of either.
#[derive(Clone, Debug, Default)]
pub struct Words {
    pub list: Vec<String>,
    pub by_name: BTreeMap<String, Words>,
}

impl Words {
    pub fn has(&self, word: &str) -> bool {
        self.list.iter().any(|other| other == word)
    }

    /// A map gives each program its own arguments, or has the `name` and the `flags` of one.
    pub fn into_arguments(self) -> Arguments {
        let by_program = match (self.by_name.get("name"), self.by_name.get("flags")) {
            (Some(name), Some(flags)) => [(name.list.join(" "), flags.list.clone())].into(),
            _ => self.by_name.into_iter().map(|(name, words)| (name, words.list)).collect(),
        };
        Arguments { usual: self.list, by_program }
    }
}

impl From<Vec<String>> for Words {
    fn from(list: Vec<String>) -> Self {
        Self { list, ..Self::default() }
    }
}

// Not an untagged enum, which would turn `[007, yes]` into 7 and true.
impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WordsVisitor)
    }
}

struct WordsVisitor;

macro_rules! visit_as_text {
    ($($method:ident($scalar:ty)),*) => { $(
        fn $method<E>(self, value: $scalar) -> Result<Words, E> {
            Ok(value.to_string().split_whitespace().map(str::to_owned).collect::<Vec<_>>().into())
        }
    )* };
}

impl<'de> Visitor<'de> for WordsVisitor {
    type Value = Words;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string or a list of strings")
    }

    visit_as_text!(visit_str(&str), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_bool(bool));

    fn visit_unit<E>(self) -> Result<Words, E> {
        Ok(Words::default())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Words, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Words::from)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Words, A::Error> {
        BTreeMap::deserialize(MapAccessDeserializer::new(entries)).map(|by_name| Words { list: Vec::new(), by_name })
    }
}
