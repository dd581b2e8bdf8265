//! A table with a row for each student: a plain CSV, a Moodle worksheet or a Canvas gradebook.

use std::collections::HashMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::ids::{self, Index};
use super::lms::{Account, Owner};
use super::table::{Headers, Row, Table, plain};
use crate::error::Result;
use crate::problem::IdPattern;

pub const ID: Headers = &[
    "studentid",
    "studentnumber",
    "studentno",
    "idnumber",
    "sisuserid",
    "學號",
    "学号",
    "學生證號",
    "id",
    "sid",
    "userid",
    "username",
    "login",
    "netid",
    "帳號",
];
pub const NAME: Headers = &["name", "fullname", "studentname", "姓名", "完整名稱", "全名", "student"];
pub const SUBMITTED: Headers = &[
    "submitted",
    "lastmodifiedsubmission",
    "最後修改的作業",
    "最後修改作業",
    "submittedat",
    "submittedon",
    "submissiontime",
    "timesubmitted",
    "datesubmitted",
    "submissiondate",
    "繳交時間",
    "提交时间",
    "timestamp",
    "time",
    "date",
];
const FIRST_NAME: Headers = &["firstname", "givenname", "名字"];
const LAST_NAME: Headers = &["lastname", "surname", "familyname", "姓氏"];
const EMAIL: Headers = &["emailaddress", "email", "電子郵件信箱"];
const MOODLE_PARTICIPANT: Headers = &["identifier", "識別碼"];
const MOODLE_TEAM: Headers = &["group", "群組"];
const CANVAS_STUDENT_ID: [Headers; 2] = [&["sisuserid"], &["sisloginid"]];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    Moodle,
    Canvas,
}

pub struct Person {
    /// The student ID, or failing that the name.
    pub id: String,
    pub has_id: bool,
    pub name: Option<String>,
    pub account: Option<Account>,
    /// The index of their row in the table.
    pub row: usize,
}

pub struct Register {
    pub table: Table,
    /// `None` for a plain CSV.
    pub site: Option<Site>,
    pub people: Vec<Person>,
    by_id: Index,
    by_name: Index,
    by_account: HashMap<Account, usize>,
    by_team: HashMap<String, Vec<usize>>,
}

impl Register {
    pub fn read(path: &Path, pattern: Option<&IdPattern>) -> Result<Self> {
        let table = Table::read(path, &[ID, NAME, SUBMITTED, FIRST_NAME, LAST_NAME, EMAIL, MOODLE_PARTICIPANT])?;
        let site = site_of(&table);
        let columns = Columns::find(&table, site)?;
        let mut people = Vec::new();
        for (index, row) in table.rows.iter().enumerate() {
            people.extend(columns.person(row, index, site, pattern).map_err(|message| table.error(row, message))?);
        }
        let names = Index::of(people.iter().map(|person| person.id.as_str()));
        for person in people.iter_mut().filter(|person| !person.has_id) {
            if let (None, Some(Account::Moodle(number) | Account::Canvas(number))) =
                (names.only(&person.id), person.account)
            {
                person.id = format!("{}_{number}", person.id);
            }
        }
        let mut by_team: HashMap<String, Vec<usize>> = HashMap::new();
        let team = table.column(MOODLE_TEAM).filter(|_| site == Some(Site::Moodle));
        for (index, person) in people.iter().enumerate().filter(|_| team.is_some()) {
            by_team.entry(plain(table.rows[person.row].get(team))).or_default().push(index);
        }
        let plain_names: Vec<_> =
            people.iter().map(|person| plain(person.name.as_deref().unwrap_or_default())).collect();
        Ok(Self {
            by_id: Index::of(people.iter().map(|person| person.id.as_str())),
            by_name: Index::of(plain_names.iter().map(String::as_str)),
            by_account: people
                .iter()
                .enumerate()
                .filter_map(|(index, person)| Some((person.account?, index)))
                .collect(),
            by_team,
            table,
            site,
            people,
        })
    }

    pub fn row(&self, person: usize) -> &Row {
        &self.table.rows[self.people[person].row]
    }

    /// The people whom the course site itself ties to an upload: one, or a team.
    pub fn owners(&self, owner: Option<&Owner>) -> Vec<usize> {
        let Some(owner) = owner else { return Vec::new() };
        // A team's number may equal some participant's, so teams go first.
        let by_account = || self.by_account.get(&owner.account?).map(|&person| vec![person]);
        self.by_team.get(&plain(&owner.name)).cloned().or_else(by_account).unwrap_or_default()
    }

    /// The rows for a student: by the course site's number, which no student can mistype, or else by ID.
    pub fn find(&self, id: &str, owner: Option<&Owner>) -> Vec<usize> {
        Some(self.owners(owner)).filter(|people| !people.is_empty()).unwrap_or_else(|| self.by_id.all(id))
    }

