//! The course's rules in problem.toml, which only `grade` carries out.

use std::num::NonZeroU32;
use std::ops::Range;
use std::str::FromStr;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use regex::Regex;
use serde::Deserialize;
use toml::Spanned;

use crate::compile::Languages;
use crate::text::{self, date::Written};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct SubmissionRules {
    pub id_pattern: Option<IdPattern>,
    /// The languages that the course allows. Empty allows all.
    #[serde(skip)]
    pub languages: Vec<String>,
    #[serde(rename = "languages")]
    written_languages: Vec<Spanned<String>>,
}

impl SubmissionRules {
    /// Fills in `languages` from what was written. The error is the place of an unknown one, and a message.
    pub fn look_up_languages(&mut self, table: &Languages) -> Result<(), (Range<usize>, String)> {
        let look_up = |name: &Spanned<String>| {
            table.named(name.get_ref()).map(|language| language.name.clone()).ok_or_else(|| {
                let known = table.names().collect::<Vec<_>>().join(", ");
                (name.span(), format!("unknown language `{}`; name one of {known}", name.get_ref()))
            })
        };
        self.languages = self.written_languages.iter().map(look_up).collect::<Result<_, _>>()?;
        Ok(())
    }

    /// A sentence, when the course does not allow this language.
    pub fn objection_to(&self, language: &str) -> Option<String> {
        (!self.languages.is_empty() && self.languages.iter().all(|allowed| allowed != language))
            .then(|| format!("The language is {language}, but the course allows only {}.", self.languages.join(", ")))
    }
}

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

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct LatePolicy {
    pub due: Option<Due>,
    pub timezone: Option<Zone>,
    pub percent_per_day: Percent,
    pub refused_from_day: Option<NonZeroU32>,
    pub grace_minutes: u32,
}

impl LatePolicy {
    /// The zone of every time that gives no offset: the policy's, or else this machine's.
    pub fn zone(&self) -> TimeZone {
        self.timezone.as_ref().map_or_else(TimeZone::system, |zone| zone.0.clone())
    }

    /// The last second that is on time, without the grace period.
    pub fn due_time(&self) -> Option<Timestamp> {
        self.due.map(|due| due.0.latest(&self.zone()))
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Due(Written);

impl FromStr for Due {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Written::parse(text, None).map(Self).map_err(|error| error.to_string())
    }
}

impl TryFrom<toml::Value> for Due {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        match value {
            toml::Value::String(text) => text.parse(),
            toml::Value::Datetime(time) => time.to_string().parse(),
            other => Err(format!("expected a time such as \"2020-11-26 23:59\", found {other}")),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Zone(TimeZone);

impl FromStr for Zone {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        // Not a POSIX zone such as `UTC+8`, which means eight hours behind.
        let offset = ["UTC", "GMT", ""].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
        let as_offset = || {
            let padded =
                if offset.len() == 2 { offset.replacen('+', "+0", 1).replacen('-', "-0", 1) } else { offset.into() };
            let zone = jiff::fmt::temporal::DateTimeParser::new().parse_time_zone(&padded);
            zone.ok().filter(|_| offset.starts_with(['+', '-']))
        };
        as_offset().or_else(|| TimeZone::get(name).ok()).map(Self).ok_or_else(|| {
            let names: Vec<String> = jiff::tz::db().available().map(|known| known.to_string()).collect();
            let city = |known: &str| known.rsplit('/').next().unwrap_or(known).to_lowercase();
            let cities: Vec<String> = names.iter().map(|known| city(known)).collect();
            let nearest = text::nearest(&city(name), cities.iter().map(String::as_str));
            let example = names.iter().find(|known| Some(city(known).as_str()) == nearest);
            format!(
                "unknown time zone `{name}`; use a name such as {}, or +08:00",
                example.map_or("UTC", String::as_str)
            )
        })
    }
}

impl TryFrom<String> for Zone {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Percent(pub f64);

impl TryFrom<f64> for Percent {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        (0.0..=100.0).contains(&value).then_some(Self(value)).ok_or(format!("expected 0 to 100, found {value}"))
    }
}
