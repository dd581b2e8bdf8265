//! The pattern of a student ID.

use regex::Regex;
use serde::Deserialize;

/// Finds a student's ID in a name: its first group if it has one, or else the whole match.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct IdPattern(Regex);

impl IdPattern {
    /// Part of a longer number is no ID: a mistyped ten digits must not pass for someone's nine.
    pub fn find_all<'a>(&self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let splits_number = |at: usize| {
            at > 0 && name.as_bytes().get(at - 1..=at).is_some_and(|pair| pair.iter().all(u8::is_ascii_digit))
        };
        let found = self.0.captures_iter(name).filter_map(|groups| groups.get(1).or(groups.get(0)));
        found
            .filter(move |id| !id.is_empty() && !splits_number(id.start()) && !splits_number(id.end()))
            .map(|id| id.as_str())
    }
}

impl TryFrom<String> for IdPattern {
    type Error = String;

    fn try_from(pattern: String) -> Result<Self, String> {
        let regex =
            Regex::new(&pattern).map_err(|error| format!("`id_pattern` is not a regular expression: {error}"))?;
        if regex.is_match("") {
            return Err("`id_pattern` fits an empty name; use one such as '[0-9]{9}', or remove this line".into());
        }
        Ok(Self(regex))
    }
}
