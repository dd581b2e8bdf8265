//! A table with a row for each student.

use std::collections::HashMap;

use super::cell::{plain, tidy};
use super::headers::{EMAIL, FIRST_NAME, FOLDER, ID, LAST_NAME, NAME};
use super::id_pattern::IdPattern;
use super::reader::Table;
use super::row::Row;
use super::student_id::{self, Index};
use crate::error::Result;

pub struct Person {
    /// The student ID, or the name when there is none.
    pub id: String,
    pub has_id: bool,
    pub name: Option<String>,
    /// The number by which a course site knows them. It is not their student ID.
    pub number: Option<u64>,
    /// The name that they log in with, on a site whose downloads go by that.
    pub login: Option<String>,
    pub team: Option<Team>,
    /// The index of their row in the table.
    pub row: usize,
}

pub struct Team {
    pub name: String,
    /// The name as the course site spells it in a download.
    pub in_download: String,
}

pub struct People {
    pub table: Table,
    pub all: Vec<Person>,
    by_id: Index,
    by_name: Index,
    by_number: HashMap<u64, usize>,
    by_team: HashMap<String, Vec<usize>>,
    by_login: Index,
    by_folder: Index,
}

impl People {
    pub fn new(table: Table, mut all: Vec<Person>) -> Self {
        let ids = Index::of(all.iter().map(|person| person.id.as_str()));
        for person in all.iter_mut().filter(|person| !person.has_id && ids.only(&person.id).is_none()) {
            person.id.extend(person.number.map(|number| format!("_{number}")));
        }
        let (mut by_number, mut by_team) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
        for (index, person) in all.iter().enumerate() {
            by_number.extend(person.number.map(|number| (number, index)));
            if let Some(team) = &person.team {
                by_team.entry(team.in_download.clone()).or_default().push(index);
            }
        }
        let names: Vec<_> = all.iter().map(|person| plain(person.name.as_deref().unwrap_or_default())).collect();
        let by_id = Index::of(all.iter().map(|person| person.id.as_str()));
        let by_login = Index::of(all.iter().map(|person| person.login.as_deref().unwrap_or_default()));
        let column = table.column(FOLDER);
        let by_folder = Index::of(all.iter().map(|person| folder_in(table.rows[person.row].get(column))));
        let by_name = Index::of(names.iter().map(String::as_str));
        Self { by_id, by_name, by_number, by_team, by_login, by_folder, table, all }
    }

    /// Reads a teacher's own list: a CSV with a column of IDs, or a bare list.
    pub fn of_plain_list(table: Table) -> Result<Self> {
        let mut columns = PersonColumns::by_header(&table);
        if table.header.is_empty() && table.cells(0).all(|cell| cell.contains(|c: char| c.is_ascii_digit())) {
            (columns.ids, columns.name) = (vec![0], vec![1]);
        } else if columns.ids.is_empty() {
            // With no other column for it, `student` is the ID.
            let id = table.column(&["student", "identifier"]).ok_or_else(|| table.lacks("id"))?;
            columns.ids = vec![id];
            columns.name.retain(|&column| column != id);
        }
        let all = (0..table.rows.len()).map(|row| columns.person(&table, row, None)).collect::<Result<_>>()?;
        Ok(Self::new(table, all))
    }

    pub fn row(&self, person: usize) -> &Row {
        &self.table.rows[self.all[person].row]
    }

    pub fn all_with_id(&self, id: &str) -> Vec<usize> {
        self.by_id.all(id)
    }

    pub fn with_id(&self, id: &str) -> Option<&Person> {
        self.by_id.all(id).first().map(|&person| &self.all[person])
    }

    /// The only person of that name.
    pub fn named(&self, name: &str) -> Option<&Person> {
        self.position_of_name(name).map(|person| &self.all[person])
    }

    pub fn position_of_name(&self, name: &str) -> Option<usize> {
        self.by_name.only(&plain(name))
    }

    pub fn with_login(&self, login: &str) -> Option<usize> {
        self.by_login.only(login)
    }

    /// Everyone whose row names this folder or file of the download.
    pub fn with_folder(&self, name: &str) -> Vec<&Person> {
        self.by_folder.all(name).into_iter().map(|person| &self.all[person]).collect()
    }

    pub fn with_number(&self, number: u64) -> Option<usize> {
        self.by_number.get(&number).copied()
    }

    /// The members of the only team that a download spells in this way.
    pub fn in_team(&self, in_download: &str) -> Option<Vec<usize>> {
        let members = self.by_team.get(in_download)?;
        let team = |&person: &usize| self.all[person].team.as_ref().map(|team| &team.name);
        members.iter().all(|member| team(member) == team(&members[0])).then(|| members.clone())
    }
}

/// The last part of a path, or the folder that `git clone` makes of an address.
fn folder_in(cell: &str) -> &str {
    let name = cell.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or_default();
    name.strip_suffix(".git").unwrap_or(name)
}

/// Where a table says who each row is.
pub struct PersonColumns {
    /// In order of preference.
    pub ids: Vec<usize>,
    /// The parts of the name.
    pub name: Vec<usize>,
    pub email: Option<usize>,
    /// The course site's number, perhaps after a word.
    pub number: Option<usize>,
}

impl PersonColumns {
    pub fn by_header(table: &Table) -> Self {
        let name = match table.column(NAME) {
            Some(whole) => vec![whole],
            None => [FIRST_NAME, LAST_NAME].iter().filter_map(|part| table.column(part)).collect(),
        };
        Self { ids: Vec::from_iter(table.column(ID)), name, email: table.column(EMAIL), number: None }
    }

    /// A course site's row may lack an ID. `pattern` then looks for one in the name and the email address.
    pub fn person(&self, table: &Table, index: usize, pattern: Option<&IdPattern>) -> Result<Person> {
        let row = &table.rows[index];
        let name = tidy(&self.name.iter().map(|&column| row.get(Some(column))).collect::<Vec<_>>().join(" "));
        let label = row.get(self.number);
        let digits = student_id::from_cell(label.trim_start_matches(|c: char| !c.is_ascii_digit()));
        let number = digits.ok().and_then(|digits| digits.parse().ok());
        if self.number.is_some() && number.is_none() {
            let message = format!("`{label}` is not the course site's number for a student; download the file again");
            return Err(table.error(row, message));
        }
        let cell = self.ids.iter().map(|&column| row.get(Some(column))).find(|cell| !cell.is_empty());
        let mailbox = row.get(self.email).split('@').next().unwrap_or_default();
        // Brightspace starts each ID with `#`.
        let id = cell
            .map(|cell| student_id::from_cell(cell.trim_start_matches('#')))
            .transpose()
            .map_err(|message| table.error(row, message))?;
        let id = id.or_else(|| student_id::in_names(pattern, [&name, mailbox]).into_iter().next());
        if id.is_none() && number.is_none() {
            return Err(table.error(row, "this row has no ID; fill it in, or remove the row"));
        }
        let has_id = id.is_some();
        let id = id.unwrap_or_else(|| if name.is_empty() { label.to_owned() } else { name.clone() });
        Ok(Person { id, has_id, name: (!name.is_empty()).then_some(name), number, login: None, team: None, row: index })
    }
}
