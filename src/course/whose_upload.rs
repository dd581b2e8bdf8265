//! Decides whose an upload is.

use super::assignment::Assignment;
use super::roster::Roster;
use super::upload::Upload;
use crate::lms::Owners;
use crate::messages::message;
use crate::submission::{self, Kind, Unpacked};
use crate::table::{Person, student_id, tidy};

pub struct Identity {
    pub id: String,
    /// False when the ID is only a name, which two students may share.
    pub is_id: bool,
    /// IDs of others that the upload also has.
    pub other_ids: Vec<String>,
    pub flag: Option<String>,
    pub note: Option<String>,
}

/// One identity for each student whose row in a table names the upload's folder. Otherwise its one owner.
pub fn owners(
    upload: &Upload,
    unpack: impl Fn() -> Unpacked,
    assignment: &Assignment,
    rosters: &[&Roster],
) -> Vec<Identity> {
    let named = |roster: &&Roster| {
        let people = [&upload.label, &upload.stem].map(|name| roster.people.with_folder(name));
        let people = people.into_iter().find(|people| !people.is_empty())?;
        let of =
            |it: &Person| Identity { id: it.id.clone(), is_id: true, other_ids: Vec::new(), flag: None, note: None };
        Some(people.into_iter().map(of).collect())
    };
    rosters.iter().find_map(named).unwrap_or_else(|| vec![identify(upload, &unpack(), assignment, rosters)])
}

/// By the ID in a file's name; else the one that the folder, the course site or a table gives; else by name.
fn identify(upload: &Upload, unpacked: &Unpacked, assignment: &Assignment, rosters: &[&Roster]) -> Identity {
    let pattern = assignment.id_pattern();
    let in_files = ids_in_files(upload, unpacked, assignment);
    if let Some(team) = rosters.iter().find_map(|roster| roster.team_of(upload.owner.as_ref())) {
        // A team needs no student ID, and its files may name any number of its members.
        let id = if let [id] = &in_files[..] { id.clone() } else { team.name.clone() };
        return Identity { id, is_id: false, other_ids: Vec::new(), flag: None, note: None };
    }
    let listed = owner_in_tables(upload, rosters);
    let mut around = student_id::in_names(pattern, [upload.stem.as_str()]);
    around.extend(
        listed
            .filter(|person| person.has_id && pattern.is_none_or(|_| fits(assignment, &person.id)))
            .map(|person| person.id.clone()),
    );
    // A mistyped ID may well be a classmate's, and then only the name on the course site shows it.
    let site_name =
        upload.owner.as_ref().filter(|_| listed.is_none_or(|person| !person.has_id) && !in_files.is_empty());
    let namesake = site_name.and_then(|owner| {
        rosters.iter().filter_map(|roster| roster.people.named(&owner.name)).find(|person| person.has_id)
    });

    let confirmed = namesake.or(listed).filter(|person| person.has_id && fits(assignment, &person.id));
    if let Some(person) = confirmed.filter(|person| {
        !in_files.is_empty() && in_files.iter().all(|id| student_id::loose(id) != student_id::loose(&person.id))
    }) {
        let flag = format!(
            "The file's name says {}, but the course site says that {} handed it in, so it counts as theirs.",
            in_files.join(", "),
            person.id
        );
        return Identity { id: person.id.clone(), is_id: true, other_ids: Vec::new(), flag: Some(flag), note: None };
    }

    let mut found: Vec<String> = Vec::new();
    for id in in_files.iter().chain(&around) {
        if !found.iter().any(|known| student_id::loose(known) == student_id::loose(id)) {
            found.push(id.clone());
        }
    }
    if let [id, others @ ..] = &found[..] {
        let flag = (!others.is_empty())
            .then(|| format!("The upload has more than one ID: {}. The first was taken.", found.join(", ")));
        let note = (pattern.is_some() && in_files.is_empty() && upload.owner.is_some())
            .then(|| message!("id-from-site").to_string());
        return Identity { id: best_spelling(id, rosters), is_id: true, other_ids: others.to_vec(), flag, note };
    }

    let stem = tidy(&upload.stem);
    let with_id = |id: &str| rosters.iter().find_map(|roster| roster.people.with_id(id));
    let by_name = || {
        rosters
            .iter()
            .find_map(|roster| roster.people.named(&stem).filter(|_| roster.lms.is_none() || upload.owner.is_none()))
    };
    let by_word = || {
        let names = upload.entries.iter().map(|entry| submission::stem(&entry.name)).chain([stem.as_str()]);
        // A short word, such as the 1 of `hw_1.c`, fits an ID by chance.
        let words = names.flat_map(|name| name.split(|c: char| !c.is_alphanumeric())).filter(|word| word.len() >= 5);
        let mut people = words.filter_map(with_id).filter(|person| person.has_id);
        people.next().filter(|first| people.all(|other| other.id == first.id))
    };
    // A login is as unique as an ID, and a name is not.
    let is_unique = upload.owner.as_ref().is_none_or(|owner| owner.login.is_some());
    let person = listed.or_else(|| with_id(&stem).filter(|_| is_unique)).or_else(by_word).or_else(by_name);
    let flag = match person {
        _ if pattern.is_none() => None,
        Some(person) if person.has_id && student_id::loose(&person.id) == student_id::loose(&stem) => None,
        Some(person) if person.has_id => {
            Some(format!("No name in the upload fits the ID pattern. It was matched to {}.", person.id))
        }
        _ => Some("No student ID is in the name.".into()),
    };
    let id = match person {
        Some(person) if student_id::loose(&person.id) == student_id::loose(&stem) => best_spelling(&stem, rosters),
        Some(person) => person.id.clone(),
        None if stem.is_empty() => upload.label.clone(),
        None => stem,
    };
    Identity { id, is_id: person.is_some() || is_unique, other_ids: Vec::new(), flag, note: None }
}

