//! Decides whose an upload is.

use super::download::Upload;
use super::ids;
use super::register::{Person, Register};
use crate::problem::Problem;
use crate::submission::{self, Kind, Unpacked};

pub struct Identity {
    pub id: String,
    /// False when the ID is only a name, which two students may share.
    pub is_id: bool,
    /// IDs of others that the upload also bears.
    pub other_ids: Vec<String>,
    pub flag: Option<String>,
    pub note: Option<String>,
}

/// By the ID in a file's name; else the one that the folder, the course site or a table gives; else by name.
pub fn identify(upload: &Upload, unpacked: &Unpacked, problem: &Problem, registers: &[&Register]) -> Identity {
    let pattern = problem.submissions.id_pattern.as_ref();
    let in_files = ids_in_files(upload, unpacked, problem);
    let listed = owner_in_tables(upload, registers);
    let mut around = ids::in_names(pattern, [upload.stem.as_str()]);
    around.extend(
        listed
            .filter(|person| person.has_id && pattern.is_none_or(|_| fits(problem, &person.id)))
            .map(|person| person.id.clone()),
    );
    // A mistyped ID may well be a classmate's, and then only the name on the course site shows it.
    let site_name =
        upload.owner.as_ref().filter(|_| listed.is_none_or(|person| !person.has_id) && !in_files.is_empty());
    let namesake = site_name.and_then(|owner| {
        registers.iter().filter_map(|register| register.named(&owner.name)).find(|person| person.has_id)
    });

    let vouched = namesake.or(listed).filter(|person| person.has_id && fits(problem, &person.id));
    if let Some(person) = vouched
        .filter(|person| !in_files.is_empty() && in_files.iter().all(|id| ids::loose(id) != ids::loose(&person.id)))
    {
        let flag = format!(
            "The file's name says {}, but the course site says that {} handed it in, so it counts as theirs.",
            in_files.join(", "),
            person.id
        );
        return Identity { id: person.id.clone(), is_id: true, other_ids: Vec::new(), flag: Some(flag), note: None };
    }

    let mut found: Vec<String> = Vec::new();
    for id in in_files.iter().chain(&around) {
        if !found.iter().any(|known| ids::loose(known) == ids::loose(id)) {
            found.push(id.clone());
        }
    }
    if let [id, others @ ..] = &found[..] {
        let flag = (!others.is_empty())
            .then(|| format!("The upload bears more than one ID: {}. The first was taken.", found.join(", ")));
        let note = (pattern.is_some() && in_files.is_empty() && upload.owner.is_some())
            .then(|| "The file's name holds no student ID, so the one from the course site was taken.".to_owned());
        return Identity { id: respelt(id, registers), is_id: true, other_ids: others.to_vec(), flag, note };
    }

    let stem = ids::tidy(&upload.stem);
    let with_id = |id: &str| registers.iter().find_map(|register| register.with_id(id));
    let by_name = || {
        registers
            .iter()
            .find_map(|register| register.named(&stem).filter(|_| register.site.is_none() || upload.owner.is_none()))
    };
    let by_word = || {
        let names = upload.entries.iter().map(|entry| submission::stem(&entry.name)).chain([stem.as_str()]);
        // A short word, such as the 1 of `hw_1.c`, fits an ID by chance.
        let words = names.flat_map(|name| name.split(|c: char| !c.is_alphanumeric())).filter(|word| word.len() >= 5);
        let mut people = words.filter_map(with_id).filter(|person| person.has_id);
        people.next().filter(|first| people.all(|other| other.id == first.id))
    };
    let person = listed.or_else(|| with_id(&stem).filter(|_| upload.owner.is_none())).or_else(by_word).or_else(by_name);
    let flag = match person {
        _ if pattern.is_none() => None,
        Some(person) if person.has_id && ids::loose(&person.id) == ids::loose(&stem) => None,
        Some(person) if person.has_id => {
            Some(format!("No name in the upload fits the ID pattern. It was matched to {}.", person.id))
        }
        _ => Some("No student ID is in the name.".into()),
    };
    let id = match person {
        Some(person) if ids::loose(&person.id) == ids::loose(&stem) => respelt(&stem, registers),
        Some(person) => person.id.clone(),
        None if stem.is_empty() => upload.label.clone(),
        None => stem,
    };
    Identity { id, is_id: person.is_some() || upload.owner.is_none(), other_ids: Vec::new(), flag, note: None }
}

/// Programs and archives speak first: a data file's name may hold any number.
fn ids_in_files(upload: &Upload, unpacked: &Unpacked, problem: &Problem) -> Vec<String> {
    let outer = upload.entries.iter().map(|entry| entry.name.as_str());
    let inner = unpacked.files.iter().map(|file| file.name.as_str());
    let names = outer.chain(inner).chain(unpacked.left_out.iter().map(|(name, _)| name.as_str()));
    let (programs, others): (Vec<_>, Vec<_>) =
        names.partition(|name| Kind::by_name(name, &problem.languages).may_hold_program());
    let pattern = problem.submissions.id_pattern.as_ref();
    let documents = || others.into_iter().filter(|name| Kind::by_name(name, &problem.languages) != Kind::Data);
    Some(ids::in_names(pattern, programs))
        .filter(|ids| !ids.is_empty())
        .unwrap_or_else(|| ids::in_names(pattern, documents()))
}

/// The one person whom the course site ties to the upload, from a table that knows their ID if any does.
fn owner_in_tables<'a>(upload: &Upload, registers: &[&'a Register]) -> Option<&'a Person> {
    let owners = registers.iter().filter_map(|register| match register.owners(upload.owner.as_ref())[..] {
        [person] if !register.is_team(upload.owner.as_ref()) => Some(&register.people[person]),
        _ => None,
    });
    owners.min_by_key(|person| !person.has_id)
}

/// Whether a table's ID is of the kind that students put in names, and not a login, say.
fn fits(problem: &Problem, id: &str) -> bool {
    !ids::in_names(problem.submissions.id_pattern.as_ref(), [id]).is_empty()
}

/// A table knows an ID's capitals best, but may have lost its leading zeros.
pub fn respelt(id: &str, registers: &[&Register]) -> String {
    let listed = registers.iter().find_map(|register| register.with_id(id)).map(|person| person.id.as_str());
    listed.filter(|listed| listed.len() >= id.len()).unwrap_or(id).to_owned()
}
