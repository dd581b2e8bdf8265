//! What one student handed in.

use crate::lms::Owner;
use crate::model::Flag;
use crate::submission::Entry;

#[derive(Clone, Default)]
pub struct Upload {
    /// Its name in the download: a file, a folder, or a course site's name and number.
    pub label: String,
    /// The last resort for an ID.
    pub stem: String,
    pub owner: Option<Owner>,
    /// Named as the student named them.
    pub entries: Vec<Entry>,
    /// What did not fit the download's layout.
    pub flags: Vec<Flag>,
    pub notes: Vec<String>,
}
