//! What the results folder held before this run.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::documents::{RESULTS, for_each_submission};
use crate::model::{Points, Results, Verdict};

/// The final score of each id.
pub type Scores = BTreeMap<String, Option<Points>>;

pub fn scores_in(results: &Results) -> Scores {
    results.submissions.iter().map(|result| (result.id.clone(), result.score)).collect()
}

pub struct Previous {
    pub scores: Scores,
    pub anyone_late: bool,
    pub absent: Vec<String>,
}

impl Previous {
    /// Reads on another thread while the class is graded, and returns what waits for that.
    pub fn start_reading(folder: &Path) -> impl FnOnce() -> Option<Self> + use<> {
        let path = folder.join(RESULTS);
        let copy = path.clone();
        let reader = std::thread::Builder::new().spawn(move || Self::read(&copy)).ok();
        move || reader.and_then(|reader| reader.join().ok()).unwrap_or_else(|| Self::read(&path))
    }

    /// `None` on a first run, and when the last results cannot be read: they are about to be replaced.
    pub fn read(path: &Path) -> Option<Self> {
        #[derive(Deserialize)]
        struct Row {
            id: String,
            score: Option<Points>,
            late_days: Option<u32>,
            verdict: Option<Verdict>,
        }
        let rows: Vec<Row> = rows(path)?;
        Some(Self {
            anyone_late: rows.iter().any(|row| row.late_days > Some(0)),
            absent: rows.iter().filter(|row| row.verdict == Some(Verdict::Missing)).map(|row| row.id.clone()).collect(),
            scores: rows.into_iter().map(|row| (row.id, row.score)).collect(),
        })
    }
}

/// The size of the input of each case that was run.
pub fn case_sizes(path: &Path) -> BTreeMap<String, u64> {
    #[derive(Deserialize)]
    struct Row {
        cases: Vec<Case>,
    }
    #[derive(Deserialize)]
    struct Case {
        name: String,
        input_bytes: u64,
    }
    let mut cases: Vec<Case> = rows::<Row>(path).into_iter().flatten().flat_map(|row| row.cases).collect();
    // A skipped case has no size, so the largest must come last.
    cases.sort_by_key(|case| case.input_bytes);
    cases.into_iter().map(|case| (case.name, case.input_bytes)).collect()
}

fn rows<Row: for<'a> Deserialize<'a>>(path: &Path) -> Option<Vec<Row>> {
    let mut rows = Vec::new();
    for_each_submission(path, |row| rows.push(row))?;
    Some(rows)
}
