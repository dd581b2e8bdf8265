//! `[submissions] files`: takes the files that a problem asks for out of a hand-in.

use std::path::Path;

use super::names::{extension, file_name, stem};
use crate::compile::{Dependencies, Languages, Sources};
use crate::messages::{Argument, Message, message};

/// Lets the teacher's choice of a file stand for the one that is asked for, and then clears `chosen`.
/// Returns false when the choice is of another kind of file, so that nothing is to be taken by name.
pub fn obey_choice(all: &mut Sources, wanted: &[String], chosen: &mut Option<&str>, notes: &mut Vec<Message>) -> bool {
    let names = || all.files.iter().map(|file| file.name.clone());
    let find = |chosen| names().find(|name| name == chosen).or_else(|| names().find(|name| file_name(name) == chosen));
    let Some(file) = chosen.and_then(find) else { return true };
    let is_namesake = |a: &str, b: &str| file_name(a).eq_ignore_ascii_case(file_name(b));
    let mut alike: Vec<_> = wanted.iter().filter(|name| extension(name) == extension(&file)).collect();
    alike.sort_by_key(|name| (!is_namesake(name, &file), names().any(|other| is_namesake(&other, name))));
    let Some(&name) = alike.first() else { return false };
    if is_namesake(name, &file) && names().filter(|other| is_namesake(other, name)).count() == 1 {
        return true;
    }
    all.files.retain(|other| other.name == file || !is_namesake(&other.name, name));
    if all.rename(&file, name) {
        notes.push(message!("read-as-name", name = &file, other = name));
    }
    *chosen = None;
    true
}

/// Keeps those files under the names asked for, and whatever they use. Returns the names of the rest.
pub fn take(
    all: &mut Sources,
    wanted: &[String],
    languages: &Languages,
    notes: &mut Vec<Message>,
) -> Result<Vec<String>, Message> {
    for name in wanted {
        let mut found: Vec<_> =
            all.files.iter().filter(|it| file_name(&it.name).eq_ignore_ascii_case(file_name(name))).collect();
        if found.is_empty() {
            let is_asked_for =
                |other: &str| wanted.iter().any(|it| file_name(it).eq_ignore_ascii_case(file_name(other)));
            found.extend(
                all.files.iter().filter(|it| extension(&it.name) == extension(name) && !is_asked_for(&it.name)),
            );
            // A name with an ID or a `-1` added to it.
            let holds_name =
                |other: &str| file_name(other).to_lowercase().contains(&stem(file_name(name)).to_lowercase());
            if found.iter().any(|file| holds_name(&file.name)) {
                found.retain(|file| holds_name(&file.name));
            }
        }
        if found.iter().any(|file| Path::new(&file.name).ends_with(name)) {
            found.retain(|file| Path::new(&file.name).ends_with(name));
        }
        found.sort_by_key(|file| file.name != *name);
        let names: Vec<_> = found.iter().map(|file| file.name.clone()).collect();
        let Some(first) = found.first() else { return Err(message!("wanted-is-absent", name = name)) };
        if first.name != *name && found.iter().any(|other| other.bytes != first.bytes) {
            return Err(message!("wanted-is-unclear", name = name, names = Argument::names(&names)));
        }
        if all.rename(&names[0], name) && file_name(&names[0]) != file_name(name) {
            notes.push(message!("read-as-name", name = &names[0], other = name));
        }
    }
    if all.files.iter().all(|file| wanted.contains(&file.name)) {
        return Ok(Vec::new());
    }
    let dependencies = Dependencies::among(&all.files, languages);
    let used: Vec<String> = wanted.iter().flat_map(|name| dependencies.needed_by(name)).map(String::from).collect();
    let rest = all.files.extract_if(.., |file| !wanted.contains(&file.name) && !used.contains(&file.name));
    Ok(rest.map(|file| file.name).collect())
}
