//! Files that the graded program does not use, although they may be the work that was meant.

use crate::compile::{Dependencies, Sources};
use crate::source::is_test_name;

/// A program whose `main` is misspelt or never called, or another version of one of the program's files.
pub fn unused_work(sources: &Sources) -> Vec<String> {
    if sources.code().nth(1).is_none() || sources.main.starts_with("dauber_") {
        return Vec::new();
    }
    let dependencies = Dependencies::in_language(&sources.files, &sources.language);
    let needed = Dependencies::needed_in(sources);
    let (used, unused): (Vec<_>, Vec<_>) =
        dependencies.units.iter().partition(|unit| needed.contains(unit.file.name.as_str()));
    let suspects = unused.into_iter().filter(|unit| {
        // One that can start was weighed as a program already.
        let can_start = !unit.outline.entries.is_empty() || unit.outline.runs_code;
        let mut twins = used.iter().filter(|it| !it.outline.defines.is_disjoint(&unit.outline.defines));
        let is_other_version = twins.any(|twin| !twin.is_in_project && twin.file.bytes != unit.file.bytes);
        let is_work = sources.language.is_source(&unit.file.name) && !is_test_name(&unit.file.name);
        is_work && !can_start && (unit.outline.reads_input() || is_other_version)
    });
    suspects.filter_map(|unit| Some(sources.originals.get(&unit.file.name)?.name.clone())).collect()
}
