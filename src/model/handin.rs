//! What the course knows about a submission, beyond how its program behaved.

use serde::{Deserialize, Serialize};

use super::flag::{Flag, FlagKind};
use super::manual::{Comment, ManualMark};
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
    /// This student's own due time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub due: Option<String>,
    /// The IDs of a team's members.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<String>,
    /// A hash of the files, which shows whether they changed between two runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files_hash: Option<String>,
    /// Another upload has this ID, so it is not yet known whose work this is.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub disputed: bool,
    /// The judge is in doubt about its score, so there is no final one until the teacher accepts it or sets another.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub provisional: bool,
    #[serde(rename = "steps", skip_serializing_if = "Mark::is_empty")]
    pub mark: Mark,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub manual: Vec<ManualMark>,
    /// The teacher's words on the whole of the work.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<Comment>,
    /// Every flag that was raised. A settled one stays, so that the decision can be taken back.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<Flag>,
    /// For the teacher: the messages of the flags that are not settled.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attention: Vec<String>,
    /// For the student too: each step from the raw score to the final one, and how the files were read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl HandIn {
    pub fn raise(&mut self, flags: impl IntoIterator<Item = Flag>) {
        for flag in flags {
            self.attention.push(flag.message.clone());
            self.flags.push(flag);
        }
    }

    pub fn raise_doubts(&mut self, doubts: impl IntoIterator<Item = impl ToString>) {
        self.raise(doubts.into_iter().map(Flag::doubt));
    }

    /// Results from an early release have only the sentences.
    fn open_flags(&self) -> impl Iterator<Item = Flag> {
        let flag_of = |message: &String| self.flags.iter().find(|flag| flag.message == *message).cloned();
        self.attention.iter().map(move |message| flag_of(message).unwrap_or_else(|| Flag::doubt(message)))
    }

    pub fn is_unmarked(&self) -> bool {
        self.open_flags().any(|flag| flag.kind == FlagKind::Unmarked)
    }

    pub fn has_unsure_owner(&self) -> bool {
        self.reasons_for_attention().iter().any(|flag| flag.kind.is_about_owner())
    }

    /// The open flags, apart from the one that only asks for marks.
    pub fn reasons_for_attention(&self) -> Vec<Flag> {
        self.open_flags().filter(|flag| flag.kind != FlagKind::Unmarked).collect()
    }
}
