//! The teacher's own worksheet or gradebook, with each row tied to a result.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::upload::Site;
use crate::error::{Error, Result};
use crate::messages::listed;
use crate::model::{Points, SubmissionResult};
use crate::table::{self, People, Row, Table, plain};

/// Shards store it, so a new field needs a default.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Sheet {
    pub site: Site,
    /// The header, and any rows between it and the first student.
    pub heading: Vec<Vec<String>>,
    /// The cells of each student's row, and the ids of the results that claim it.
    pub rows: Vec<(Vec<String>, Vec<String>)>,
    /// What to call the student of each row.
    pub names: Vec<String>,
    pub grade_column: usize,
    pub comment_column: Option<usize>,
    /// What the site gives for full marks.
    pub maximum: Option<f64>,
    pub decimal_comma: bool,
    /// The labels from lowest to highest, when the grade is not a number.
    pub scale: Vec<String>,
    /// The rows whose grade the site will not change.
    pub locked: BTreeSet<usize>,
}

/// Which assignment to fill in, for a table that has several.
pub struct SheetChoice<'a> {
    /// What the teacher asked for: a title, a number or a whole header.
    pub wanted: Option<&'a str>,
    /// The problem's name and title.
    pub likely: [&'a str; 2],
}

impl SheetChoice<'_> {
    /// `title_in` gives the title in the header of an assignment's column, and `None` for any other header.
    pub fn column(&self, table: &Table, site: Site, title_in: fn(&str) -> Option<&str>) -> Result<usize> {
        let headers = table.header.iter().enumerate();
        let assignments: Vec<_> = headers.filter_map(|(column, it)| Some((column, it.trim(), title_in(it)?))).collect();
        let fits = |header: &str, title: &str| match self.wanted {
            Some(wanted) => {
                let number = header.rsplit(['(', '|']).next().unwrap_or_default();
                [header, title, number].iter().any(|name| plain(name) == plain(wanted))
            }
            None => assignments.len() == 1 || self.likely.iter().any(|name| plain(name) == plain(title)),
        };
        let fitting: Vec<_> = assignments.iter().filter(|(_, header, title)| fits(header, title)).collect();
        let message = match fitting[..] {
            [(column, ..)] => return Ok(*column),
            _ if assignments.is_empty() => {
                format!("it has no assignment; create one in {site} and export the gradebook again")
            }
            _ => {
                let headers: Vec<_> = assignments.iter().map(|(_, header, _)| header).collect();
                format!("say which assignment this is with --assignment: {}", listed(&headers))
            }
        };
        Err(Error::invalid(&table.path, message))
    }
}

/// A row that goes back to the site.
pub struct FilledRow<'a> {
    pub cells: &'a [String],
    /// As the site writes it. `None` leaves the grade as it is.
    pub grade: Option<String>,
    pub score: Points,
    pub result: &'a SubmissionResult,
}

impl Sheet {
    /// A sheet with no row claimed yet. `maximum` is the cell that gives full marks.
    pub fn new(site: Site, people: &People, grade_column: usize, maximum: Option<(&Row, usize)>) -> Result<Self> {
        let table = &people.table;
        let written = maximum.map_or("", |(row, column)| row.get(Some(column)));
        let points = table::number(written).filter(|&points| points >= 0.0);
        if let Some((row, _)) = maximum.filter(|_| points.is_none() && !written.is_empty()) {
            return Err(table.error(row, format!("the maximum grade, `{written}`, is not a number; correct it")));
        }
        let cells = |row: &Row| row.cells[..table.header.len()].to_vec();
        let above = &table.rows[..people.all.first().map_or(table.rows.len(), |person| person.row)];
        Ok(Self {
            site,
            heading: [table.header.clone()].into_iter().chain(above.iter().map(cells)).collect(),
            rows: (0..people.all.len()).map(|person| (cells(people.row(person)), Vec::new())).collect(),
            names: people.all.iter().map(|person| person.name.as_ref().unwrap_or(&person.id).clone()).collect(),
            grade_column,
            maximum: points.filter(|&points| points > 0.0),
            decimal_comma: written.contains(','),
            ..Self::default()
        })
    }

    pub fn header(&self) -> &[String] {
        self.heading.first().map_or(&[], Vec::as_slice)
    }

    /// For a site that imports every column that it is given. `is_kept` gets each other column and its plain header.
    pub fn write_columns(
        &self,
        is_kept: impl Fn(usize, &str) -> bool,
        rows: &[FilledRow],
        mut csv: csv::Writer<&mut dyn Write>,
    ) -> io::Result<()> {
        let columns = self.header().iter().enumerate();
        let kept = columns.filter(|&(column, header)| column == self.grade_column || is_kept(column, &plain(header)));
        let kept: Vec<usize> = kept.map(|(column, _)| column).collect();
        let heading = self.heading.iter().map(|cells| (&cells[..], cells.get(self.grade_column)));
        for (cells, grade) in heading.chain(rows.iter().map(|row| (row.cells, row.grade.as_ref()))) {
            let cell = |&column: &usize| if column == self.grade_column { grade } else { cells.get(column) };
            csv.write_record(kept.iter().map(|column| cell(column).map_or("", String::as_str)))?;
        }
        csv.flush()
    }

    /// The grade that the site had when the table was downloaded.
    pub fn grade_in<'a>(&self, cells: &'a [String]) -> &'a str {
        cells.get(self.grade_column).map_or("", |grade| grade.trim())
    }

    /// A score as the site writes it. Only the ends of a scale are certain, so a score between them has no grade.
    pub fn grade_for(&self, score: Points, max_score: Points) -> Option<String> {
        if !self.scale.is_empty() {
            let lowest = self.scale.first().filter(|_| score == Points::ZERO);
            return self.scale.last().filter(|_| score >= max_score).or(lowest).cloned();
        }
        let maximum = self.maximum.filter(|_| max_score > Points::ZERO);
        let scaled = maximum.map_or(score, |maximum| Points::round(score.value() * maximum / max_score.value()));
        Some(scaled.to_string().replace('.', if self.decimal_comma { "," } else { "." }))
    }
}

/// A site may show a grade with fewer decimals than it was given.
pub fn shows(shown: &str, grade: &str) -> bool {
    let value = |text: &str| text.replace(',', ".").parse::<f64>().ok();
    let decimals = shown.rsplit_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len().min(9) as i32);
    match value(shown).zip(value(grade)) {
        Some((shown, grade)) => (shown - grade).abs() <= 0.5001 / 10_f64.powi(decimals),
        None => shown == grade,
    }
}
