//! Scores, held in hundredths so that every output spells them alike.

use std::{fmt, iter, ops};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Points(i64);

impl Points {
    pub const ZERO: Self = Self(0);

    /// Rounds to the nearest hundredth, halves away from zero.
    pub fn round(value: f64) -> Self {
        // The first rounding removes binary noise, which would send 1.005 down.
        Self(((value * 1e8).round() / 1e6).round() as i64)
    }

    pub fn value(self) -> f64 {
        self.0 as f64 / 100.0
    }

    /// The same share of another maximum. Less than full marks never rounds up to full marks.
    pub fn rescaled(self, from: Self, to: Self) -> Self {
        if from == to || from == Self::ZERO {
            return self;
        }
        let scaled = Self::round(self.value() * to.value() / from.value());
        if self < from { scaled.min(Self((to.0 - 1).max(0))) } else { scaled }
    }

    /// "+5", "-2.5".
    pub fn signed(self) -> String {
        format!("{}{self}", if self < Self::ZERO { "" } else { "+" })
    }
}

impl ops::Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl ops::Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl iter::Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::ZERO, ops::Add::add)
    }
}

/// "64", "87.25", "87.5".
impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.value().to_string())
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 % 100 == 0 { serializer.serialize_i64(self.0 / 100) } else { serializer.serialize_f64(self.value()) }
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        f64::deserialize(deserializer).map(Self::round)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_and_json_agree() {
        for (value, spelled) in [(64.0, "64"), (87.25, "87.25"), (100.0 / 3.0, "33.33"), (1.005, "1.01"), (-0.001, "0")]
        {
            let points = Points::round(value);
            assert_eq!(points.to_string(), spelled);
            assert_eq!(serde_json::to_string(&points).unwrap(), spelled);
        }
    }
}
