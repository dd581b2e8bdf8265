//! What a problem adds to every submission before it is built.

use std::path::Path;

use super::dependencies::{Dependencies, Unit};
use super::start::{Start, can_start, is_named_main, program_at};
use super::{Language, Languages, Sources, java};
use crate::files::{self, NamedFile};
use crate::messages::{Message, message};
use crate::source::Syntax;

#[derive(Clone, Debug, Default)]
pub struct BuildPlan {
    /// The first set that suits a submission's language is used.
    pub provided: Vec<Provided>,
    /// The most bytes that a submission's own files may hold.
    pub size_limit: Option<usize>,
    /// A submission's own files lie in its working folder.
    pub runs_among_its_files: bool,
    /// The file in which the program starts: the teacher's if it is provided, or else the student's.
    pub main: Option<String>,
    /// The files to take from a hand-in. Empty takes all.
    pub taken: Vec<String>,
    /// The languages in which the teacher's code starts the program. No other can be used. Empty allows all.
    pub languages: Vec<String>,
    /// For a suite: a command to run in place of the program, arguments for the program, and more jars.
    pub command: Option<Vec<String>>,
    pub arguments: Vec<String>,
    pub class_path: Vec<String>,
    /// A provided file that the compiler must not quote to a student.
    pub secret: Option<String>,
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

    /// Adds a set for every language.
    pub fn provide(&mut self, set: Provided, languages: &Languages) {
        let named = self.main.as_ref().filter(|main| set.files.iter().any(|file| is_named(file, main)));
        let dependencies = Dependencies::among(&set.files, languages);
        let starts = |unit: &&Unit| match named {
            Some(main) => is_named(unit.file, main),
            None => {
                unit.language.is_source(&unit.file.name)
                    && can_start(unit)
                    && (is_named_main(unit.file) || wants_more(unit, &dependencies))
            }
        };
        self.languages = dependencies.units.iter().filter(starts).map(|unit| unit.language.name.clone()).collect();
        self.languages.dedup();
        self.provided.push(set);
    }

    /// The provided files that a program may open as it runs.
    pub fn data<'a>(&'a self, languages: &'a Languages) -> impl Iterator<Item = &'a NamedFile> {
        self.provided
            .iter()
            .flat_map(|set| &set.files)
            .filter(|file| !languages.is_code(&file.name) && !is_library(file))
    }

    /// Why a submission is not built at all.
    pub fn refusal(&self, sources: &Sources) -> Option<Message> {
        let provided = self.provided_for(&sources.language);
        let own = sources.files.iter().filter(|file| provided.iter().all(|it| it.name != file.name));
        let size: usize = own.map(|file| file.bytes.len()).sum();
        if !self.languages.is_empty() && !self.languages.contains(&sources.language.name) {
            return Some(message!(
                "wrong-language",
                language = &sources.language.name,
                allowed = self.languages.join(", ")
            ));
        }
        self.size_limit
            .filter(|&limit| size > limit)
            .map(|limit| message!("code-too-large", bytes = size, kib = limit >> 10))
    }

    /// The submission as it is built.
    pub fn complete(&self, submission: &Sources) -> Sources {
        let mut sources = submission.clone();
        if sources.is_complete {
            return sources;
        }
        java::name_files_by_class(&mut sources);
        let provided = self.provided_for(&submission.language);
        if !provided.is_empty() {
            replace_namesakes(&mut sources, provided);
            name_as_imported(&mut sources, provided);
            sources.files.extend_from_slice(provided);
            let start = self.driver(&sources, provided).unwrap_or(Start { file: sources.main, class: sources.class });
            let built = program_at(&start, sources.files, &sources.language);
            let unbuilt = built.unbuilt.union(&sources.unbuilt).filter(|name| **name != built.main).cloned().collect();
            sources = Sources { unbuilt, originals: sources.originals, ..built };
            self.add_to_commands(&mut sources.language, provided);
        }
        let runs_among_its_files = self.runs_among_its_files || submission.runs_among_its_files;
        Sources { runs_among_its_files, is_complete: true, ..sources }
    }

    /// Takes this plan out of a submission again, so that another can be applied. What a reading changed stays.
    pub fn exchanged_for(&self, other: &Self, submission: &Sources) -> Sources {
        let mut sources = submission.clone();
        let (ours, theirs) = (self.provided_for(&sources.language), other.provided_for(&sources.language));
        if !sources.is_complete || (ours == theirs && self.arguments == other.arguments) {
            return sources;
        }
        sources.files.retain(|file| ours.iter().all(|it| it.name != file.name));
        sources
            .language
            .run
            .truncate(sources.language.run.len() - self.arguments.len().min(sources.language.run.len()));
        Sources { is_complete: false, ..sources }
    }

    pub fn add_to_commands(&self, language: &mut Language, provided: &[NamedFile]) {
        if language.is_c_family() {
            let headers = provided.iter().filter(|file| language.is_header(&file.name));
            let mut folders: Vec<_> =
                headers.filter_map(|file| Some(format!("-I./{}", file.name.rsplit_once('/')?.0))).collect();
            folders.dedup();
            language.add_flags(folders);
            let linked = provided.iter().filter(|file| file.name.ends_with(".o") || file.name.ends_with(".a"));
            language.libraries.splice(..0, linked.map(|file| format!("./{}", file.name)));
        }
        for command in [&mut language.compile, &mut language.run] {
            let class_path = command.iter_mut().skip_while(|word| *word != "-cp").nth(1);
            class_path
                .into_iter()
                .for_each(|word| *word = [&self.class_path[..], std::slice::from_ref(word)].concat().join(":"));
        }
        language.run = self.command.clone().unwrap_or([&language.run[..], &self.arguments].concat());
    }

