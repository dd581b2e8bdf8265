//! What the course knows about a submission, beyond how its program behaved.

use serde::{Deserialize, Serialize};

use super::mark::Mark;

/// Its fields appear in JSON beside those of the submission.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HandIn {
    /// The student's name, from the roster or the download.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The hand-in's name in the download.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upload: Option<String>,
    /// When it was handed in, with its offset from UTC; or the day alone, when no more is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submitted: Option<String>,
    /// Another upload has this ID, so it is not yet known whose work this is.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub disputed: bool,
    /// The judge is in doubt about its score, so there is no final one until the teacher accepts it or sets another.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub provisional: bool,
    #[serde(rename = "steps", skip_serializing_if = "Mark::is_empty")]
    pub mark: Mark,
    /// For the teacher: each thing to look at, with its reason.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attention: Vec<String>,
    /// For the student too: each step from the raw score to the final one, and how the files were read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}
