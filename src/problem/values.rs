//! Values in problem.toml that are checked as they are read, so that an error carries its line.

use std::collections::BTreeSet;
use std::time::Duration;

use globset::{Glob, GlobSet};
use serde::Deserialize;

use crate::process::MIB;

macro_rules! checked_number {
    ($name:ident($inner:ty), $range:expr, $expected:literal, $convert:expr) => {
        #[derive(Clone, Copy, Debug, Deserialize)]
        #[serde(try_from = "f64")]
        pub struct $name(pub $inner);

        impl TryFrom<f64> for $name {
            type Error = String;

            fn try_from(value: f64) -> Result<Self, String> {
                if $range.contains(&value) {
                    Ok(Self($convert(value)))
                } else {
                    Err(format!("expected {}, found {value}", $expected))
                }
            }
        }
    };
}

checked_number!(Seconds(Duration), 0.001..=3600.0, "seconds, from 0.001 to 3600", Duration::from_secs_f64);
checked_number!(Mebibytes(u64), 0.001..=1_048_576.0, "MiB, from 0.001 to 1048576", |mib| (mib * MIB as f64) as u64);
checked_number!(Fraction(f64), 0.0..=1.0, "a fraction from 0 to 1, such as 0.5", |value| value);
checked_number!(Factor(f64), 1.0..=1000.0, "a factor from 1 to 1000", |value| value);
checked_number!(Amount(f64), 0.0..=1e9, "a number from 0 to 1000000000", |value| value);

/// Patterns on case names, such as `early-stop/open-*`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Patterns {
    pub written: Vec<String>,
    set: GlobSet,
}

impl Patterns {
    pub fn matches(&self, name: &str) -> bool {
        self.set.is_match(name)
    }

    /// The patterns that fit none of these names.
    pub fn unmatched(&self, names: &[&str]) -> Vec<&String> {
        let used: BTreeSet<usize> = names.iter().flat_map(|name| self.set.matches(name)).collect();
        self.written.iter().enumerate().filter(|(index, _)| !used.contains(index)).map(|(_, it)| it).collect()
    }
}

impl TryFrom<Vec<String>> for Patterns {
    type Error = globset::Error;

    fn try_from(written: Vec<String>) -> Result<Self, Self::Error> {
        let globs = written.iter().map(|pattern| Glob::new(pattern)).collect::<Result<Vec<_>, _>>()?;
        Ok(Self { set: GlobSet::new(globs)?, written })
    }
}

/// A word for a command line, which may be written as a number.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Argument(pub String);

impl TryFrom<toml::Value> for Argument {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        match value {
            toml::Value::String(word) => Ok(Self(word)),
            toml::Value::Integer(number) => Ok(Self(number.to_string())),
            other => Err(format!("expected a string or a whole number, found {other}")),
        }
    }
}
