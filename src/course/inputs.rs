//! What the teacher gave for one run.

use std::path::{Path, PathBuf};

use super::late_policy::{Due, Zone};
use crate::text::date::Order;

pub struct Inputs {
    pub download: PathBuf,
    pub roster: Option<PathBuf>,
    pub times: Option<PathBuf>,
    pub adjustments: Option<PathBuf>,
    pub manual: Option<PathBuf>,
    pub comments: Option<PathBuf>,
    pub gradebook: Option<PathBuf>,
    /// The assignment to fill in, in a gradebook that has several.
    pub assignment: Option<String>,
    pub due: Option<Due>,
    pub timezone: Option<Zone>,
    /// The zone of the machine that first made this run, for times that have no other.
    pub earlier_zone: Option<Zone>,
    pub date_order: Option<Order>,
    pub times_from_files: bool,
}

impl Inputs {
    pub fn tables(&self) -> impl Iterator<Item = &Path> {
        [&self.roster, &self.times, &self.adjustments, &self.manual, &self.comments, &self.gradebook]
            .into_iter()
            .filter_map(Option::as_deref)
    }
}
