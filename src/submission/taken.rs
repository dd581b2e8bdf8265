//! `[submissions] files`: takes the files that a problem asks for out of a hand-in.

use std::path::Path;

use super::names::{extension, file_name};
use crate::compile::{Dependencies, Languages, Sources};
use crate::messages::{Argument, Message, message};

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
    let dependencies = Dependencies::among(&all.files, languages);
    let used: Vec<String> = wanted.iter().flat_map(|name| dependencies.needed_by(name)).map(String::from).collect();
    let rest = all.files.extract_if(.., |file| !wanted.contains(&file.name) && !used.contains(&file.name));
    Ok(rest.map(|file| file.name).collect())
}
