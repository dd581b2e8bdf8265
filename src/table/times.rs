//! What a table says about when one student handed in.

use super::dates::Dates;
use super::headers::SUBMITTED;
use super::people::People;
use super::row::Row;
use crate::error::Result;
use crate::text::date::{Order, Written};

#[derive(Clone, Default)]
pub struct Timing {
    pub submitted: Option<Written>,
    /// The due time that the course site shows for this student: the class's, or one of their own.
    pub due: Option<Written>,
    /// An extension from the course site. It replaces `due`.
    pub extension: Option<Written>,
    pub shown_as_late: bool,
    pub attempt: Attempt,
}

#[derive(Clone, Default, PartialEq)]
pub enum Attempt {
    #[default]
    Submitted,
    Draft,
    /// Any other status, in the site's words. A reopened attempt shows the time of reopening, which is too late.
    Other(String),
}

impl Timing {
    /// One for each person in a teacher's own list of times.
    pub fn of_plain_list(people: &People, order: Option<Order>) -> Result<Vec<Self>> {
        let table = &people.table;
        let submitted = table.column(SUBMITTED).ok_or_else(|| table.lacks("submitted"))?;
        // A day and a time of day may each have a column.
        let day = table.column(&["date"]).filter(|_| table.column(&["time"]) == Some(submitted));
        let time_in = |row: &Row| format!("{} {}", row.get(day), row.get(Some(submitted)));
        let cells: Vec<String> = table.rows.iter().map(time_in).collect();
        let dates = Dates::new(table, order, cells.iter().map(String::as_str));

        let mut timings: Vec<Self> = Vec::new();
        for (index, person) in people.all.iter().enumerate() {
            let row = people.row(index);
            let submitted = dates.read(row, &cells[person.row])?;
            let first = people.all_with_id(&person.id).first().copied().filter(|&first| first < index);
            if let Some(first) = first.filter(|&first| timings[first].submitted != submitted) {
                let (id, line) = (&person.id, people.row(first).line);
                return Err(table.error(row, format!("{id} has another time on line {line}; keep the row that counts")));
            }
            timings.push(Self { submitted, ..Self::default() });
        }
        Ok(timings)
    }
}
