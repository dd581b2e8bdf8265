//! All the teacher's tables for one run.

use std::path::{Path, PathBuf};

use super::adjustments::{self, Adjustment, Change};
use super::assignment::Assignment;
use super::inputs::Inputs;
use super::roster::Roster;
use super::submission_times::Times;
use super::upload::Upload;
use crate::error::{Error, Result};
use crate::lms::{Owners, Sheet, SheetChoice};
use crate::table::Table;

pub struct TeacherTables {
    pub roster: Option<Roster>,
    pub times: Option<Times>,
    pub adjustments: Vec<Adjustment>,
    gradebook: Option<Roster>,
}

impl TeacherTables {
    pub fn read(inputs: &Inputs, assignment: &Assignment, notices: &mut Vec<String>) -> Result<Self> {
        let read =
            |path: &Option<PathBuf>| path.as_ref().map(|path| Roster::read(path, assignment.id_pattern())).transpose();
        let adjustments = (inputs.adjustments.as_ref())
            .map(|path| adjustments::read(&Table::read(path, &adjustments::COLUMNS)?, inputs.date_order, notices));
        let (roster, gradebook) = (read(&inputs.roster)?, read(&inputs.gradebook)?);
        let mut times = read(&inputs.times)?.map(|roster| Times::read(roster, inputs.date_order)).transpose()?;
        // A course site's table may hold the times, whichever flag it came with.
        for given in [&roster, &gradebook].into_iter().flatten() {
            let Some(lms) = given.lms.filter(|_| times.is_none()) else { continue };
            match lms.read_times(&given.people, inputs.date_order) {
                Ok(None) => {}
                Ok(Some(timings)) => {
                    let roster = Roster::read(&given.people.table.path, assignment.id_pattern())?;
                    times = Some(Times { roster, timings });
                }
                Err(error) if inputs.due.or(assignment.late.due).is_some() => return Err(error),
                Err(error) => notices.push(format!("Times and drafts were not read from {error}.")),
            }
        }
        let tables = Self { roster, times, adjustments: adjustments.transpose()?.unwrap_or_default(), gradebook };
        for notice in tables.rosters().iter().filter_map(|roster| roster.people.table.notice.as_ref()) {
            if !notices.contains(notice) {
                notices.push(notice.clone());
            }
        }
        Ok(tables)
    }

    /// Every table that lists people.
    pub fn rosters(&self) -> Vec<&Roster> {
        let times = self.times.as_ref().map(|times| &times.roster);
        [self.roster.as_ref(), self.gradebook.as_ref(), times].into_iter().flatten().collect()
    }

    pub fn replacements(&self) -> impl Iterator<Item = &Path> {
        let changes = self.adjustments.iter().flat_map(|row| &row.changes);
        changes.filter_map(|change| if let Change::Replacement(path) = change { Some(path.as_path()) } else { None })
    }

    /// Refuses a table from another assignment, whose rows the site would silently skip.
    pub fn check_they_are_for(&self, uploads: &[Upload]) -> Result<()> {
        for roster in self.rosters() {
            let Some(facts) = roster.lms.map(|lms| lms.facts()).filter(|facts| facts.numbers_each_assignment) else {
                continue;
            };
            let owners = uploads.iter().filter_map(|upload| upload.owner.as_ref());
            let mut owners = owners.filter(|owner| owner.site == facts.site && owner.number.is_some()).peekable();
            if owners.peek().is_some() && owners.all(|owner| matches!(roster.owners(Some(owner)), Owners::Unknown)) {
                let message = "none of its participants is in the download; get the worksheet from the same assignment";
                return Err(Error::invalid(&roster.people.table.path, message));
            }
        }
        Ok(())
    }

    /// The table to fill in: `--gradebook`, or else any table from a course site.
    pub fn sheet(&self, choice: &SheetChoice, notices: &mut Vec<String>) -> Result<Option<(&Roster, Sheet)>> {
        let roster = self.gradebook.as_ref().or_else(|| self.rosters().into_iter().find(|roster| roster.lms.is_some()));
        let has_choice = roster.and_then(|roster| roster.lms).is_some_and(|lms| lms.facts().lists_assignments);
        if choice.wanted.is_some() && !has_choice {
            notices.push("--assignment has no effect, because no gradebook with several assignments was given.".into());
        }
        let Some(roster) = roster else { return Ok(None) };
        let Some(lms) = roster.lms else {
            let sites: Vec<_> = crate::lms::ALL.iter().map(|lms| lms.facts().site.to_string()).collect();
            let message =
                format!("this is not a sheet from a course site ({}); give one as it was downloaded", sites.join(", "));
            return Err(Error::invalid(&roster.people.table.path, message));
        };
        match lms.sheet(&roster.people, choice) {
            Ok(sheet) => Ok(Some((roster, sheet))),
            Err(Error::Invalid { message, .. }) if self.gradebook.is_none() && choice.wanted.is_none() => {
                notices.push(format!("{} was not filled in: {message}.", roster.file_name()));
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }
}
