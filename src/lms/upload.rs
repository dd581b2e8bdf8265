//! What a course site says about an upload in its download.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::date::Written;

/// The default is for shard records that name no site.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    #[default]
    Moodle,
    Canvas,
    Blackboard,
    Brightspace,
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Owner {
    pub site: Site,
    /// The name and the number, which together are unique.
    pub label: String,
    pub name: String,
    /// The site's number for a student or a team. It is not a student ID.
    pub number: Option<u64>,
    pub login: Option<String>,
    pub marked_late: bool,
    /// When this attempt was made, on a site whose download holds every attempt.
    pub attempt: Option<Attempt>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    /// As the download spells it.
    pub stamp: String,
    /// `None` when that cannot be read.
    pub time: Option<Written>,
}

pub struct UploadName {
    pub owner: Owner,
    /// The name that the student gave the file.
    pub file: String,
}

/// What one path in a download is.
pub enum Listed {
    /// The site did not name it.
    Foreign,
    /// The site's own page about the download.
    Index,
    Work(UploadName),
    /// The site's record of an attempt, with the files that it lists and the download lacks.
    Receipt(Owner, Vec<String>),
}

/// The people in a site's table to whom an upload belongs, by their index.
pub enum Owners {
    Unknown,
    Person(usize),
    Team(Vec<usize>),
    /// One member of a group. The site does not say who the others are.
    GroupMember(usize),
}

impl Owners {
    pub fn people(self) -> Vec<usize> {
        match self {
            Self::Unknown => Vec::new(),
            Self::Person(person) | Self::GroupMember(person) => vec![person],
            Self::Team(members) => members,
        }
    }
}