/// The names of programs and archives come first, because a data file's name may hold any number.
fn ids_in_files(upload: &Upload, unpacked: &Unpacked, assignment: &Assignment) -> Vec<String> {
    let outer = upload.entries.iter().map(|entry| entry.name.as_str());
    let inner = unpacked.files.iter().map(|file| file.name.as_str());
    let names = outer.chain(inner).chain(unpacked.left_out.iter().map(|(name, _)| name.as_str()));
    let (programs, others): (Vec<_>, Vec<_>) =
        names.partition(|name| Kind::by_name(name, &assignment.languages).may_hold_program());
    let pattern = assignment.id_pattern();
    let documents = || others.into_iter().filter(|name| Kind::by_name(name, &assignment.languages) != Kind::Data);
    Some(student_id::in_names(pattern, programs))
        .filter(|ids| !ids.is_empty())
        .unwrap_or_else(|| student_id::in_names(pattern, documents()))
}

/// The one person whom the course site ties to the upload, from a table that knows their ID if any does.
fn owner_in_tables<'a>(upload: &Upload, rosters: &[&'a Roster]) -> Option<&'a Person> {
    let owners = rosters.iter().filter_map(|roster| match roster.owners(upload.owner.as_ref()) {
        Owners::Person(person) | Owners::GroupMember(person) => Some(&roster.people.all[person]),
        _ => None,
    });
    owners.min_by_key(|person| !person.has_id)
}

/// Whether a table's ID is of the kind that students put in names, and not a login, say.
fn fits(assignment: &Assignment, id: &str) -> bool {
    !student_id::in_names(assignment.id_pattern(), [id]).is_empty()
}

/// A table knows an ID's capitals best, but may have lost its leading zeros.
pub fn best_spelling(id: &str, rosters: &[&Roster]) -> String {
    let listed = rosters.iter().find_map(|roster| roster.people.with_id(id)).map(|person| person.id.as_str());
    listed.filter(|listed| listed.len() >= id.len()).unwrap_or(id).to_owned()
}
