//! A package's programs and languages.

use std::path::Path;

use super::constants::Constants;
use super::labels::Labelled;
use super::listing::entries;
use crate::compile::{LanguageRow, Languages, NotOneProgram, Provided, Sources, Start, choose, program_at};
use crate::error::Result;
use crate::files::{self, NamedFile};
use crate::problem::{Problem, ProblemProgram, script_program};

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

/// Loads the programs that the problem only names so far. From 2025-09 on, each runs among its own files.
pub fn load_all(problem: &mut Problem, labelled: &[Labelled], constants: &Constants, is_modern: bool) -> Result<()> {
    let reader = Reader { constants, languages: &problem.languages };
    let loaded = |read: Result<Result<Sources, Unusable>>| {
        let sources = read.map_err(|error| error.to_string())?.map_err(|reason| reason.to_string())?;
        Ok(Sources { runs_among_its_files: is_modern, ..sources })
    };
    let validators = problem.validators.iter_mut().filter(|it| it.is_imported).map(|it| &mut it.program);
    for program in
        problem.checkers.iter_mut().chain(&mut problem.interactor).map(|it| &mut it.program).chain(validators)
    {
        program.loaded = Some(loaded(reader.tool(&program.path)));
    }
    let accepted = labelled.iter().filter(|it| it.name.starts_with("accepted/"));
    let solution =
        |it: &Labelled| ProblemProgram { path: it.path.clone(), loaded: Some(loaded(reader.submission(it))) };
    problem.solutions = accepted.map(solution).collect();

    let mut provided = Vec::new();
    for folder in entries(&problem.folder.join("include"))?.iter().filter(|folder| folder.is_dir()) {
        let language = Some(language_named(&files::name_of(folder)).to_owned()).filter(|name| name != "default");
        provided.push(Provided { language, files: reader.files(folder)? });
    }
    provided.sort_by_key(|set| set.language.is_none());
    let has_data = provided.iter().flat_map(|set| &set.files).any(|file| !problem.languages.is_code(&file.name));
    (problem.build.provided, problem.build.runs_among_its_files) = (provided, is_modern || has_data);
    Ok(())
}

pub struct Reader<'a> {
    pub constants: &'a Constants,
    pub languages: &'a Languages,
}

impl Reader<'_> {
    /// The files of one of the package's programs, with its constants filled in.
    fn files(&self, path: &Path) -> Result<Vec<NamedFile>> {
        let fill_in = |file: NamedFile| NamedFile { bytes: self.constants.fill_in(&file.bytes), name: file.name };
        Ok(files::load(path)?.into_iter().map(fill_in).collect())
    }

    fn tool(&self, path: &Path) -> Result<Result<Sources, Unusable>> {
        let files = self.files(path)?;
        Ok(script_program(&files).filter(|_| path.is_dir()).map_or_else(|| self.program(files, None, None), Ok))
    }

    pub fn submission(&self, labelled: &Labelled) -> Result<Result<Sources, Unusable>> {
        Ok(self.program(self.files(&labelled.path)?, labelled.language.as_deref(), labelled.entrypoint.as_deref()))
    }

    /// The language and the entry point are those that submissions.yaml states, if it does.
    fn program(
        &self,
        files: Vec<NamedFile>,
        language: Option<&str>,
        entrypoint: Option<&str>,
    ) -> Result<Sources, Unusable> {
        let languages = self.languages;
        if let Some(name) = unknown_language(&files, languages).filter(|_| language.is_none()) {
            return Err(Unusable::Language(name.into()));
        }
        let implied = files
            .iter()
            .find_map(|file| file.name.ends_with(".C").then_some("cpp").or(is_python2(file).then_some("python2")));
        let stated = language.map(language_named).or(implied);
        let language =
            stated.map(|name| languages.named(name).ok_or_else(|| Unusable::Language(name.into()))).transpose()?;
        let entrypoint = entrypoint.unwrap_or("__main__.py");
        let is_named = |file: &&NamedFile| {
            file.name == entrypoint || Path::new(&file.name).with_extension("") == Path::new(entrypoint)
        };
        let main = files.iter().find(is_named).or(files.first().filter(|_| files.len() == 1 && language.is_some()));
        match main.and_then(|main| Some((main.name.clone(), language.or(languages.of_file(&main.name))?))) {
            Some((file, language)) => Ok(program_at(&Start { file, class: None }, files, language)),
            None => choose(files, languages)
                .map(|chosen| Sources { language: language.cloned().unwrap_or(chosen.language), ..chosen })
                .map_err(Unusable::NotOneProgram),
        }
    }
}

fn is_python2(file: &NamedFile) -> bool {
    let first_line = String::from_utf8_lossy(file.bytes.split(|&byte| byte == b'\n').next().unwrap_or_default());
    first_line.starts_with("#!") && first_line.contains("python2")
}
