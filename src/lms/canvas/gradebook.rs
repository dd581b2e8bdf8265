//! Canvas's gradebook: who is in it, and the copy that goes back.

use std::io::{self, Write};

use crate::error::Result;
use crate::lms::sheet::{FilledRow, Sheet, SheetChoice};
use crate::lms::upload::Site;
use crate::table::IdPattern;
use crate::table::{self, Headers, People, Person, PersonColumns, Table, plain};

const STUDENT_ID: [Headers; 2] = [&["sisuserid"], &["sisloginid"]];
/// The columns that say who a row is.
const IDENTITY: Headers =
    &["student", "lastname", "firstname", "id", "sisuserid", "sisloginid", "integrationid", "rootaccount", "section"];

pub fn is_gradebook(table: &Table) -> bool {
    let has_own_column =
        table.column(STUDENT_ID[1]).is_some() || table.header.iter().any(|cell| title_in(cell).is_some());
    table.column(&["student", "lastname"]).is_some() && table.column(&["id"]).is_some() && has_own_column
}

/// Leaves out the rows that are no students: the points possible, and the test student.
pub fn people(table: &Table, pattern: Option<&IdPattern>) -> Result<Vec<Person>> {
    let ids = STUDENT_ID.iter().filter_map(|headers| table.column(headers)).collect();
    let columns = PersonColumns { ids, number: table.column(&["id"]), ..PersonColumns::by_header(table) };
    let rows = (0..table.rows.len()).filter(|&row| !table.rows[row].get(columns.number).is_empty());
    let mut people = rows.map(|row| columns.person(table, row, pattern)).collect::<Result<Vec<_>>>()?;
    people.retain(|person| !matches!(person.name.as_deref(), Some("Student, Test" | "Test Student")));
    Ok(people)
}

pub fn sheet(people: &People, choice: &SheetChoice) -> Result<Sheet> {
    let column = choice.column(&people.table, Site::Canvas, title_in)?;
    let points = people.table.rows.iter().find(|row| row.cells.iter().any(|cell| plain(cell) == "pointspossible"));
    Sheet::new(Site::Canvas, people, column, points.map(|row| (row, column)))
}

/// Canvas imports every column that it is given, so only the identity and the one assignment go back.
pub fn write(sheet: &Sheet, rows: &[FilledRow], out: &mut dyn Write) -> io::Result<()> {
    // A byte order mark hides this header from Canvas.
    let starts_with_last_name = sheet.header().first().is_some_and(|cell| plain(cell) == "lastname");
    let csv = if starts_with_last_name { csv::Writer::from_writer(out) } else { table::writer(out)? };
    sheet.write_columns(|column, header| column < sheet.grade_column && IDENTITY.contains(&header), rows, csv)
}

/// The title in an assignment's header, `HW1 (4711)`.
fn title_in(header: &str) -> Option<&str> {
    let (title, number) = header.trim().strip_suffix(')')?.rsplit_once('(')?;
    number.parse::<u64>().is_ok().then(|| title.trim())
}
