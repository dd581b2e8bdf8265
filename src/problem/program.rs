//! A problem's own programs: references, validators, generators, checkers and interactors.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Convention;
use crate::compile::{self, Language, Languages, Sources};
use crate::error::{Error, Result};
use crate::files::{self, NamedFile};
use crate::process::{Limits, MIB};
use crate::source::Syntax;

/// `run` is copied, because only plain files are kept of a build.
const BUILD: &str = "chmod -R u+x . && { [ ! -f build ] || ./build; } && cp -L run .run && mv -f .run run";

#[derive(Clone, Debug)]
pub struct ProblemProgram {
    /// A file or a folder.
    pub path: PathBuf,
    /// For a format with its own rules of loading: the sources, or why they cannot be built here.
    pub loaded: Option<Result<Sources, String>>,
}

#[derive(Clone, Debug)]
pub struct Validator {
    pub program: ProblemProgram,
    /// It must exit with 42, gets the case's arguments and files, and is skipped if it cannot be built here.
    pub is_imported: bool,
}

/// A checker or an interactor.
#[derive(Clone, Debug)]
pub struct JudgeProgram {
    pub program: ProblemProgram,
    pub convention: Convention,
    /// The score with which it gives a case all its points.
    pub full_score: Option<f64>,
    pub limits: Limits,
    /// Its message is written for students, so the first one is shown even if the case is hidden.
    pub speaks_on_hidden_cases: bool,
    /// The submission's files lie in its working folder.
    pub sees_submitted_files: bool,
}

impl JudgeProgram {
    pub const LIMITS: Limits =
        Limits { cpu: Duration::from_secs(10), wall: Duration::from_secs(21), output: 64 * MIB, ..Limits::GENEROUS };
}

impl ProblemProgram {
    pub fn at(path: PathBuf) -> Self {
        Self { path, loaded: None }
    }

    pub fn load(&self, languages: &Languages) -> Result<Sources> {
        let path = &self.path;
        let mut sources = match &self.loaded {
            Some(loaded) => loaded.clone().map_err(|reason| Error::invalid(path, reason))?,
            None if path.is_dir() => {
                script_program(&files::load(path)?).map_or_else(|| compile::load(path, languages), Ok)?
            }
            None => compile::load(path, languages)?,
        };
        if path.is_file() {
            add_neighbours(&mut sources, path)?;
        }
        Ok(sources)
    }
}

/// The program that a folder holds, if it brings its own `build` or `run` script.
pub fn script_program(files: &[NamedFile]) -> Option<Sources> {
    let script = ["build", "run"].into_iter().find(|script| files.iter().any(|file| file.name == *script))?;
    let language = Language {
        name: "script".into(),
        compile: ["sh", "-c", BUILD].map(String::from).into(),
        run: vec!["{dir}/run".into()],
        compile_time_limit: 120,
        ..Language::default()
    };
    Some(Sources::new(&language, files.to_vec(), script))
}

/// Adds the files beside a program that it names, such as testlib.h or a Python module, and those that they name.
fn add_neighbours(sources: &mut Sources, path: &Path) -> Result<()> {
    let mut next = 0;
    while let Some(file) = sources.files.get(next) {
        let outline = sources.language.outline(&file.bytes);
        let imported = outline.imports.iter().map(|import| import.name.as_str());
        let names: Vec<String> = match sources.language.syntax {
            Some(Syntax::C | Syntax::Cpp) => {
                imported.filter(|it| sources.language.is_header(it)).map(String::from).collect()
            }
            Some(Syntax::Python) => imported.map(|module| format!("{}.py", module.replace('.', "/"))).collect(),
            Some(Syntax::Rust) => imported.map(|module| format!("{module}.rs")).collect(),
            Some(Syntax::Java) => {
                outline.uses.difference(&outline.defines).map(|class| format!("{class}.java")).collect()
            }
            None => Vec::new(),
        };
        for name in names.into_iter().filter(|name| !name.starts_with('/') && !name.contains("..")) {
            let neighbour = path.with_file_name(&name);
            if sources.file(&name).is_none() && neighbour.is_file() {
                sources.files.push(NamedFile::new(name, files::read(&neighbour)?));
            }
        }
        next += 1;
    }
    Ok(())
}
