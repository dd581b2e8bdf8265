//! What became of the small changes that `check --mutants` made to a reference.

use std::path::PathBuf;

use serde::Serialize;

use super::lossy_path::lossy_path;

/// `total` is the sum of the caught, those that did not compile, and the survivors.
#[derive(Clone, Debug, Default, Serialize)]
pub struct MutantReport {
    pub total: usize,
    pub caught: usize,
    pub not_compiled: usize,
    pub survivors: Vec<Survivor>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Survivor {
    #[serde(serialize_with = "lossy_path")]
    pub file: PathBuf,
    pub line: usize,
    pub column: usize,
    /// The line, before and after the change.
    pub original: String,
    pub mutated: String,
    /// An input on which it fails, if the search found one.
    pub input: Option<String>,
    /// What the reference prints for that input.
    pub expected: Option<String>,
}

impl Survivor {
    /// Two lines, as in a diff.
    pub fn change(&self) -> String {
        format!("- {}\n+ {}", self.original, self.mutated)
    }
}
