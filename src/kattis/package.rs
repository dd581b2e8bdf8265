//! What a package holds beyond its problem: its own submissions, and the tests of its validators.

use std::time::Duration;

use super::constants::Constants;
use super::labels::Labelled;
use super::timing::Timing;
use crate::model::CaseResult;
use crate::problem::Case;
use crate::problem::score_tree::{ScoreGroup, Tally};

#[derive(Clone, Debug)]
pub struct Package {
    pub(super) is_scoring: bool,
    /// Labels speak of these scores, even where problem.toml gives out other points.
    pub(super) scores: ScoreGroup,
    pub(super) timing: Timing,
    /// No file states a time limit, so the labelled submissions must be timed.
    pub(super) derives_time_limit: bool,
    /// From problem.toml. It holds whatever time limit is derived.
    pub(super) wall_limit: Option<Duration>,
    /// A too-slow submission that misses the time limit by less than the margin is a fault, not just a note.
    pub(super) demands_margin: bool,
    /// Cases that test the validators, from invalid_input/, invalid_output/ and valid_output/.
    pub(super) validation_cases: Vec<Case>,
    pub(super) labelled: Vec<Labelled>,
    pub(super) constants: Constants,
    /// For `check`: what was passed over.
    pub notes: Vec<String>,
}

impl Package {
    /// Cases that have no result are left out.
    pub(super) fn tally(&self, results: &[CaseResult]) -> Tally {
        let by_name: std::collections::HashMap<_, _> = results.iter().map(|it| (it.name.as_str(), it)).collect();
        self.scores.tally(|name| by_name.get(name).map(|result| (result.verdict, result.checker_score)))
    }
}
