//! A package's programs and languages.

use std::path::{Path, PathBuf};

use super::{Package, entries};
use crate::compile::{LanguageRow, Languages, NotOneProgram, Sources};
use crate::error::Result;
use crate::files::{self, NamedFile};

/// Languages that packages use and the built-in table lacks, so that their files are not taken for strays.
const OTHER_LANGUAGES: [(&str, &str); 24] = [
    ("adb", "Ada"),
    ("cs", "C#"),
    ("ctd", "Checktestdata"),
    ("d", "D"),
    ("dart", "Dart"),
    ("f90", "Fortran"),
    ("fs", "F#"),
    ("go", "Go"),
    ("hs", "Haskell"),
    ("jl", "Julia"),
    ("js", "JavaScript"),
    ("kt", "Kotlin"),
    ("lisp", "Lisp"),
    ("lua", "Lua"),
    ("ml", "OCaml"),
    ("pas", "Pascal"),
    ("php", "PHP"),
    ("pl", "Prolog or Perl"),
    ("py2", "Python 2"),
    ("rb", "Ruby"),
    ("scala", "Scala"),
    ("swift", "Swift"),
    ("ts", "TypeScript"),
    ("viva", "VIVA"),
];

/// The built-in table, with the standards that packages are written for.
pub fn languages(compile_seconds: u16) -> Languages {
    let standard = |standard: &str| LanguageRow { standard: Some(standard.into()), ..LanguageRow::default() };
    let python = LanguageRow { extensions: Some(vec!["py".into(), "py3".into()]), ..LanguageRow::default() };
    let timed = LanguageRow { compile_time_limit: Some(compile_seconds), ..LanguageRow::default() };
    let built_in = Languages::default();
    let mut table = built_in.clone();
    let rows = built_in.names().map(|name| (name, timed.clone()));
    for (name, row) in rows.chain([("cpp", standard("gnu++20")), ("rust", standard("2021")), ("python", python)]) {
        table.set(name, row).expect("these rows are built in");
    }
    table
}

/// Our name for one of the format's language codes.
pub fn language_named(code: &str) -> &str {
    match code {
        "python3" | "python3numpy" => "python",
        "cgmp" => "c",
        "cppgmp" => "cpp",
        other => other,
    }
}

/// The programs in a folder: each entry, or the folder itself where its files make up one.
pub fn in_folder(folder: &Path, is_one_program: bool) -> Result<Vec<PathBuf>> {
    let mut found = entries(folder)?;
    found.retain(|path| !is_prose(path));
    let is_wrapper = matches!(&found[..], [only] if only.is_dir());
    Ok(if is_one_program && !is_wrapper && !found.is_empty() { vec![folder.to_owned()] } else { found })
}

fn is_prose(path: &Path) -> bool {
    let name = files::name_of(path).to_lowercase();
    name.starts_with("readme") || name.ends_with(".md") || name.ends_with(".txt")
}

/// Why a file or a folder is not a program that can be built here.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("dauber has no compiler for {0}")]
    Language(String),
    #[error("{0}")]
    NotOneProgram(NotOneProgram),
}

/// The language that some files are written in, if the table lacks it.
fn unknown_language(files: &[NamedFile], languages: &Languages) -> Option<&'static str> {
    if files.iter().any(is_python2) {
        return languages.named("python2").is_none().then_some("Python 2");
    }
    let is_in =
        |extension| files.iter().any(|file| Path::new(&file.name).extension().is_some_and(|own| own == extension));
    let (_, name) = OTHER_LANGUAGES.iter().find(|(extension, _)| is_in(*extension))?;
    files.iter().all(|file| languages.of_file(&file.name).is_none()).then_some(name)
}

impl Package {
    /// The files of one of the package's programs, with its constants filled in.
    pub fn load_files(&self, path: &Path) -> Result<Vec<NamedFile>> {
        let fill_in = |file: NamedFile| NamedFile { bytes: self.constants.fill_in(&file.bytes), name: file.name };
        Ok(files::load(path)?.into_iter().map(fill_in).collect())
    }

    /// The language and the entry point are those that submissions.yaml states, if it does.
    pub fn load_program(
        &self,
        path: &Path,
        language: Option<&str>,
        entrypoint: Option<&str>,
        languages: &Languages,
    ) -> Result<Result<Sources, Unusable>> {
        let files = self.load_files(path)?;
        if language.is_none()
            && let Some(name) = unknown_language(&files, languages)
        {
            return Ok(Err(Unusable::Language(name.into())));
        }
        let implied = files
            .iter()
            .find_map(|file| file.name.ends_with(".C").then_some("cpp").or(is_python2(file).then_some("python2")));
        let stated = language.map(language_named).or(implied);
        let language = match stated.map(|name| languages.named(name).ok_or(name)).transpose() {
            Ok(language) => language,
            Err(name) => return Ok(Err(Unusable::Language(name.into()))),
        };
        let entrypoint = entrypoint.unwrap_or("__main__.py");
        let is_named = |file: &&NamedFile| {
            file.name == entrypoint || Path::new(&file.name).with_extension("") == Path::new(entrypoint)
        };
        let main = files.iter().find(is_named).or(files.first().filter(|_| files.len() == 1));
        Ok(match main.and_then(|main| Some((main.name.clone(), language.or(languages.of_file(&main.name))?))) {
            Some((main, language)) => Ok(Sources { language: language.clone(), files, main }),
            None => Sources::choose(files, languages)
                .map(|chosen| Sources { language: language.cloned().unwrap_or(chosen.language), ..chosen })
                .map_err(Unusable::NotOneProgram),
        })
    }

    /// The included files that are not code, which a submission may open as it runs.
    pub fn included_data(&self, languages: &Languages) -> Result<Vec<NamedFile>> {
        let mut data = Vec::new();
        for folder in entries(&self.include)?.iter().filter(|folder| folder.is_dir()) {
            data.extend(self.load_files(folder)?);
        }
        data.retain(|file| {
            languages.iter().all(|language| !language.is_source(&file.name) && !language.is_header(&file.name))
        });
        Ok(data)
    }

    /// A submission with the files of include/ added, over its own where the names are the same.
    pub fn with_included(&self, sources: &Sources) -> Result<Sources> {
        let folders = entries(&self.include)?;
        let named = |name: &str| folders.iter().find(|folder| language_named(&files::name_of(folder)) == name);
        let mut sources = sources.clone();
        let Some(folder) = named(&sources.language.name).or(named("default")) else {
            return Ok(sources);
        };
        for file in self.load_files(folder)? {
            let is_driver = sources.language.is_source(&file.name)
                && (sources.language.is_entry(&file.bytes) || file.name.eq_ignore_ascii_case("main.py"));
            if is_driver {
                sources.main = file.name.clone();
            }
            sources.files.retain(|own| own.name != file.name);
            sources.files.push(file);
        }
        Ok(sources)
    }
}

fn is_python2(file: &NamedFile) -> bool {
    let first_line = String::from_utf8_lossy(file.bytes.split(|&byte| byte == b'\n').next().unwrap_or_default());
    first_line.starts_with("#!") && first_line.contains("python2")
}