    /// Whether the upload is a team's, and so belongs to no one member.
    pub fn is_team(&self, owner: Option<&Owner>) -> bool {
        owner.is_some_and(|owner| self.by_team.contains_key(&plain(&owner.name)))
    }

    pub fn with_id(&self, id: &str) -> Option<&Person> {
        self.by_id.all(id).first().map(|&person| &self.people[person])
    }

    /// The only person of that name.
    pub fn named(&self, name: &str) -> Option<&Person> {
        self.by_name.only(&plain(name)).map(|person| &self.people[person])
    }
}

fn site_of(table: &Table) -> Option<Site> {
    let participant = table.column(MOODLE_PARTICIPANT);
    let has_prefix = |row: &Row| row.get(participant).starts_with(|c: char| !c.is_ascii_digit());
    let has_moodle_column = table.column(&["status", "狀態", "grade", "成績"]).is_some();
    if participant.is_some() && has_moodle_column && table.rows.iter().all(has_prefix) {
        return Some(Site::Moodle);
    }
    let has_canvas_column =
        table.column(CANVAS_STUDENT_ID[1]).is_some() || table.header.iter().any(|cell| canvas_title(cell).is_some());
    (table.column(&["student", "lastname"]).is_some() && table.column(&["id"]).is_some() && has_canvas_column)
        .then_some(Site::Canvas)
}

/// The title in a Canvas assignment's header, `HW1 (4711)`.
pub fn canvas_title(header: &str) -> Option<&str> {
    let (title, number) = header.trim().strip_suffix(')')?.rsplit_once('(')?;
    number.parse::<u64>().is_ok().then(|| title.trim())
}

struct Columns {
    /// In order of preference.
    ids: Vec<Option<usize>>,
    /// The parts of the name.
    name: Vec<Option<usize>>,
    email: Option<usize>,
    account: Option<usize>,
}

impl Columns {
    fn find(table: &Table, site: Option<Site>) -> Result<Self> {
        let name = match table.column(NAME) {
            None => vec![table.column(FIRST_NAME), table.column(LAST_NAME)],
            whole => vec![whole],
        };
        let mut columns = Self { ids: vec![table.column(ID)], name, email: table.column(EMAIL), account: None };
        let is_bare_list = || table.rows.iter().all(|row| row.get(Some(0)).contains(|c: char| c.is_ascii_digit()));
        match site {
            Some(Site::Moodle) => columns.account = table.column(MOODLE_PARTICIPANT),
            Some(Site::Canvas) => {
                columns.ids = CANVAS_STUDENT_ID.map(|headers| table.column(headers)).into();
                columns.account = table.column(&["id"]);
            }
            None if table.header.is_empty() && is_bare_list() => {
                (columns.ids, columns.name) = (vec![Some(0)], vec![Some(1)])
            }
            None if columns.ids == [None] => {
                // With no other column for it, `student` is the ID.
                let id = table.column(&["student", "identifier"]).ok_or_else(|| table.lacks("id"))?;
                columns.ids = vec![Some(id)];
                columns.name.retain(|&column| column != Some(id));
            }
            None => {}
        }
        Ok(columns)
    }

    /// `None` for a row of Canvas's that is no student. The error is a message.
    fn person(
        &self,
        row: &Row,
        index: usize,
        site: Option<Site>,
        pattern: Option<&IdPattern>,
    ) -> Result<Option<Person>, String> {
        let name = ids::tidy(&self.name.iter().map(|&column| row.get(column)).collect::<Vec<_>>().join(" "));
        let label = row.get(self.account);
        let number = || ids::from_cell(label.trim_start_matches(|c: char| !c.is_ascii_digit())).ok()?.parse().ok();
        let not_a_number =
            || format!("`{label}` is not the course site's number for a student; download the file again");
        let account = match site {
            Some(Site::Canvas) if label.is_empty() || matches!(name.as_str(), "Student, Test" | "Test Student") => {
                return Ok(None);
            }
            Some(Site::Canvas) => Some(Account::Canvas(number().ok_or_else(not_a_number)?)),
            Some(Site::Moodle) => Some(Account::Moodle(number().ok_or_else(not_a_number)?)),
            None => None,
        };
        let cell = self.ids.iter().map(|&column| row.get(column)).find(|cell| !cell.is_empty());
        let mailbox = row.get(self.email).split('@').next().unwrap_or_default();
        let id = cell
            .map(ids::from_cell)
            .transpose()?
            .or_else(|| ids::in_names(pattern, [&name, mailbox]).into_iter().next());
        if id.is_none() && site.is_none() {
            return Err("this row has no ID; fill it in, or remove the row".into());
        }
        let has_id = id.is_some();
        let id = id.unwrap_or_else(|| if name.is_empty() { label.to_owned() } else { name.clone() });
        Ok(Some(Person { id, has_id, name: (!name.is_empty()).then_some(name), account, row: index }))
    }
}
