//! The steps from the points that a program earned to the student's final score.

use serde::{Deserialize, Serialize};

use super::points::Points;
use crate::messages::{Message, message};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Mark {
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "step", rename_all = "snake_case")]
pub enum Step {
    Earned {
        points: Points,
    },
    /// A manual item.
    Marked {
        item: String,
        points: Points,
    },
    /// A comment that costs points.
    Deducted {
        points: Points,
        reason: String,
    },
    /// `percent` of the points is taken off.
    Late {
        days: u32,
        percent: f64,
    },
    Refused {
        days: u32,
        from_day: u32,
    },
    /// There is no score until the teacher settles this. The reason is for the teacher.
    Held {
        reason: String,
        until_accepted: bool,
    },
    /// The teacher has seen the flags, and lets the score stand.
    Accepted,
    Set {
        score: Points,
        reason: String,
    },
    Added {
        points: Points,
        reason: String,
    },
}

impl Mark {
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// `None` is ungraded, which is never the same as 0.
    pub fn score(&self) -> Option<Points> {
        let is_accepted = self.steps.contains(&Step::Accepted);
        self.steps.iter().fold(None, |score, step| step.apply(score, is_accepted))
    }

    /// Whether the teacher has made a decision that clears the flags.
    pub fn is_settled(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::Accepted | Step::Set { .. }))
    }

    /// What to tell the student, in the order of the steps.
    pub fn notes(&self) -> impl Iterator<Item = Message> {
        let is_accepted = self.steps.contains(&Step::Accepted);
        let with_scores = self
            .steps
            .iter()
            .scan(None, move |score, step| Some((step, std::mem::replace(score, step.apply(*score, is_accepted)))));
        with_scores.filter_map(|(step, before)| step.note(before))
    }
}

impl Step {
    pub fn is_lateness(&self) -> bool {
        matches!(self, Self::Late { .. } | Self::Refused { .. })
    }

    /// Whether it comes from a row of the adjustments.
    pub fn is_decision(&self) -> bool {
        matches!(self, Self::Accepted | Self::Set { .. } | Self::Added { .. })
    }

    fn apply(&self, score: Option<Points>, is_accepted: bool) -> Option<Points> {
        match self {
            Self::Earned { points: score } | Self::Set { score, .. } => Some(*score),
            Self::Late { percent, .. } => score.map(|score| Points::round(score.value() * (100.0 - percent) / 100.0)),
            Self::Refused { .. } => score.map(|_| Points::ZERO),
            Self::Held { until_accepted, .. } => score.filter(|_| *until_accepted && is_accepted),
            Self::Accepted => score,
            Self::Marked { points, .. } => score.map(|score| score + *points),
            Self::Deducted { points, .. } => score.map(|score| (score - *points).max(Points::ZERO)),
            Self::Added { points, .. } => score.map(|score| (score + *points).max(Points::ZERO)),
        }
    }

    fn note(&self, before: Option<Points>) -> Option<Message> {
        Some(match self {
            Self::Earned { .. } | Self::Marked { .. } | Self::Deducted { .. } => return None,
            Self::Held { .. } | Self::Accepted => return None,
            Self::Late { days, percent } => match before.zip(self.apply(before, false)).filter(|_| *percent > 0.0) {
                Some((before, after)) => message!(
                    "late-with-penalty",
                    days = *days,
                    percent = Points::round(*percent).to_string(),
                    before = before.to_string(),
                    after = after.to_string()
                ),
                None => message!("late-without-penalty", days = *days),
            },
            Self::Refused { days, from_day } => message!("late-refused", days = *days, first = *from_day),
            Self::Set { score, reason } => message!("score-set", score = score.to_string(), reason = reason),
            Self::Added { points, reason } => {
                message!("points-added", points = points.signed(), size = points.value().abs(), reason = reason)
            }
        })
    }
}
