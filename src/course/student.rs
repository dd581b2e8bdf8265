//! Lists the class: who handed in what, who did not, and what the teacher decided about each.

use std::collections::{HashMap, HashSet};

use super::adjustments::{Adjustment, Change};
use super::download::Upload;
use super::roster::Roster;
use super::whose_upload::{Identity, best_spelling};
use crate::error::{Error, Result};
use crate::lms::{Owner, Owners};
use crate::messages::listed;
use crate::table::student_id::{self, Index};
use crate::table::tidy;

/// A row of the gradebook, before it is judged.
#[derive(Default)]
pub struct Student {
    /// Unique in the class, even without regard to case.
    pub id: String,
    /// The ID as it was found, which others may share.
    pub found_id: String,
    pub name: Option<String>,
    pub upload: Option<Upload>,
    /// Doubts that leave the score standing.
    pub flags: Vec<String>,
    /// Why no final score can be given: another upload has this ID.
    pub clash: Option<String>,
    /// Why an absent student may have handed in after all. They have no score until the teacher accepts the 0.
    pub doubt_about_absence: Option<String>,
    pub notes: Vec<String>,
    /// Each with its reason.
    pub changes: Vec<(Change, String)>,
    /// IDs of others whose work this might be.
    other_ids: Vec<String>,
}

impl Student {
    pub fn owner(&self) -> Option<&Owner> {
        self.upload.as_ref()?.owner.as_ref()
    }

    /// The first of the teacher's changes that `pick` accepts, and its reason.
    pub fn change<'a, T>(&'a self, pick: impl Fn(&'a Change) -> Option<T>) -> Option<(T, &'a str)> {
        self.changes.iter().find_map(|(change, reason)| Some((pick(change)?, reason.as_str())))
    }

    pub fn named(id: String, name: Option<String>) -> Self {
        Self { found_id: id.clone(), id, name, ..Self::default() }
    }

    pub fn label(&self) -> Option<&str> {
        self.upload.as_ref().map(|upload| upload.label.as_str())
    }
}

/// Sorted by id.
pub fn list(
    mut uploads: Vec<(Upload, Identity)>,
    roster: Option<&Roster>,
    adjustments: &[Adjustment],
    notices: &mut Vec<String>,
) -> Result<Vec<Student>> {
    let mut ignored = Vec::new();
    uploads.retain(|(upload, _)| {
        let Some(row) = adjustments.iter().find(|row| is_ignoring(row) && row.is_for(&upload.label)) else {
            return true;
        };
        notices.push(format!("`{}` was ignored: {}", upload.label, row.reason));
        ignored.push(upload.label.clone());
        false
    });
    let mut students = from_uploads(uploads, roster, adjustments);
    separate_equal_ids(&mut students);
    if let Some(roster) = roster {
        compare_with_roster(&mut students, roster);
    }
    attach_adjustments(adjustments, &ignored, &mut students, notices)?;
    students.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(students)
}

fn from_uploads(uploads: Vec<(Upload, Identity)>, roster: Option<&Roster>, adjustments: &[Adjustment]) -> Vec<Student> {
    let names = Index::of(uploads.iter().map(|(_, identity)| identity.id.as_str()));
    let mut students = Vec::new();
    for (upload, identity) in uploads {
        let mut rows = adjustments.iter().filter(|row| row.is_for(&upload.label));
        let name = upload.owner.as_ref().map(|owner| tidy(&owner.name));
        let mut student = match rows.find_map(|row| row.id.clone()) {
            Some(id) => Student::named(best_spelling(&id, roster.as_slice()), name),
            None => {
                // Namesakes on a course site are different students.
                let is_namesake = !identity.is_id && names.only(&identity.id).is_none();
                let Identity { id, other_ids, flag, note, .. } = identity;
                let student = Student::named(if is_namesake { upload.label.clone() } else { id }, name);
                Student { flags: Vec::from_iter(flag), notes: Vec::from_iter(note), other_ids, ..student }
            }
        };
        student.upload = Some(upload);
        students.push(student);
    }
    students
}

fn is_ignoring(row: &Adjustment) -> bool {
    row.changes.iter().any(|change| matches!(change, Change::Ignore))
}

/// The second upload with an ID becomes `ID~2`, and all of them wait for the teacher.
fn separate_equal_ids(students: &mut [Student]) {
    let mut by_id: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, student) in students.iter().enumerate() {
        by_id.entry(student.id.to_lowercase()).or_default().push(index);
    }
    for equal in by_id.values().filter(|equal| equal.len() > 1) {
        let labels: Vec<String> = equal.iter().filter_map(|&index| students[index].label().map(Into::into)).collect();
        let id = students[equal[0]].id.clone();
        let free = (2..).map(|copy| format!("{id}~{copy}")).filter(|id| !by_id.contains_key(&id.to_lowercase()));
        for (&index, unique) in equal.iter().zip([id.clone()].into_iter().chain(free)) {
            students[index].id = unique;
            students[index].clash = Some(format!("{} uploads have the ID {id}: {}.", equal.len(), listed(&labels)));
        }
    }
}

