//! Something about a hand-in that the teacher should look at.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flag {
    pub kind: FlagKind,
    pub message: String,
    /// The problem of an assignment that it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
    /// The likely answers, best first: files for `which_program`, and IDs for `identity`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<String>,
}

/// The kind decides whether the flag holds the score back, and what settles it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FlagKind {
    /// The upload may be another student's.
    Identity,
    /// Another upload has the same ID.
    SameId,
    /// A student with no upload may have handed in after all.
    Absence,
    NothingToRun,
    WhichProgram,
    /// The course does not allow its language.
    Language,
    Provisional,
    JudgeError,
    /// The late penalty is not known.
    Time,
    /// About the grade that the course site holds.
    Site,
    /// The manual points have not been given.
    Unmarked,
    /// Anything else. The score stands.
    #[serde(other)]
    Doubt,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Hold {
    None,
    UntilAccepted,
    /// Accepting is no answer: something has to be supplied.
    UntilFixed,
}

impl FlagKind {
    pub fn is_about_owner(self) -> bool {
        matches!(self, Self::Identity | Self::SameId)
    }

    pub fn hold(self) -> Hold {
        match self {
            Self::Identity | Self::NothingToRun | Self::WhichProgram => Hold::None,
            Self::Language | Self::Site | Self::Doubt => Hold::None,
            Self::Absence | Self::Provisional => Hold::UntilAccepted,
            Self::SameId | Self::JudgeError | Self::Time | Self::Unmarked => Hold::UntilFixed,
        }
    }
}

impl Flag {
    pub fn new(kind: FlagKind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string(), problem: None, choices: Vec::new() }
    }

    pub fn doubt(message: impl ToString) -> Self {
        Self::new(FlagKind::Doubt, message)
    }

    pub fn offering(self, choices: impl IntoIterator<Item = String>) -> Self {
        Self { choices: choices.into_iter().collect(), ..self }
    }
}
