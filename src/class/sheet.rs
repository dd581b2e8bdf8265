//! The teacher's own worksheet or gradebook, with each row tied to a result.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::lms::Account;
use super::register::{Register, Site, canvas_title};
use super::student::Student;
use super::table::{self, Headers, Table, plain};
use crate::error::{Error, Result};
use crate::problem::Problem;
use crate::submission::listed;

const MOODLE_GRADE: Headers = &["grade", "成績"];
const MOODLE_MAXIMUM: Headers = &["maximumgrade", "最高成績"];
const MOODLE_COMMENT: Headers = &["feedbackcomments", "評語回饋"];

/// What the files for a course site are made from. Shards store it, so that `merge` needs nothing else.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SiteReturn {
    pub sheet: Option<Sheet>,
    /// For each id, its folder in Moodle's zip of feedback.
    pub moodle_folders: BTreeMap<String, String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Sheet {
    pub site: Site,
    /// The header, and Canvas's rows below it.
    pub heading: Vec<Vec<String>>,
    /// The cells of each student's row, and the ids of the results that claim it.
    pub rows: Vec<(Vec<String>, Vec<String>)>,
    pub grade_column: usize,
    pub comment_column: Option<usize>,
    /// What the site gives for full marks.
    pub maximum: Option<f64>,
    pub decimal_comma: bool,
}

impl SiteReturn {
    /// Flags each student who has no row in the sheet.
    pub fn new(register: Option<(&Register, usize)>, students: &mut [Student]) -> Self {
        let mut moodle_folders = BTreeMap::new();
        let mut claims = vec![Vec::new(); register.map_or(0, |(register, _)| register.people.len())];
        // Those whom the site itself names go first, so that a mistyped ID cannot take another's row.
        let mut in_order: Vec<_> = students.iter_mut().collect();
        in_order.sort_by_key(|student| (student.owner().is_none(), student.upload.is_none()));
        for student in in_order {
            let mut account = student.owner().and_then(|owner| owner.account);
            if let Some((register, _)) = register {
                let mut people = register.find(&student.found_id, student.owner());
                if people.is_empty() && student.upload.is_some() {
                    student.flags.push(format!("{} has no row for this student.", register.table.name()));
                }
                people.retain(|&person| student.upload.is_some() || claims[person].is_empty());
                people.iter().for_each(|&person| claims[person].push(student.id.clone()));
                account = account.or(people.first().and_then(|&person| register.people[person].account));
            }
            if let Some(Account::Moodle(number)) = account {
                // Moodle reads only the number, provided that no `_` comes before it.
                let name = student.name.as_deref().unwrap_or(&student.id).replace(|c: char| !c.is_alphanumeric(), " ");
                moodle_folders.insert(student.id.clone(), format!("{}_{number}_assignsubmission_file_", name.trim()));
            }
        }
        Self { sheet: register.and_then(|(register, column)| Sheet::new(register, column, claims)), moodle_folders }
    }
}

impl Sheet {
    fn new(register: &Register, grade_column: usize, claims: Vec<Vec<String>>) -> Option<Self> {
        let (table, site) = (&register.table, register.site?);
        let above = &table.rows[..register.people.first().map_or(table.rows.len(), |person| person.row)];
        let maximum = match site {
            Site::Moodle => table.rows.first().map(|row| row.get(table.column(MOODLE_MAXIMUM))),
            Site::Canvas => above
                .iter()
                .find(|row| plain(row.get(Some(0))) == "pointspossible")
                .map(|row| row.get(Some(grade_column))),
        };
        let cells = |row: &table::Row| row.cells[..table.header.len()].to_vec();
        Some(Self {
            site,
            heading: [table.header.clone()].into_iter().chain(above.iter().map(cells)).collect(),
            rows: claims.into_iter().enumerate().map(|(person, ids)| (cells(register.row(person)), ids)).collect(),
            grade_column,
            comment_column: table.column(MOODLE_COMMENT).filter(|_| site == Site::Moodle),
            maximum: maximum.and_then(table::number).filter(|&points| points > 0.0),
            decimal_comma: maximum.is_some_and(|points| points.contains(',')),
        })
    }
}

/// The column that takes the grades. `wanted` is a Canvas assignment's title, number or whole header.
pub fn grade_column(register: &Register, wanted: Option<&str>, problem: &Problem) -> Result<usize> {
    let table = &register.table;
    match register.site {
        Some(Site::Moodle) if table.column(MOODLE_MAXIMUM).is_none() && table.column(&["scale", "量尺"]).is_some() => {
            Err(Error::invalid(
                &table.path,
                "this assignment is graded on a scale; set it to points and download the worksheet again",
            ))
        }
        Some(Site::Moodle) => table.column(MOODLE_GRADE).ok_or_else(|| table.lacks("Grade")),
        Some(Site::Canvas) => canvas_column(table, wanted, problem),
        None => Err(Error::invalid(
            &table.path,
            "this is neither a Moodle grading worksheet nor a Canvas gradebook; give one as it was downloaded",
        )),
    }
}

fn canvas_column(table: &Table, wanted: Option<&str>, problem: &Problem) -> Result<usize> {
    let assignments: Vec<_> = table
        .header
        .iter()
        .enumerate()
        .filter_map(|(column, header)| Some((column, header, canvas_title(header)?)))
        .collect();
    let fits = |header: &str, title: &str| match wanted {
        Some(wanted) => [header, title, &header.trim()[title.len()..]].iter().any(|name| plain(name) == plain(wanted)),
        None => {
            assignments.len() == 1 || [&problem.name, &problem.title].iter().any(|name| plain(name) == plain(title))
        }
    };
    let mut fitting = assignments.iter().filter(|(_, header, title)| fits(header, title));
    match (fitting.next(), fitting.next()) {
        (Some((column, ..)), None) => Ok(*column),
        _ if assignments.is_empty() => Err(Error::invalid(
            &table.path,
            "it has no assignment; create one in Canvas and export the gradebook again",
        )),
        _ => {
            let headers: Vec<_> = assignments.iter().map(|(_, header, _)| header).collect();
            Err(Error::invalid(
                &table.path,
                format!("say which assignment this is with --assignment: {}", listed(&headers)),
            ))
        }
    }
}
