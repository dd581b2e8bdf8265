//! Moodle's grading worksheet: who is in it, and the copy that goes back.

use std::io::{self, Write};

use super::columns::{Columns, scale_labels};
use super::{comment, names};
use crate::error::Result;
use crate::lms::sheet::{FilledRow, Sheet};
use crate::lms::upload::Site;
use crate::table::IdPattern;
use crate::table::headers::ID;
use crate::table::{self, Headers, People, Person, PersonColumns, Table, Team, most_common, plain, tidy};

const TRANSLATED_ID: Headers = &["idnummer", "matrikelnummer", "numérodidentification", "númerodeid", "anmeldename"];
const YES: &str = "yes ja oui sí sì sim tak ano kyllä да так evet ya 是 はい 예";
const NO: &str = "no nein non não nee nej nei nie ne ei нет ні hayır tidak 否 いいえ 아니오 아니요";

/// One for each row.
pub fn people(table: &Table, columns: &Columns, pattern: Option<&IdPattern>) -> Result<Vec<Person>> {
    // In German the identifier itself is headed `ID`.
    let headed = |name: &&str| {
        (0..table.header.len()).find(|&column| column != columns.identifier && plain(&table.header[column]) == *name)
    };
    let is_email = |&column: &usize| table.cells(column).all(|cell| cell.contains('@'));
    let usual = PersonColumns::by_header(table);
    let who = PersonColumns {
        ids: Vec::from_iter(ID.iter().chain(TRANSLATED_ID).find_map(headed)),
        name: columns.name.map_or(usual.name, |name| vec![name]),
        email: usual.email.or_else(|| (0..columns.status?).find(is_email)),
        number: Some(columns.identifier),
    };
    let person = |row: usize| {
        let team = Some(table.rows[row].get(columns.team)).filter(|name| !name.is_empty());
        let team = team.map(|name| Team { name: tidy(name), in_download: names::team_in_download(name) });
        Ok(Person { team, ..who.person(table, row, pattern)? })
    };
    (0..table.rows.len()).map(person).collect()
}

pub fn sheet(people: &People, columns: &Columns) -> Result<Sheet> {
    let table = &people.table;
    let grade = columns.grade.ok_or_else(|| table.lacks("Grade"))?;
    let first = table.rows.first();
    let scale = scale_labels(first.map_or("", |row| row.get(columns.scale)));
    if let Some(row) = first.filter(|_| columns.scale.is_some() && scale.len() < 2) {
        return Err(table.error(row, "the labels of the scale cannot be told apart; download the worksheet again"));
    }
    let answers: Vec<String> = table.rows.iter().map(|row| plain(row.get(columns.can_be_changed))).collect();
    let is_one_of = |words: &str, answer: &str| words.split(' ').any(|word| word == answer);
    // In an unknown language, most grades can be changed.
    let usual = most_common(answers.iter());
    let is_locked = |answer: &String| is_one_of(NO, answer) || (!is_one_of(YES, answer) && Some(answer) != usual);
    Ok(Sheet {
        comment_column: columns.comment,
        scale,
        locked: (0..answers.len()).filter(|&row| is_locked(&answers[row])).collect(),
        ..Sheet::new(Site::Moodle, people, grade, first.zip(columns.maximum))?
    })
}

pub fn write(sheet: &Sheet, rows: &[FilledRow], out: &mut dyn Write) -> io::Result<()> {
    let mut csv = table::writer(out)?;
    sheet.heading.iter().try_for_each(|row| csv.write_record(row))?;
    for row in rows {
        let cell = |(column, text): (usize, &String)| {
            if column == sheet.grade_column {
                row.grade.as_ref().unwrap_or(text).clone()
            } else if Some(column) == sheet.comment_column {
                comment::updated(text, row.result, row.score)
            } else if text == "-" || text.replace(',', ".").parse::<f64>().is_ok() {
                // Moodle reads `-` back as "no date".
                text.clone()
            } else {
                // Names and typed text come from students, and Moodle does not read them back.
                table::defused(text)
            }
        };
        csv.write_record(row.cells.iter().enumerate().map(cell))?;
    }
    csv.flush()
}
