//! Loads all the problems that one PROBLEM argument stands for.

use std::path::{Path, PathBuf};

use super::archive;
use super::formats::{LoadedProblem, load};
use crate::cache::Cache;
use crate::error::Result;
use crate::problem::{AssignmentFile, course_file, inherited_by, is_assignment};

/// The problems of an assignment, in its order, or else one problem.
pub struct Loaded {
    pub assignment: Option<AssignmentFile>,
    pub problems: Vec<LoadedProblem>,
}

/// A folder in the cache has no course above it, so it takes the one at `named_from`.
pub fn load_all(folder: &Path, named_from: &Path, cache: &Cache) -> Result<Loaded> {
    let is_unpacked = folder.starts_with(cache.root());
    let course = course_file(if is_unpacked { named_from } else { folder });
    let Some(assignment) = AssignmentFile::find(folder)? else {
        let inherited = if is_unpacked { Vec::from_iter(course) } else { inherited_by(folder)? };
        return Ok(Loaded { assignment: None, problems: vec![load(folder, &inherited)?] });
    };
    let inherited: Vec<PathBuf> = course.into_iter().chain([assignment.file.path.clone()]).collect();
    let mut problems: Vec<LoadedProblem> = Vec::new();
    for row in &assignment.problems {
        let (path, refuse) =
            (assignment.path_of(row.get_ref()), |message| assignment.file.error_at(row.span(), message));
        let path = if archive::is_archive(&path) { archive::unpack(&path, cache)? } else { path };
        if !path.is_dir() || is_assignment(&path) {
            let written = row.get_ref().path.display();
            return Err(refuse(format!("`{written}` is no problem's folder; give a path from this file's folder")));
        }
        let loaded = load(&path, &inherited)?;
        let name = &loaded.problem.name;
        if problems.iter().any(|other| other.problem.name.eq_ignore_ascii_case(name)) {
            return Err(refuse(format!("two problems are named `{name}`; list it once, or rename one folder")));
        }
        problems.push(loaded);
    }
    Ok(Loaded { assignment: Some(assignment), problems })
}
