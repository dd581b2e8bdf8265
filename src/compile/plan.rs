//! What a problem adds to every submission before it is built.

use super::dependencies::Dependencies;
use super::start::{Start, is_named_main, program_at};
use super::{Language, Sources, java};
use crate::files::NamedFile;

#[derive(Clone, Debug, Default)]
pub struct BuildPlan {
    /// The first set that suits a submission's language is used.
    pub provided: Vec<Provided>,
    /// The most bytes that a submission's own files may hold.
    pub size_limit: Option<usize>,
    /// A submission's own files lie in its working folder.
    pub runs_among_its_files: bool,
}

/// The teacher's files, which replace a student's of the same name.
#[derive(Clone, Debug)]
pub struct Provided {
    /// `None` suits any language.
    pub language: Option<String>,
    pub files: Vec<NamedFile>,
}

impl BuildPlan {
    pub fn provided_for(&self, language: &Language) -> &[NamedFile] {
        let suits = |set: &&Provided| set.language.as_ref().is_none_or(|name| *name == language.name);
        self.provided.iter().find(suits).map_or(&[], |set| &set.files)
    }

    /// The submission as it is built.
    pub fn complete(&self, submission: &Sources) -> Sources {
        let mut sources = submission.clone();
        java::name_files_by_class(&mut sources);
        let provided = self.provided_for(&submission.language);
        if !provided.is_empty() {
            let is_replaced = |name: &String| provided.iter().any(|file| file.name == *name);
            sources.files.retain(|own| !is_replaced(&own.name));
            sources.originals.retain(|name, _| !is_replaced(name));
            sources.unbuilt.retain(|name| !is_replaced(name));
            sources.files.extend_from_slice(provided);
            let start = driver(&sources, provided).unwrap_or(Start { file: sources.main, class: sources.class });
            let built = program_at(&start, sources.files, &sources.language);
            let unbuilt = built.unbuilt.union(&sources.unbuilt).cloned().collect();
            sources = Sources { unbuilt, originals: sources.originals, ..built };
        }
        Sources { runs_among_its_files: self.runs_among_its_files || submission.runs_among_its_files, ..sources }
    }
}

/// The teacher's file in which the program starts. A library that the student's program uses is none, `main` or not.
fn driver(sources: &Sources, provided: &[NamedFile]) -> Option<Start> {
    let language = &sources.language;
    let dependencies = Dependencies::in_language(&sources.files, language);
    let is_provided = |name: &str| provided.iter().any(|file| file.name == name);
    let mut starts: Vec<_> = dependencies.units.iter().filter(|unit| is_provided(&unit.file.name)).collect();
    starts.retain(|unit| {
        let name = unit.file.name.as_str();
        let is_marked = !unit.outline.entries.is_empty()
            || language.fits_entry_pattern(&unit.file.bytes)
            || (language.runs_its_source() && is_named_main(unit.file));
        let calls_student = dependencies.needed_by(name).iter().any(|needed| !is_provided(needed));
        let is_library = name != sources.main && dependencies.needed_by(&sources.main).contains(name) && !calls_student;
        language.is_source(name) && is_marked && !is_library
    });
    let needs: Vec<_> = starts.iter().map(|unit| dependencies.needed_by(&unit.file.name)).collect();
    let users = |name: &str| needs.iter().filter(|needed| needed.contains(name)).count();
    let best = starts.into_iter().min_by_key(|unit| (!is_named_main(unit.file), users(&unit.file.name)))?;
    Some(Start { file: best.file.name.clone(), class: best.outline.entries.first().and_then(|it| it.class.clone()) })
}
