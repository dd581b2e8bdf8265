//! The files of one program, and which of them it starts in.

use std::collections::HashSet;
use std::path::Path;

use super::{Language, Languages};
use crate::code::{Syntax, only_code};
use crate::error::{Error, Result};
use crate::files::{self, NamedFile};

#[derive(Clone, Debug)]
pub struct Sources {
    pub language: Language,
    /// Sources, headers and data. Names are relative, and hold no `..`.
    pub files: Vec<NamedFile>,
    /// The name of the file where the program starts.
    pub main: String,
}

/// Why some files are not one program.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NotOneProgram {
    #[error("there is no source file in a known language (known extensions: {known})")]
    NoSource { known: String },
    #[error("there are several programs, and no way to tell which is meant: {}", .0.join(", "))]
    Several(Vec<String>),
}

impl Sources {
    /// Finds the one program among some files.
    pub fn choose(files: Vec<NamedFile>, languages: &Languages) -> Result<Self, NotOneProgram> {
        let sources: Vec<_> = files.iter().filter_map(|file| Some((file, languages.of_file(&file.name)?))).collect();
        let mut starts = sources.clone();
        if starts.len() > 1 {
            let imported = imported_names(&sources);
            let has_main = sources.iter().any(|(file, _)| ["main", "__main__"].contains(&stem(file)));
            starts.retain(|(file, language)| match language.runs_its_source() {
                // A script need not mark its start, so any that is not imported could be it.
                // So could an imported one that does mark it, as beside its own tests.
                true => {
                    stem(file) != "__init__"
                        && (!imported.contains(stem(file)) || (!has_main && language.is_entry(&file.bytes)))
                }
                false => language.is_entry(&code_of(file, language)),
            });
        }
        if starts.is_empty() {
            starts = sources;
        }
        match starts[..] {
            [] => {
                let extensions = languages.iter().flat_map(|language| &language.extensions);
                Err(NotOneProgram::NoSource {
                    known: extensions.map(|known| format!(".{known}")).collect::<Vec<_>>().join(" "),
                })
            }
            [(file, language)] => Ok(Self { language: language.clone(), main: file.name.clone(), files }),
            _ => Err(NotOneProgram::Several(starts.iter().map(|(file, _)| file.name.clone()).collect())),
        }
    }

    /// Loads one of a problem's own programs: a file, or a folder.
    pub fn load(path: &Path, languages: &Languages) -> Result<Self> {
        Self::choose(files::load(path)?, languages).map_err(|reason| Error::invalid(path, reason.to_string()))
    }

    /// The files in the program's language, headers included.
    pub fn code(&self) -> impl Iterator<Item = &NamedFile> {
        self.files.iter().filter(|file| self.language.is_source(&file.name) || self.language.is_header(&file.name))
    }
}

fn stem(file: &NamedFile) -> &str {
    Path::new(&file.name).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

fn code_of(file: &NamedFile, language: &Language) -> Vec<u8> {
    Syntax::of(&language.name).map_or_else(|| file.bytes.clone(), |syntax| only_code(&file.bytes, syntax))
}

/// Every word on a line with which a script imports something, but for the script's own name.
fn imported_names(sources: &[(&NamedFile, &Language)]) -> HashSet<String> {
    let mut names = HashSet::new();
    for (file, language) in sources.iter().filter(|(_, language)| language.runs_its_source()) {
        for line in String::from_utf8_lossy(&code_of(file, language)).lines() {
            let words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
            if words.clone().any(|word| ["import", "require"].contains(&word)) {
                names.extend(words.filter(|word| *word != stem(file)).map(String::from));
            }
        }
    }
    names
}