/// Adds the absent, and flags strangers. An absent student whose work may lie under another ID is flagged too.
fn compare_with_roster(students: &mut Vec<Student>, roster: &Roster) {
    let mut present = HashSet::new();
    let mut strangers = Vec::new();
    for (index, student) in students.iter_mut().enumerate() {
        let people = roster.find(&student.found_id, student.owner());
        match (people.first(), roster.team_of(student.owner())) {
            (None, _) => strangers.push(index),
            (_, Some(team)) => student.name = Some(team.name.clone()),
            (Some(&person), _) => student.name = roster.people.all[person].name.clone().or(student.name.take()),
        }
        present.extend(people);
    }
    let mut taken: HashSet<String> = students.iter().map(|student| student.id.to_lowercase()).collect();
    let mut absent = Vec::new();
    for (_, person) in roster.people.all.iter().enumerate().filter(|(index, _)| !present.contains(index)) {
        if taken.insert(person.id.to_lowercase()) {
            absent.push(Student::named(person.id.clone(), person.name.clone()));
        }
    }
    let absent_ids = Index::of(absent.iter().map(|student| student.id.as_str()));
    for (index, student) in students.iter_mut().enumerate() {
        let mut suspects: Vec<usize> = student.other_ids.iter().filter_map(|id| absent_ids.only(id)).collect();
        if strangers.binary_search(&index).is_ok() {
            student.flags.push(format!("{} is not on the roster.", student.found_id));
            suspects.extend((0..absent.len()).filter(|&other| resembles(student, &absent[other])));
        }
        suspects.dedup();
        for other in suspects {
            let label = student.label().unwrap_or_default();
            absent[other].flags.push(format!("Nothing was handed in under this ID, but `{label}` may be theirs."));
        }
    }
    students.extend(absent);
}

/// A site may list a group's upload under one member, and copy any member's grade to the others.
pub fn doubt_absences_in_groups(students: &mut [Student], rosters: &[&Roster]) {
    let is_group = |student: &&Student| {
        rosters.iter().any(|roster| matches!(roster.owners(student.owner()), Owners::GroupMember(_)))
    };
    let groups: Vec<_> = students.iter().filter(is_group).filter_map(Student::label).collect();
    let doubt = (!groups.is_empty()).then(|| {
        format!(
            "They may belong to a group that handed in ({}). If so, the site gives them the group's grade. \
             If not, accept the 0.",
            listed(&groups)
        )
    });
    for student in students.iter_mut().filter(|student| student.upload.is_none()) {
        student.doubt_about_absence.clone_from(&doubt);
    }
}

/// The same name, or an ID one typing error away. In a class numbered in order many IDs are that near,
/// so a known name that differs rules it out.
fn resembles(stranger: &Student, absent: &Student) -> bool {
    match (&stranger.name, &absent.name) {
        (Some(name), Some(other)) => name.contains(other.as_str()),
        _ => stranger.found_id.len() >= 5 && strsim::damerau_levenshtein(&stranger.found_id, &absent.id) == 1,
    }
}

/// A team's name may be spelled as in the download, and not as in the table.
fn only_upload_named(students: &[Student], name: &str) -> Option<usize> {
    let mut named =
        (0..students.len()).filter(|&index| students[index].owner().is_some_and(|owner| owner.name == name));
    named.next().filter(|_| named.next().is_none())
}

/// Gives each row of the adjustments to its student. A replacement can bring in one who is not listed.
pub fn attach_adjustments(
    adjustments: &[Adjustment],
    ignored: &[String],
    students: &mut Vec<Student>,
    notices: &mut Vec<String>,
) -> Result<()> {
    let mut by_id = Index::of(students.iter().map(|student| student.id.as_str()));
    for row in adjustments {
        let id = row.id.as_deref().unwrap_or_default();
        let mut found = match &row.upload {
            Some(_) => students.iter().position(|student| student.label().is_some_and(|label| row.is_for(label))),
            None => by_id.only(id).or_else(|| only_upload_named(students, id)),
        };
        if found.is_none()
            && row.upload.is_none()
            && row.changes.iter().any(|change| matches!(change, Change::Replacement(_)))
        {
            found = Some(students.len());
            students.push(Student::named(id.to_owned(), None));
            by_id = Index::of(students.iter().map(|student| student.id.as_str()));
        }
        let Some(student) = found.map(|index| &mut students[index]) else {
            let label = row.upload.as_deref().unwrap_or(id);
            if !ignored.iter().any(|label| row.is_for(label)) {
                notices.push(format!("{} was not used: the class has no `{label}`.", row.place));
            }
            continue;
        };
        if let Some(label) = row
            .upload
            .as_ref()
            .filter(|_| !id.is_empty() && student_id::loose(id) != student_id::loose(&student.found_id))
        {
            return Err(Error::Usage(format!(
                "{}: an earlier row gives `{label}` to {}; keep one",
                row.place, student.id
            )));
        }
        for change in &row.changes {
            if student.changes.iter().any(|(earlier, _)| earlier.conflicts_with(change)) {
                return Err(Error::Usage(format!(
                    "{}: an earlier row sets the same thing for {}; keep one",
                    row.place, student.id
                )));
            }
            student.changes.push((change.clone(), row.reason.clone()));
        }
    }
    Ok(())
}
