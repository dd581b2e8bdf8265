//! Blackboard as a course site, and the table that its Grade Center gives.

use std::io::{self, Write};

use super::download;
use crate::error::Result;
use crate::lms::interface::{Facts, Lms, OutputFile};
use crate::lms::sheet::{FilledRow, Sheet, SheetChoice};
use crate::lms::upload::{Listed, Owner, Owners, Site, UploadName};
use crate::table::{self, Headers, IdPattern, People, Person, PersonColumns, Table, plain};

const LOGIN: Headers = &["username", "使用者名稱"];
const STUDENT_ID: Headers = &["studentid", "學號"];
const IDENTITY: Headers = &["lastname", "firstname", "username", "studentid", "使用者名稱", "學號"];
const TOTALS: [&str; 2] = ["total", "weightedtotal"];

pub struct Blackboard;

impl Lms for Blackboard {
    fn facts(&self) -> &'static Facts {
        &Facts {
            site: Site::Blackboard,
            headers: &[LOGIN],
            numbers_each_assignment: false,
            lists_assignments: true,
            takes_extra_credit: true,
            is_known_second_hand: true,
            sheet: OutputFile {
                name: "blackboard-grades.csv",
                purpose: "for Work Offline, Upload in the Grade Center",
            },
            feedback_zip: None,
            upload_advice: Some(
                "This format has not been tried on a real Blackboard. Check a few grades after the upload.",
            ),
        }
    }

    fn read_name(&self, path: &str) -> Option<UploadName> {
        match download::read(&[path], &|_| None).pop()? {
            Listed::Work(name) if download::is_download(&[path]) => Some(name),
            _ => None,
        }
    }

    fn is_download(&self, paths: &[&str], _: Option<&IdPattern>) -> bool {
        download::is_download(paths)
    }

    fn read_download(&self, paths: &[&str], read: &dyn Fn(usize) -> Option<String>) -> Vec<Listed> {
        download::read(paths, read)
    }

    fn read_people(&self, table: &Table, pattern: Option<&IdPattern>) -> Result<Option<Vec<Person>>> {
        let has_own_column = table.column(&["lastaccess"]).is_some() || table.header.iter().any(|it| has_number(it));
        let Some(login) = table.column(LOGIN).filter(|_| has_own_column) else { return Ok(None) };
        let ids = table.column(STUDENT_ID).into_iter().chain([login]).collect();
        let columns = PersonColumns { ids, ..PersonColumns::by_header(table) };
        // A teacher who previews the course as a student gets a row too.
        let rows = (0..table.rows.len()).filter(|&row| !table.rows[row].get(Some(login)).ends_with("_previewuser"));
        let person = |row: usize| {
            let login = Some(table::unwrapped(table.rows[row].get(Some(login))).to_owned());
            Ok(Person { login, ..columns.person(table, row, pattern)? })
        };
        rows.map(person).collect::<Result<_>>().map(Some)
    }

    fn owners(&self, people: &People, owner: &Owner) -> Owners {
        owner.login.as_ref().and_then(|login| people.with_login(login)).map_or(Owners::Unknown, Owners::Person)
    }

    fn sheet(&self, people: &People, choice: &SheetChoice) -> Result<Sheet> {
        let column = choice.column(&people.table, Site::Blackboard, title_in)?;
        let mut sheet = Sheet::new(Site::Blackboard, people, column, None)?;
        sheet.heading.truncate(1);
        let details = people.table.header[column].rsplit_once('[').map_or("", |(_, rest)| rest);
        let maximum = details.split([' ', ']']).find(|word| table::number(word).is_some()).unwrap_or_default();
        (sheet.maximum, sheet.decimal_comma) = (table::number(maximum).filter(|&it| it > 0.0), maximum.contains(','));
        for (cells, _) in &mut sheet.rows {
            match plain(&cells[column]).as_str() {
                "exempt" | "exempted" => cells[column] = "EX".into(),
                status if ["needsgrading", "needsmarking", "inprogress"].iter().any(|it| status.starts_with(it)) => {
                    cells[column].clear();
                }
                _ => {}
            }
        }
        Ok(sheet)
    }

    fn write_sheet(&self, sheet: &Sheet, rows: &[FilledRow], out: &mut dyn Write) -> io::Result<()> {
        sheet.write_columns(|_, header| IDENTITY.contains(&header), rows, table::writer(out)?)
    }
}

/// Blackboard finds a column by the number that ends its header, as in `HW 1 [Total Pts: 100 Score] |409586`.
fn has_number(header: &str) -> bool {
    header.rsplit_once('|').is_some_and(|(_, number)| number.trim().parse::<u64>().is_ok())
}

fn title_in(header: &str) -> Option<&str> {
    let (named, _) = header.rsplit_once('|').filter(|_| has_number(header))?;
    let title = named.rsplit_once('[').map_or(named, |(title, _)| title).trim();
    (!TOTALS.contains(&plain(title).as_str())).then_some(title)
}
