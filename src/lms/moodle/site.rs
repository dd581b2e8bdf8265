//! Moodle as a course site.

use std::io::{self, Write};

use super::{columns, comment, names, status, worksheet};
use crate::error::Result;
use crate::lms::interface::{Facts, Lms, OutputFile};
use crate::lms::sheet::{FilledRow, Sheet, SheetChoice};
use crate::lms::upload::{Owner, Owners, Site, UploadName};
use crate::model::Points;
use crate::table::IdPattern;
use crate::table::{People, Person, Table, Timing};
use crate::text::date::Order;

/// Importing feedback files makes each grade newer than the worksheet, and Moodle then skips the row silently.
const UPLOAD_ADVICE: &str = "In Moodle, upload the worksheet first and the feedback zip second. For the worksheet, tick \
    \"Allow updating records that have been modified more recently in Moodle than in the spreadsheet\", \
    or Moodle may skip rows without saying so.";

pub struct Moodle;

impl Lms for Moodle {
    fn facts(&self) -> &'static Facts {
        &Facts {
            site: Site::Moodle,
            headers: &[columns::IDENTIFIER],
            numbers_each_assignment: true,
            lists_assignments: false,
            takes_extra_credit: false,
            is_known_second_hand: false,
            sheet: OutputFile { name: "moodle-worksheet.csv", purpose: "for Moodle's \"Upload grading worksheet\"" },
            feedback_zip: Some(OutputFile {
                name: "moodle-feedback.zip",
                purpose: "for Moodle's \"Upload multiple feedback files\"",
            }),
            upload_advice: Some(UPLOAD_ADVICE),
        }
    }

    fn read_name(&self, path: &str) -> Option<UploadName> {
        names::read(path)
    }

    fn read_people(&self, table: &Table, pattern: Option<&IdPattern>) -> Result<Option<Vec<Person>>> {
        columns::find(table)?.map(|columns| worksheet::people(table, &columns, pattern)).transpose()
    }

    fn owners(&self, people: &People, owner: &Owner) -> Owners {
        names::owners(people, owner, columns::participant_word(&people.table))
    }

    fn read_times(&self, people: &People, order: Option<Order>) -> Result<Option<Vec<Timing>>> {
        let columns = columns::find(&people.table)?.filter(|columns| columns.submitted.is_some());
        columns.map(|columns| status::timings(&people.table, &columns, order)).transpose()
    }

    fn sheet(&self, people: &People, _: &SheetChoice) -> Result<Sheet> {
        worksheet::sheet(people, &columns::find(&people.table)?.unwrap_or_default())
    }

    fn uploaded_score(&self, sheet: &Sheet, cells: &[String]) -> Option<(Points, Points)> {
        comment::uploaded_score(cells.get(sheet.comment_column?)?)
    }

    fn write_sheet(&self, sheet: &Sheet, rows: &[FilledRow], out: &mut dyn Write) -> io::Result<()> {
        worksheet::write(sheet, rows, out)
    }

    fn feedback_folder(&self, owner: Option<&Owner>, person: Option<&Person>, name: &str) -> Option<String> {
        names::feedback_folder(owner, person, name)
    }
}