    /// The teacher's file in which the program starts. A library that the student's program uses is none, `main` or not.
    fn driver(&self, sources: &Sources, provided: &[NamedFile]) -> Option<Start> {
        let language = &sources.language;
        let dependencies = Dependencies::in_language(&sources.files, language);
        let is_provided = |name: &str| provided.iter().any(|file| file.name == name);
        let mut starts: Vec<_> = dependencies.units.iter().filter(|unit| is_provided(&unit.file.name)).collect();
        starts.retain(|unit| {
            let name = unit.file.name.as_str();
            let calls_student = dependencies.needed_by(name).iter().any(|needed| !is_provided(needed));
            let is_driver = calls_student || is_named_main(unit.file) || wants_more(unit, &dependencies);
            let is_marked = !unit.outline.entries.is_empty()
                || language.fits_entry_pattern(&unit.file.bytes)
                || (language.runs_its_source() && is_driver && (can_start(unit) || is_named_main(unit.file)));
            let is_library = name != sources.main && dependencies.needed_by(&sources.main).contains(name) && !is_driver;
            self.main
                .as_ref()
                .map_or(language.is_source(name) && is_marked && !is_library, |main| is_named(unit.file, main))
        });
        let needs: Vec<_> = starts.iter().map(|unit| dependencies.needed_by(&unit.file.name)).collect();
        let users = |name: &str| needs.iter().filter(|needed| needed.contains(name)).count();
        let best = starts.into_iter().min_by_key(|unit| (!is_named_main(unit.file), users(&unit.file.name)))?;
        Some(Start {
            file: best.file.name.clone(),
            class: best.outline.entries.first().and_then(|it| it.class.clone()),
        })
    }
}

fn is_named(file: &NamedFile, name: &str) -> bool {
    Path::new(&file.name).ends_with(name) || Path::new(name).ends_with(&file.name)
}

fn is_library(file: &NamedFile) -> bool {
    [".jar", ".class", ".o", ".a"].iter().any(|extension| file.name.ends_with(extension))
}

/// Whether it calls a function that has a prototype in some file, and no body in itself.
fn wants_more(unit: &Unit, dependencies: &Dependencies) -> bool {
    let mut declared = dependencies.units.iter().flat_map(|it| &it.outline.declares);
    declared.any(|name| unit.outline.uses.contains(name) && !unit.outline.defines.contains(name))
}

/// A student's file gives way to the teacher's of the same name, in any folder and with any capitals.
fn replace_namesakes(sources: &mut Sources, provided: &[NamedFile]) {
    let Sources { files, originals, unbuilt, language, .. } = sources;
    let file_name = |file: &NamedFile| files::name_of(Path::new(&file.name)).to_lowercase();
    files.retain_mut(|own| {
        let is_namesake = |file: &&NamedFile| {
            file.name == own.name
                || (file_name(file) == file_name(own) && own.stem() != "__init__" && own.stem() != "mod")
        };
        let Some(teachers) = provided.iter().find(is_namesake) else { return true };
        originals.remove(&own.name);
        unbuilt.remove(&own.name);
        // The student's includes may lead to this place, so the teacher's header stands here too.
        own.bytes =
            format!("#include \"{}{}\"\n", "../".repeat(own.name.matches('/').count()), teachers.name).into_bytes();
        language.is_header(&own.name) && provided.iter().all(|file| file.name != own.name)
    });
}

/// Gives a hand-in's only source the name by which the teacher's code imports it.
fn name_as_imported(sources: &mut Sources, provided: &[NamedFile]) {
    let language = &sources.language;
    let own: Vec<_> = sources.files.iter().filter(|file| language.is_source(&file.name)).collect();
    let [only] = own[..] else { return };
    let mut wanted = Vec::new();
    for file in provided.iter().filter(|file| language.is_code(&file.name)) {
        let text = String::from_utf8_lossy(&file.bytes);
        for import in language.outline(&file.bytes).imports {
            wanted.extend(match language.syntax {
                Some(Syntax::Python) => {
                    let defined = crate::source::definitions(&only.bytes, Syntax::Python);
                    let takes_all = text.contains(&format!("from {} import *", import.name));
                    let is_used = |name: &String| {
                        import.members.contains(name)
                            || text.contains(&format!("{}.{name}", import.name))
                            || (takes_all && text.contains(&format!("{name}(")))
                    };
                    (import.name == only.stem() || defined.iter().any(is_used))
                        .then(|| format!("{}.py", import.name.replace('.', "/")))
                }
                Some(Syntax::Rust) => Some(format!("{}.rs", import.name)),
                _ => Some(import.name).filter(|name| import.is_local && language.is_source(name)),
            });
        }
    }
    wanted.retain(|name| {
        provided.iter().all(|file| file.name != *name) && !name.starts_with(['/', '.']) && !name.contains("..")
    });
    if let Some(name) = wanted.first().filter(|_| !wanted.contains(&only.name)) {
        sources.rename(&only.name.clone(), name);
    }
}
