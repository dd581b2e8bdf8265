//! All that differs between course sites.

use std::io::{self, Write};

use super::sheet::{FilledRow, Sheet, SheetChoice};
use super::upload::{Listed, Owner, Owners, Site, UploadName};
use crate::error::Result;
use crate::model::Points;
use crate::table::IdPattern;
use crate::table::{Headers, People, Person, Table, Timing};
use crate::text::date::Order;

/// A file in the results folder, and what the summary says about it.
#[derive(Clone, Copy)]
pub struct OutputFile {
    pub name: &'static str,
    pub purpose: &'static str,
}

pub struct Facts {
    pub site: Site,
    /// Headers that help to find the top of the site's table.
    pub headers: &'static [Headers],
    /// The site numbers the students of each assignment anew, and silently skips the rows of another.
    pub numbers_each_assignment: bool,
    /// The site's table has a column for each assignment.
    pub lists_assignments: bool,
    pub takes_extra_credit: bool,
    /// We know its formats only from what others have written about them.
    pub is_known_second_hand: bool,
    pub sheet: OutputFile,
    pub feedback_zip: Option<OutputFile>,
    /// What a teacher must know to upload the sheet.
    pub upload_advice: Option<&'static str>,
}

pub trait Lms: Sync {
    fn facts(&self) -> &'static Facts;

    /// The owner and the file's own name, if the site named this path in a download.
    fn read_name(&self, path: &str) -> Option<UploadName>;

    /// Whether names that have the site's shape really are the site's.
    fn is_download(&self, _paths: &[&str], _pattern: Option<&IdPattern>) -> bool {
        true
    }

    /// One for each path. `read` gives the text of the file at an index.
    fn read_download(&self, paths: &[&str], _read: &dyn Fn(usize) -> Option<String>) -> Vec<Listed> {
        paths.iter().map(|path| self.read_name(path).map_or(Listed::Foreign, Listed::Work)).collect()
    }

    /// `None` when the table is not from this site.
    fn read_people(&self, table: &Table, pattern: Option<&IdPattern>) -> Result<Option<Vec<Person>>>;

    fn owners(&self, people: &People, owner: &Owner) -> Owners;

    /// One for each person, or `None` when the site's table holds no times.
    fn read_times(&self, _people: &People, _order: Option<Order>) -> Result<Option<Vec<Timing>>> {
        Ok(None)
    }

    /// The table as a sheet to fill in.
    fn sheet(&self, people: &People, choice: &SheetChoice) -> Result<Sheet>;

    /// The score and the maximum that an earlier upload of ours left in this row.
    fn uploaded_score(&self, _sheet: &Sheet, _cells: &[String]) -> Option<(Points, Points)> {
        None
    }

    fn write_sheet(&self, sheet: &Sheet, rows: &[FilledRow], out: &mut dyn Write) -> io::Result<()>;

    /// The folder in the feedback zip for an upload from this site, or else for a person in its table.
    fn feedback_folder(&self, _owner: Option<&Owner>, _person: Option<&Person>, _name: &str) -> Option<String> {
        None
    }
}
