//! Splits a class's download into uploads, whatever its layout.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::ids;
use super::lms::{self, LmsName, Owner};
use crate::compile::{NotOneProgram, Sources};
use crate::error::{Error, Result};
use crate::problem::Problem;
use crate::submission::{self, Entry, Kind, Tree, Unpacked};

const MAX_ENTRIES: usize = 200_000;

/// What one student handed in.
#[derive(Clone)]
pub struct Upload {
    /// Its name in the download: a file, a folder, or a course site's name and number.
    pub label: String,
    /// The last resort for an ID.
    pub stem: String,
    pub owner: Option<Owner>,
    /// Named as the student named them.
    pub entries: Vec<Entry>,
}

/// `excluded` are the teacher's own files, which may lie in the class's folder.
pub fn open(path: &Path, excluded: &[&Path]) -> Result<Tree> {
    let tree = if path.is_dir() {
        Tree::of_folder(path, excluded, MAX_ENTRIES)?
    } else {
        Tree::of_zip_file(path, MAX_ENTRIES)?
    };
    if tree.entries().iter().all(Entry::is_placeholder) {
        return Err(Error::invalid(
            path,
            "it holds no submissions; give the folder or the zip with the students' files",
        ));
    }
    Ok(tree)
}

/// Sorted by label.
pub fn split(tree: &Tree, problem: &Problem, notices: &mut Vec<String>) -> Vec<Upload> {
    let mut entries = tree.entries().to_vec();
    let mut uploads = take_owned(&mut entries, lms::moodle);
    while uploads.is_empty() && is_wrapped(tree, &entries, problem) {
        entries.iter_mut().for_each(|entry| entry.name = inside_folder(entry).name);
    }
    if is_from_canvas(&entries, problem) {
        uploads.extend(take_owned(&mut entries, lms::canvas));
    }
    let (in_folders, loose): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| entry.name.contains('/'));
    let mut plain = Vec::new();
    for files in in_folders.chunk_by(|a, b| top(a) == top(b)) {
        let label = top(&files[0]).to_owned();
        plain.push(Upload {
            stem: label.clone(),
            label,
            owner: None,
            entries: files.iter().map(inside_folder).collect(),
        });
    }
    add_loose_files(&mut plain, loose, problem, notices);
    uploads.extend(plain);
    uploads.sort_by(|a, b| a.label.cmp(&b.label));
    uploads
}

fn top(entry: &Entry) -> &str {
    entry.name.split('/').next().unwrap_or_default()
}

fn inside_folder(entry: &Entry) -> Entry {
    entry.renamed(entry.name.split_once('/').map_or(&entry.name, |(_, rest)| rest))
}

/// Moves out the entries that a course site named, grouped by their owner.
fn take_owned(entries: &mut Vec<Entry>, parse: fn(&str) -> Option<LmsName>) -> Vec<Upload> {
    let mut uploads = BTreeMap::new();
    entries.retain(|entry| {
        let Some(LmsName { owner, file, .. }) = parse(&entry.name) else { return true };
        let upload = uploads.entry(owner.label.clone()).or_insert_with(|| Upload {
            label: owner.label.clone(),
            stem: owner.name.clone(),
            owner: Some(owner),
            entries: Vec::new(),
        });
        upload.entries.push(entry.renamed(&file));
        false
    });
    uploads.into_values().collect()
}

/// Whether everything lies in one folder that holds the class, and not the work of its only student.
fn is_wrapped(tree: &Tree, entries: &[Entry], problem: &Problem) -> bool {
    let folder = top(&entries[0]);
    if !entries.iter().all(|entry| entry.name.contains('/') && top(entry) == folder) {
        return false;
    }
    let pattern = problem.submissions.id_pattern.as_ref();
    let inside: Vec<_> = entries.iter().map(inside_folder).collect();
    let owns_lms_name = inside.iter().any(|entry| lms::canvas(submission::file_name(&entry.name)).is_some());
    let ids_in = |entry: &Entry| ids::in_names(pattern, [entry.name.as_str()]);
    if owns_lms_name || inside.iter().flat_map(ids_in).collect::<HashSet<_>>().len() > 1 {
        return true;
    }
    if !ids::in_names(pattern, [folder]).is_empty() {
        return false;
    }
    let Unpacked { files, failure, .. } = Unpacked::gather(tree, &inside, &problem.languages);
    failure.is_some() || matches!(Sources::choose(files, &problem.languages), Err(NotOneProgram::Several(_)))
}

/// A course's own naming, such as `hw_1_109062001_lin.c` or `lin_109062001_1_bingo.c`, has Canvas's shape too.
fn is_from_canvas(entries: &[Entry], problem: &Problem) -> bool {
    let names: Vec<_> = entries.iter().filter_map(|entry| lms::canvas(&entry.name)).collect();
    let short_ids: Vec<_> = names.iter().filter_map(|name| name.file_id.as_ref()).filter(|id| id.len() < 3).collect();
    let repeats_file_id = short_ids.iter().collect::<HashSet<_>>().len() < short_ids.len();
    let is_one_owner = names.iter().all(|name| name.owner.label == names[0].owner.label);
    let has_several_students = || {
        let pattern = problem.submissions.id_pattern.as_ref();
        names.len() > 1 && ids::in_names(pattern, entries.iter().map(|entry| entry.name.as_str())).len() > 1
    };
    2 * names.len() >= entries.len() && !repeats_file_id && !(is_one_owner && has_several_students())
}

/// Each program is an upload. Any other file joins the one with its stem or its ID, as a report joins its source.
fn add_loose_files(uploads: &mut Vec<Upload>, loose: Vec<Entry>, problem: &Problem, notices: &mut Vec<String>) {
    let alone = |entry: Entry| Upload {
        label: entry.name.clone(),
        stem: submission::stem(&entry.name).to_owned(),
        owner: None,
        entries: vec![entry],
    };
    let (programs, others): (Vec<_>, Vec<_>) =
        loose.into_iter().partition(|entry| Kind::by_name(&entry.name, &problem.languages).may_hold_program());
    uploads.extend(programs.into_iter().map(alone));
    let key = |label: &str, stem: &str| {
        let ids = ids::in_names(problem.submissions.id_pattern.as_ref(), [label]);
        ids.into_iter().next().as_deref().unwrap_or(stem).to_lowercase()
    };
    let mut by_key: BTreeMap<String, usize> =
        uploads.iter().enumerate().map(|(index, upload)| (key(&upload.label, &upload.stem), index)).collect();
    for entry in others {
        if matches!(entry.name.as_str(), "a.out" | "a.exe") {
            notices.push(format!("`{}` belongs to no student, and was left out.", entry.name));
            continue;
        }
        let index = *by_key.entry(key(&entry.name, submission::stem(&entry.name))).or_insert(uploads.len());
        match uploads.get_mut(index) {
            Some(upload) => upload.entries.push(entry),
            None => uploads.push(alone(entry)),
        }
    }
}
