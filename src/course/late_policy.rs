//! The `[late]` table of course.toml, assignment.toml and problem.toml.

use std::num::NonZeroU32;
use std::str::FromStr;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Deserialize;

use crate::text::{self, date::Written};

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
