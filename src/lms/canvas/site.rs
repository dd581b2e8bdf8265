//! Canvas as a course site.

use std::io::{self, Write};

use super::{gradebook, names};
use crate::error::Result;
use crate::lms::interface::{Facts, Lms, OutputFile};
use crate::lms::sheet::{FilledRow, Sheet, SheetChoice};
use crate::lms::upload::{Owner, Owners, Site, UploadName};
use crate::table::IdPattern;
use crate::table::{People, Person, Table};

pub struct Canvas;

impl Lms for Canvas {
    fn facts(&self) -> &'static Facts {
        &Facts {
            site: Site::Canvas,
            headers: &[],
            numbers_each_assignment: false,
            lists_assignments: true,
            takes_extra_credit: true,
            is_known_second_hand: false,
            sheet: OutputFile { name: "canvas-gradebook.csv", purpose: "for Import in the Canvas gradebook" },
            feedback_zip: None,
            upload_advice: None,
        }
    }

    fn read_name(&self, path: &str) -> Option<UploadName> {
        names::read(path)
    }

    fn is_download(&self, paths: &[&str], pattern: Option<&IdPattern>) -> bool {
        names::is_download(paths, pattern)
    }

    fn read_people(&self, table: &Table, pattern: Option<&IdPattern>) -> Result<Option<Vec<Person>>> {
        gradebook::is_gradebook(table).then(|| gradebook::people(table, pattern)).transpose()
    }

    fn owners(&self, people: &People, owner: &Owner) -> Owners {
        names::owners(people, owner)
    }

    fn sheet(&self, people: &People, choice: &SheetChoice) -> Result<Sheet> {
        gradebook::sheet(people, choice)
    }

    fn write_sheet(&self, sheet: &Sheet, rows: &[FilledRow], out: &mut dyn Write) -> io::Result<()> {
        gradebook::write(sheet, rows, out)
    }
}
