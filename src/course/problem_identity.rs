//! Tells a problem from another of the same name, though its cases may have been edited or its folder moved.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{self, Path};

use serde::{Deserialize, Serialize};

use super::assignment::Assignment;
use crate::digest::Digest;
use crate::model::Results;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ProblemIdentity {
    /// A hash of each case's input and answer. Empty when only results were there to go by.
    cases: BTreeSet<String>,
    /// Hashes of the problem's path: in full, and as seen from the results folder.
    places: BTreeSet<String>,
    /// The size of each case's input, by the case's name. It is all that results.json knows of a case.
    #[serde(skip)]
    sizes: BTreeMap<String, u64>,
}

#[derive(PartialEq)]
pub enum Likeness {
    Same,
    Unsure,
    Different,
}

impl ProblemIdentity {
    pub fn of(assignment: &Assignment, out: &Path) -> Self {
        let mut identity = Self::default();
        for case in assignment.problems().flat_map(|problem| &problem.cases) {
            // The judge reports a case that cannot be read.
            let (input, answer) = (case.read_input().unwrap_or_default(), case.read_answer().unwrap_or_default());
            identity.sizes.insert(case.name.clone(), input.len() as u64);
            identity.cases.insert(Digest::default().with(input).with(answer).finish());
        }
        let full = |path: &Path| path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_default();
        let (folder, out) = (full(&assignment.folder), full(out));
        let from_out = out.ancestors().find_map(|above| folder.strip_prefix(above).ok()).unwrap_or(&folder);
        identity.places = [&folder, from_out].map(|path| Digest::of(path.as_os_str().as_encoded_bytes())).into();
        identity
    }

    pub fn with_sizes(self, sizes: BTreeMap<String, u64>) -> Self {
        Self { sizes, ..self }
    }

    pub fn with_sizes_in(self, results: &Results) -> Self {
        let cases = results.submissions.iter().flat_map(|result| &result.cases).filter(|case| case.input_bytes > 0);
        self.with_sizes(cases.map(|case| (case.name.clone(), case.input_bytes)).collect())
    }

    pub fn knows_content(&self) -> bool {
        !self.cases.is_empty()
    }

    pub fn compare(&self, other: &Self) -> Likeness {
        if self.knows_content() && other.knows_content() {
            let is_same = !self.places.is_disjoint(&other.places) || mostly_shared(&self.cases, &other.cases);
            return if is_same { Likeness::Same } else { Likeness::Different };
        }
        let (ours, theirs) = (&self.sizes, &other.sizes);
        if mostly_shared(&ours.iter().collect(), &theirs.iter().collect()) {
            Likeness::Same
        } else if mostly_shared(&ours.keys().collect(), &theirs.keys().collect()) {
            Likeness::Unsure
        } else {
            Likeness::Different
        }
    }
}

/// Whether at least half of the smaller set is in the other.
fn mostly_shared<T: Ord>(one: &BTreeSet<T>, other: &BTreeSet<T>) -> bool {
    2 * one.intersection(other).count() >= one.len().min(other.len())
}
