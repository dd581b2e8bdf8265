//! All the teacher's tables for one run.

use std::path::{Path, PathBuf};

use super::Inputs;
use super::adjustments::{self, Adjustment, Change};
use super::download::Upload;
use super::lms::Account;
use super::register::{Register, SUBMITTED, Site};
use super::sheet::Sheet;
use super::times::Times;
use crate::error::{Error, Result};
use crate::problem::Problem;

pub struct Tables {
    pub roster: Option<Register>,
    pub times: Option<Times>,
    pub adjustments: Vec<Adjustment>,
    gradebook: Option<Register>,
}

impl Tables {
    pub fn read(inputs: &Inputs, problem: &Problem, notices: &mut Vec<String>) -> Result<Self> {
        let read = |path: &Option<PathBuf>| {
            path.as_ref().map(|path| Register::read(path, problem.submissions.id_pattern.as_ref())).transpose()
        };
        let adjustments = inputs.adjustments.as_ref().map(|path| adjustments::read(path, inputs.date_order, notices));
        let (roster, gradebook) = (read(&inputs.roster)?, read(&inputs.gradebook)?);
        // A Moodle worksheet holds the times, whichever flag it came with.
        let worksheet = [&roster, &gradebook]
            .into_iter()
            .flatten()
            .find(|register| register.site == Some(Site::Moodle) && register.table.column(SUBMITTED).is_some());
        let is_due = inputs.due.or(problem.late.due).is_some();
        let times = inputs.times.clone().or(worksheet.filter(|_| is_due).map(|register| register.table.path.clone()));
        let tables = Self {
            roster,
            times: read(&times)?.map(|register| Times::new(register, inputs.date_order)).transpose()?,
            adjustments: adjustments.transpose()?.unwrap_or_default(),
            gradebook,
        };
        for notice in tables.registers().iter().filter_map(|register| register.table.notice.as_ref()) {
            if !notices.contains(notice) {
                notices.push(notice.clone());
            }
        }
        Ok(tables)
    }

    pub fn registers(&self) -> Vec<&Register> {
        let times = self.times.as_ref().map(|times| &times.register);
        [self.roster.as_ref(), self.gradebook.as_ref(), times].into_iter().flatten().collect()
    }

    pub fn replacements(&self) -> impl Iterator<Item = &Path> {
        let changes = self.adjustments.iter().flat_map(|row| &row.changes);
        changes.filter_map(|change| if let Change::Replacement(path) = change { Some(path.as_path()) } else { None })
    }

    /// Moodle numbers the participants of each assignment anew, and silently skips the rows of another.
    pub fn check_they_are_for(&self, uploads: &[Upload]) -> Result<()> {
        let owners = uploads.iter().filter_map(|upload| upload.owner.as_ref());
        let owners: Vec<_> = owners.filter(|owner| matches!(owner.account, Some(Account::Moodle(_)))).collect();
        let is_foreign = |register: &&Register| {
            register.site == Some(Site::Moodle) && owners.iter().all(|owner| register.owners(Some(owner)).is_empty())
        };
        match self.registers().into_iter().find(is_foreign).filter(|_| !owners.is_empty()) {
            Some(register) => Err(Error::invalid(
                &register.table.path,
                "none of its participants is in the download; get the worksheet from the same assignment",
            )),
            None => Ok(()),
        }
    }

    /// The table to fill in: `--gradebook`, or else any table from a course site.
    pub fn sheet(
        &self,
        inputs: &Inputs,
        problem: &Problem,
        notices: &mut Vec<String>,
    ) -> Result<Option<(&Register, Sheet)>> {
        let from_site = || self.registers().into_iter().find(|register| register.site.is_some());
        let Some(register) = self.gradebook.as_ref().or_else(from_site) else { return Ok(None) };
        match Sheet::new(register, inputs.assignment.as_deref(), problem) {
            Ok(sheet) => Ok(Some((register, sheet))),
            Err(Error::Invalid { message, .. }) if self.gradebook.is_none() && inputs.assignment.is_none() => {
                notices.push(format!("{} was not filled in: {message}.", register.table.name()));
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }
}
