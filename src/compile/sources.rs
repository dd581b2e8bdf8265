//! The files of one program, and which of them it starts in.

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
            starts.retain(|(file, language)| could_start(file, language, &files));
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

/// A compiled language marks its start. A script need not, so there any file that no other imports could be it.
fn could_start(file: &NamedFile, language: &Language, all: &[NamedFile]) -> bool {
    if !language.run.iter().any(|word| word.contains("{main}")) {
        let code = Syntax::of(&language.name).map(|syntax| only_code(&file.bytes, syntax));
        return language.is_entry(code.as_ref().unwrap_or(&file.bytes));
    }
    let path = Path::new(&file.name);
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let imports_it = |other: &NamedFile| {
        let text = String::from_utf8_lossy(&other.bytes);
        let mut imports = text.lines().filter(|line| line.contains("import") || line.contains("require"));
        imports.any(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == stem))
    };
    stem != "__init__"
        && !all.iter().any(|other| other.name != file.name && language.is_source(&other.name) && imports_it(other))
}
