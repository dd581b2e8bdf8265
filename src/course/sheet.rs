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
const MOODLE_SCALE: Headers = &["scale", "量尺"];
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
    pub fn new(mut sheet: Option<(&Register, Sheet)>, students: &mut [Student]) -> Self {
        let mut moodle_folders = BTreeMap::new();
        // The absent go last, and take no row that an upload has claimed.
        let mut in_order: Vec<_> = students.iter_mut().collect();
        in_order.sort_by_key(|student| student.upload.is_none());
        for student in in_order {
            let mut account = student.owner().and_then(|owner| owner.account);
            if let Some((register, Sheet { rows, .. })) = &mut sheet {
                let mut people = register.find(&student.found_id, student.owner());
                if people.is_empty() && student.upload.is_some() {
                    student.flags.push(format!("{} has no row for this student.", register.table.name()));
                }
                people.retain(|&person| student.upload.is_some() || rows[person].1.is_empty());
                people.iter().for_each(|&person| rows[person].1.push(student.id.clone()));
                account = account.or(people.first().and_then(|&person| register.people[person].account));
            }
            if let Some(Account::Moodle(number)) = account {
                // Moodle reads only the number, provided that no `_` comes before it.
                let name = student.name.as_deref().unwrap_or(&student.id).replace(|c: char| !c.is_alphanumeric(), " ");
                moodle_folders.insert(student.id.clone(), format!("{}_{number}_assignsubmission_file_", name.trim()));
            }
        }
        Self { sheet: sheet.map(|(_, sheet)| sheet), moodle_folders }
    }
}

impl Sheet {
    /// A sheet with no row claimed yet. `wanted` is a Canvas assignment's title, number or whole header.
    pub fn new(register: &Register, wanted: Option<&str>, problem: &Problem) -> Result<Self> {
        let table = &register.table;
        let refuse = |message| Err(Error::invalid(&table.path, message));
        let (site, grade_column) = match register.site {
            Some(Site::Moodle) if table.column(MOODLE_SCALE).is_some() => {
                return refuse(
                    "this assignment is graded on a scale; set it to points and download the worksheet again",
                );
            }
            Some(Site::Moodle) => (Site::Moodle, table.column(MOODLE_GRADE).ok_or_else(|| table.lacks("Grade"))?),
            Some(Site::Canvas) => (Site::Canvas, canvas_column(table, wanted, problem)?),
            None => {
                return refuse(
                    "this is neither a Moodle grading worksheet nor a Canvas gradebook; give one as it was downloaded",
                );
            }
        };
        let points_row = table.rows.iter().find(|row| row.cells.iter().any(|cell| plain(cell) == "pointspossible"));
        let (maximum_row, maximum_column) = match site {
            Site::Moodle => (table.rows.first(), table.column(MOODLE_MAXIMUM)),
            Site::Canvas => (points_row, Some(grade_column)),
        };
        let written = maximum_row.map_or("", |row| row.get(maximum_column));
        let maximum = table::number(written).filter(|&points| points >= 0.0);
        if let Some(row) = maximum_row.filter(|_| maximum.is_none() && !written.is_empty()) {
            return Err(table.error(row, format!("the maximum grade, `{written}`, is not a number; correct it")));
        }
        let cells = |row: &table::Row| row.cells[..table.header.len()].to_vec();
        let above = &table.rows[..register.people.first().map_or(table.rows.len(), |person| person.row)];
        Ok(Self {
            site,
            heading: [table.header.clone()].into_iter().chain(above.iter().map(cells)).collect(),
            rows: (0..register.people.len()).map(|person| (cells(register.row(person)), Vec::new())).collect(),
            grade_column,
            comment_column: table.column(MOODLE_COMMENT).filter(|_| site == Site::Moodle),
            maximum: maximum.filter(|&points| points > 0.0),
            decimal_comma: written.contains(','),
        })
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
