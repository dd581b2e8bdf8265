//! What a person adds to a result: points and comments.

use serde::{Deserialize, Serialize};

use super::points::Points;
use crate::messages::{Message, message};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ManualMark {
    pub name: String,
    /// `None` until it is given.
    pub score: Option<Points>,
    pub max_score: Points,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comment {
    pub text: String,
    /// The points that it takes off. It does so once, however many lines it stands on.
    pub deduction: Points,
    /// Named as in `sources/`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The text of that line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

impl Comment {
    /// Its text, with what it costs.
    pub fn worded(&self) -> Message {
        message!("comment-with-cost", text = &self.text, points = self.deduction.value())
    }

    pub fn says_the_same_as(&self, other: &Self) -> bool {
        self.text == other.text && self.deduction == other.deduction
    }

    pub fn cost_of(comments: &[Self]) -> Points {
        Self::distinct(comments).map(|comment| comment.deduction).sum()
    }

    /// Each distinct comment once, in order.
    pub fn distinct(comments: &[Self]) -> impl Iterator<Item = &Self> {
        let is_first =
            |&(index, comment): &(usize, &Self)| !comments[..index].iter().any(|it| it.says_the_same_as(comment));
        comments.iter().enumerate().filter(is_first).map(|(_, comment)| comment)
    }
}
