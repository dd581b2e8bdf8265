//! Splits a class's download into uploads, whatever its layout.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::assignment::Assignment;
use super::site_uploads;
use super::upload::Upload;
use crate::compile::{self, NotOneProgram};
use crate::error::{Error, Result};
use crate::lms;
use crate::messages::listed;
use crate::model::{Flag, FlagKind};
use crate::submission::{self, Entry, Kind, Tree, Unpacked};
use crate::table::student_id;

const MAX_ENTRIES: usize = 200_000;
const KNOWN_CLUTTER: [&str; 9] = [
    ".git",
    ".gitignore",
    ".gitattributes",
    ".gitkeep",
    ".DS_Store",
    "__MACOSX",
    "Thumbs.db",
    "desktop.ini",
    ".vscode",
];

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
pub fn split(tree: &Tree, assignment: &Assignment, notices: &mut Vec<String>) -> Vec<Upload> {
    let mut entries = tree.entries().to_vec();
    let (mut uploads, mut depth) = (Vec::new(), 0);
    loop {
        for lms in lms::ALL {
            uploads.extend(site_uploads::take(tree, &mut entries, lms, assignment));
        }
        if !uploads.is_empty() || !is_wrapped(tree, &entries, assignment) {
            break;
        }
        entries.iter_mut().for_each(|entry| entry.name = inside_folder(entry).name);
        depth += 1;
    }
    notices.extend(notice_of_ignored(tree, depth));
    let (in_folders, loose): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| entry.name.contains('/'));
    let mut plain = Vec::new();
    for files in in_folders.chunk_by(|a, b| top(a) == top(b)) {
        let label = top(&files[0]).to_owned();
        let entries = files.iter().map(inside_folder).collect();
        plain.push(Upload { stem: label.clone(), label, entries, ..Upload::default() });
    }
    add_loose_files(&mut plain, loose, assignment, notices);
    let mut sites = uploads.iter().filter_map(|upload| Some(lms::of(upload.owner.as_ref()?.site).facts()));
    if let Some(facts) = sites.find(|facts| facts.is_known_second_hand) {
        let message = format!("Its name does not fit the rest of this download from {}.", facts.site);
        plain.iter_mut().for_each(|upload| upload.flags.push(Flag::new(FlagKind::Identity, &message)));
    }
    uploads.extend(plain);
    uploads.sort_by(|a, b| a.label.cmp(&b.label));
    uploads
}

/// What is clutter within a hand-in, such as `.backup` or `node_modules`, may be a whole hand-in at this depth.
fn notice_of_ignored(tree: &Tree, depth: usize) -> Option<String> {
    let is_known =
        |name: &str| name.starts_with("._") || KNOWN_CLUTTER.iter().any(|known| name.eq_ignore_ascii_case(known));
    let beside_uploads = tree.ignored.iter().filter(|path| path.matches('/').count() == depth);
    let names: Vec<_> = beside_uploads.filter(|path| !is_known(submission::file_name(path))).collect();
    (!names.is_empty())
        .then(|| format!("Left out as clutter: {}. If one is a student's work, rename it.", listed(&names)))
}

fn top(entry: &Entry) -> &str {
    entry.name.split('/').next().unwrap_or_default()
}

fn inside_folder(entry: &Entry) -> Entry {
    entry.renamed(entry.name.split_once('/').map_or(&entry.name, |(_, rest)| rest))
}

/// Whether everything lies in one folder that holds the class, and not the work of its only student.
fn is_wrapped(tree: &Tree, entries: &[Entry], assignment: &Assignment) -> bool {
    let folder = top(&entries[0]);
    if !entries.iter().all(|entry| entry.name.contains('/') && top(entry) == folder) {
        return false;
    }
    let pattern = assignment.id_pattern();
    let inside: Vec<_> = entries.iter().map(inside_folder).collect();
    let is_from_site = |entry: &Entry| {
        let names = [submission::file_name(&entry.name), &entry.name];
        lms::ALL.iter().any(|lms| names.iter().any(|name| lms.read_name(name).is_some()))
    };
    let ids_in = |entry: &Entry| student_id::in_names(pattern, [entry.name.as_str()]);
    if inside.iter().any(is_from_site) || inside.iter().flat_map(ids_in).collect::<HashSet<_>>().len() > 1 {
        return true;
    }
    if !student_id::in_names(pattern, [folder]).is_empty() {
        return false;
    }
    let Unpacked { files, failure, .. } = Unpacked::gather(tree, &inside, &assignment.languages);
    if !assignment.is_lone_problem {
        // One student has several programs too, but only one for each problem.
        let patterns = assignment.parts.iter().flat_map(|part| &part.wanted.patterns).filter(|it| !it.is_folder());
        let mut counts = patterns.map(|pattern| files.iter().filter(|file| pattern.fits(&file.name)).count());
        let sources = files.iter().filter(|file| assignment.languages.of_file(&file.name).is_some()).count();
        return failure.is_some() || (sources > assignment.parts.len() && counts.all(|count| count != 1));
    }
    failure.is_some() || matches!(compile::choose(files, &assignment.languages), Err(NotOneProgram::Several(_)))
}

/// Each program is an upload. Any other file joins the one with its stem or its ID, as a report joins its source.
fn add_loose_files(uploads: &mut Vec<Upload>, loose: Vec<Entry>, assignment: &Assignment, notices: &mut Vec<String>) {
    let alone = |entry: Entry| Upload {
        label: entry.name.clone(),
        stem: submission::stem(&entry.name).to_owned(),
        entries: vec![entry],
        ..Upload::default()
    };
    // In an assignment a student has several sources, which their ID joins.
    let stands_alone = |entry: &Entry| match Kind::by_name(&entry.name, &assignment.languages) {
        Kind::Source if !assignment.is_lone_problem => {
            student_id::in_names(assignment.id_pattern(), [entry.name.as_str()]).is_empty()
        }
        kind => kind.may_hold_program(),
    };
    let (programs, others): (Vec<_>, Vec<_>) = loose.into_iter().partition(stands_alone);
    uploads.extend(programs.into_iter().map(alone));
    let key = |label: &str, stem: &str| {
        let ids = student_id::in_names(assignment.id_pattern(), [label]);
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
