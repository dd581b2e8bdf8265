//! A results folder as it stands: its stored results, with whatever the teacher has entered since.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::adjustments::{self, hash_of_rows_for_grading};
use super::documents::{read_json, read_results};
use super::entries;
use super::hand_edits::{CHECKSUMS, Checksums};
use super::outcome_pool::OutcomePool;
use super::own_tables::OwnTable;
use super::previous_run::{Scores, scores_in};
use super::results_folder::{ResultsFolder, read_sources};
use super::run_record::RunRecord;
use crate::error::{Error, Result};
use crate::lms::{PastScores, SiteReturn};
use crate::model::Results;
use crate::table::Table;
use crate::text::date::Order;

/// What the files for a course site are made from.
pub const SITE: &str = "site.json";

pub struct GradedClass {
    pub folder: PathBuf,
    pub results: Results,
    pub site_return: SiteReturn,
    /// `None` for a folder from a release that kept no record. Its marks cannot be worked out again.
    pub record: Option<RunRecord>,
    /// The adjustments have rows that only `regrade` can carry out.
    pub needs_regrade: bool,
    past_scores: PastScores,
}

impl GradedClass {
    /// Reads the results as they are stored.
    pub fn open(folder: &Path) -> Result<Self> {
        if ResultsFolder::holds_a_shard(folder) {
            return Err(Error::invalid(folder, "it holds only one shard; join the shards with `dauber merge` first"));
        }
        let results = read_results(folder, &OutcomePool::default())?;
        let site = folder.join(SITE);
        let site_return =
            if site.exists() { read_json::<StoredSite>(&site)?.site_return } else { SiteReturn::default() };
        let past_scores = read_json::<Checksums>(&folder.join(CHECKSUMS)).unwrap_or_default().past_scores;
        let record = RunRecord::latest(folder)?.filter(|record| !record.arguments.0.is_empty());
        Ok(Self { folder: folder.to_owned(), results, site_return, record, needs_regrade: false, past_scores })
    }

    /// Where a table is, or would be. It is an error when the run named one that is no longer there.
    pub fn path_of(&self, table: OwnTable) -> Result<PathBuf> {
        let named = self.record.as_ref().and_then(|record| record.arguments.get("--adjustments"));
        match named.filter(|_| table == OwnTable::Adjustments) {
            Some(named) => named.path(&self.folder).ok_or_else(|| {
                let name = named.value.as_deref().unwrap_or_default();
                Error::invalid(
                    &self.folder,
                    format!("its run used --adjustments {name}, which is not there now; put it back"),
                )
            }),
            None => Ok(table.find(None, &self.folder, &mut Vec::new()).unwrap_or(self.folder.join(table.file_name()))),
        }
    }

    /// One for each of [`OwnTable::ALL`].
    pub fn read_tables(&self) -> Result<[Option<Table>; 3]> {
        let read =
            |table| entries::read_table(table, Some(self.path_of(table)?.as_path()).filter(|path| path.exists()));
        let [adjustments, manual, comments] = OwnTable::ALL.map(read);
        Ok([adjustments?, manual?, comments?])
    }

    /// Works the marks out from these tables, and returns the positions of the students for whom anything changed.
    /// On an error nothing is changed.
    pub fn apply(&mut self, [adjustments, manual, comments]: &[Option<Table>; 3]) -> Result<Vec<usize>> {
        let Some(record) = &self.record else { return Ok(Vec::new()) };
        let order = record.arguments.get("--date-order").and_then(|order| order.value.as_deref());
        let order = order.map(|order| if order == "dmy" { Order::DayFirst } else { Order::MonthFirst });
        let rows = adjustments.as_ref().map(|table| adjustments::read(table, order, &mut Vec::new())).transpose()?;
        let rows = rows.unwrap_or_default();
        let before: Vec<_> = self.results.submissions.iter().map(|result| result.hand_in.clone()).collect();
        let (scores, stale_notices) = (self.scores(), self.site_return.notices(&self.results, &self.past_scores));
        let (tables, code_of) = ([manual.as_ref(), comments.as_ref()], |id: &str| read_sources(&self.folder, id));
        entries::apply(&mut self.results, Some(&rows), tables, code_of, &mut Vec::new())?;

        self.needs_regrade = hash_of_rows_for_grading(&rows) != record.rows_for_grading;
        for (id, score) in scores.into_iter().filter(|_| self.site_return.sheet.is_some()) {
            self.past_scores.entry(id).or_default().extend(score);
        }
        self.site_return.raise_flags(&mut self.results, &self.past_scores);
        self.results.notices.retain(|notice| !stale_notices.contains(notice));
        self.results.notices.extend(self.site_return.notices(&self.results, &self.past_scores));
        Ok((0..before.len()).filter(|&student| before[student] != self.results.submissions[student].hand_in).collect())
    }

    pub fn scores(&self) -> Scores {
        scores_in(&self.results)
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredSite<Site = SiteReturn> {
    pub format_version: u32,
    pub site_return: Site,
}
