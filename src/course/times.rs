//! When each student handed in, from a plain CSV or a Moodle worksheet.

use std::collections::HashSet;

use super::lms::Owner;
use super::register::{Register, SUBMITTED, Site};
use super::student::Student;
use super::table::{Headers, Row, Table, unwrapped};
use crate::error::Result;
use crate::text::date::{self, BadDate, Order, Written};

const MOODLE_STATUS: Headers = &["status", "狀態"];
const MOODLE_DUE: Headers = &["duedate", "規定繳交時間"];
const MOODLE_DRAFT: [&str; 2] = ["draft", "草稿"];

#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub submitted: Option<Written>,
    /// An extension or an override that was granted in Moodle.
    pub due: Option<Written>,
    pub is_draft: bool,
}

pub struct Times {
    pub register: Register,
    /// One for each person.
    timings: Vec<Timing>,
}

impl Times {
    pub fn new(register: Register, order: Option<Order>) -> Result<Self> {
        let table = &register.table;
        let submitted = table.column(SUBMITTED).ok_or_else(|| table.lacks("submitted"))?;
        // A day and a time of day may each have a column.
        let day_and_clock =
            table.column(&["date"]).zip(table.column(&["time"])).filter(|&(_, clock)| clock == submitted);
        let time_in = |row: &Row| match day_and_clock {
            Some((day, clock)) => format!("{} {}", row.get(Some(day)), row.get(Some(clock))),
            None => row.get(Some(submitted)).to_owned(),
        };
        let cells: Vec<String> = table.rows.iter().map(time_in).collect();
        let dates = Dates::new(table, order, cells.iter().map(String::as_str));
        let in_moodle = |headers| table.column(headers).filter(|_| register.site == Some(Site::Moodle));
        let (status, due) = (in_moodle(MOODLE_STATUS), in_moodle(MOODLE_DUE));

        let mut timings: Vec<Timing> = Vec::new();
        for (index, person) in register.people.iter().enumerate() {
            let row = register.row(index);
            let status = row.get(status);
            let timing = Timing {
                submitted: dates.read(row, &cells[person.row])?,
                due: dates.read(row, extension_in(status))?.or(dates.read(row, row.get(due))?),
                is_draft: MOODLE_DRAFT.iter().any(|word| status.to_lowercase().starts_with(word)),
            };
            let first = register.find(&person.id, None).first().copied().filter(|&first| first < index);
            if let Some(first) =
                first.filter(|&first| person.account.is_none() && timings[first].submitted != timing.submitted)
            {
                let line = register.row(first).line;
                return Err(table
                    .error(row, format!("{} has another time on line {line}; keep the row that counts", person.id)));
            }
            timings.push(timing);
        }
        Ok(Self { register, timings })
    }

    /// The IDs that have a time, but are none of these students'.
    pub fn unclaimed(&self, students: &[Student]) -> Vec<&str> {
        let claimed: HashSet<usize> =
            students.iter().flat_map(|student| self.register.find(&student.found_id, student.owner())).collect();
        let people = self.register.people.iter().zip(&self.timings).enumerate();
        people
            .filter(|(index, (_, timing))| timing.submitted.is_some() && !claimed.contains(index))
            .map(|(_, (person, _))| person.id.as_str())
            .collect()
    }

    pub fn of(&self, id: &str, owner: Option<&Owner>) -> Timing {
        self.register.find(id, owner).first().map_or(Timing::default(), |&person| self.timings[person])
    }
}

/// The date in `Submitted for grading - Extension granted until: DATE`. In any language it is the only
/// part of a status with a colon.
fn extension_in(status: &str) -> &str {
    let Some(part) = status.split(" - ").find(|part| part.contains([':', '：'])) else { return "" };
    let words = part.find(|c: char| c.is_ascii_digit()).unwrap_or(part.len());
    let date = part[..words].split_once([':', '：']).map_or(words, |(_, rest)| words - rest.len());
    part[date..].trim_end_matches([' ', '-'])
}

/// Reads the dates of one table, in the order of day and month that the teacher gave or the table shows.
pub struct Dates<'a> {
    table: &'a Table,
    order: Option<Order>,
}

impl<'a> Dates<'a> {
    pub fn new<'c>(table: &'a Table, order: Option<Order>, cells: impl Iterator<Item = &'c str>) -> Self {
        Self { table, order: order.or_else(|| date::order_shown(cells.map(unwrapped))) }
    }

    pub fn read(&self, row: &Row, cell: &str) -> Result<Option<Written>> {
        let cell = unwrapped(cell);
        if matches!(cell.to_lowercase().as_str(), "" | "-" | "–" | "—" | "n/a" | "na" | "#n/a" | "null" | "none") {
            return Ok(None);
        }
        Written::parse(cell, self.order).map(Some).map_err(|error| match error {
            BadDate::Ambiguous(_) => self.table.error(row, format!("{error}, or give --date-order")),
            BadDate::Unreadable(_) => self.table.error(row, error.to_string()),
        })
    }
}
