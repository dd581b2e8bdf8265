//! Picks the program out of an unpacked hand-in, and says what was done on the way.

use std::sync::LazyLock;

use regex::Regex;

use super::kind::{self, Kind};
use super::{Unpacked, names, transcode};
use crate::compile::{Languages, NotOneProgram, Sources};
use crate::files::NamedFile;

/// What Canvas or a browser adds to a name that was used before: `-1`, a UUID, ` (1)`.
static REPEAT_SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:-[0-9]{1,2}|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}| ?\([0-9]{1,2}\))$").expect("it is valid")
});

pub struct Intake {
    /// The program, or a sentence on why there is nothing to run.
    pub sources: Result<Sources, String>,
    /// How the files were read.
    pub notes: Vec<String>,
    /// What was left out although it might have held the real work.
    pub doubts: Vec<String>,
}

impl Unpacked {
    /// `main` names the file to grade, for a hand-in that holds several programs.
    pub fn into_intake(self, languages: &Languages, main: Option<&str>) -> Intake {
        let Self { mut files, left_out, not_files, failure } = self;
        if let Some(reason) = failure {
            return Intake { sources: Err(reason), notes: Vec::new(), doubts: Vec::new() };
        }
        let mut notes = Vec::new();
        normalise(&mut files, languages, &mut notes);
        let mut doubts = Vec::new();
        let mut unused = Vec::new();
        for (name, kind) in &left_out {
            match kind {
                Kind::Sealed(format) => doubts.push(format!("`{name}` is a {format} archive, which cannot be opened.")),
                _ => unused.push(name.as_str()),
            }
        }
        if !not_files.is_empty() {
            doubts.push(format!("Links and special files are never opened: {}.", listed(&not_files)));
        }

        if !files.iter().any(|file| languages.of_file(&file.name).is_some()) {
            unused.extend(files.iter().map(|file| file.name.as_str()));
            if !unused.is_empty() {
                doubts.push(format!("There is no source file in a known language, only {}.", listed(&unused)));
            }
            let reason = if doubts.is_empty() { "The hand-in is empty.".into() } else { doubts.join(" ") };
            return Intake { sources: Err(reason), notes, doubts: Vec::new() };
        }
        if !unused.is_empty() {
            notes.push(format!("Not used: {}.", listed(&unused)));
        }
        let sources = choose(files, languages, main, &mut notes).map(|sources| restore_names(sources, &mut notes));
        sources.iter().for_each(|sources| note_what_is_run(sources, languages, &mut notes));
        Intake { sources, notes, doubts }
    }

    /// Every source and header, whichever program it belongs to.
    pub fn into_code(mut self, languages: &Languages) -> Vec<NamedFile> {
        normalise(&mut self.files, languages, &mut Vec::new());
        self.files.retain(|file| kind::is_code(&file.name, languages));
        self.files
    }
}

fn note_what_is_run(sources: &Sources, languages: &Languages, notes: &mut Vec<String>) {
    let all = sources.files.iter().map(|file| file.name.as_str()).filter(|name| languages.of_file(name).is_some());
    let (own, foreign): (Vec<_>, Vec<_>) = all.partition(|name| sources.language.is_source(name));
    if own.len() > 1 && sources.language.runs_its_source() {
        notes.push(format!("`{}` was run as the main program.", sources.main));
    }
    if !foreign.is_empty() {
        notes.push(format!("Not built, being in another language than `{}`: {}.", sources.main, listed(&foreign)));
    }
}

fn normalise(files: &mut [NamedFile], languages: &Languages, notes: &mut Vec<String>) {
    drop_wrapper_folders(files);
    drop_txt_extensions(files, languages, notes);
    for file in files.iter_mut().filter(|file| kind::is_code(&file.name, languages)) {
        if let Some(encoding) = transcode::to_utf8(&mut file.bytes) {
            notes.push(format!("`{}` was read as {encoding}.", file.name));
        }
    }
}

fn choose(
    mut files: Vec<NamedFile>,
    languages: &Languages,
    main: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<Sources, String> {
    let script =
        files.iter().filter(|file| Some(file.name.as_str()) == main).find_map(|file| languages.of_file(&file.name));
    if let Some((language, main)) = script.filter(|language| language.runs_its_source()).zip(main) {
        // The other scripts stay, since this one may import them.
        return Ok(Sources { language: language.clone(), files, main: main.to_owned() });
    }
    let candidates = match Sources::choose(files.clone(), languages) {
        Ok(sources) if main.is_none() => return Ok(sources),
        Ok(sources) => vec![sources.main],
        Err(NotOneProgram::Several(candidates)) => candidates,
        Err(none) => return Err(format!("Nothing can be run: {none}.")),
    };
    let (kept, others): (Vec<&String>, Vec<&String>) = match main {
        Some(main) if candidates.iter().any(|name| name == main) => candidates.iter().partition(|name| *name == main),
        Some(main) => candidates.iter().partition(|name| names::file_name(name) == main),
        None if are_copies(&candidates, &files, languages) => {
            candidates.iter().partition(|name| **name == candidates[0])
        }
        None => {
            return Err(format!(
                "There are several programs, and no way to tell which is meant: {}.",
                listed(&candidates)
            ));
        }
    };
    let [kept] = kept[..] else {
        return Err(format!(
            "`{}` was to be graded, but the programs are {}.",
            main.unwrap_or_default(),
            listed(&candidates)
        ));
    };
    if !others.is_empty() {
        let why = if main.is_some() { "the teacher chose it over" } else { "it is the same as" };
        notes.push(format!("`{kept}` was graded: {why} {}.", listed(&others)));
    }
    // Another version in a folder of its own brings its own helpers, which would be defined twice.
    let folder = |name: &str| name[..name.len() - names::file_name(name).len()].to_owned();
    let other_folders: Vec<_> = others.iter().map(|name| folder(name)).filter(|path| !kept.starts_with(path)).collect();
    files.retain(|file| !others.contains(&&file.name) && !other_folders.iter().any(|path| file.name.starts_with(path)));
    Sources::choose(files, languages).map_err(|reason| format!("Nothing can be run: {reason}."))
}

/// Whether the hand-in's only code is one file, several times over.
fn are_copies(candidates: &[String], files: &[NamedFile], languages: &Languages) -> bool {
    let code: Vec<_> = files.iter().filter(|file| kind::is_code(&file.name, languages)).collect();
    let same =
        |a: &NamedFile, b: &NamedFile| a.bytes == b.bytes && names::extension(&a.name) == names::extension(&b.name);
    code.len() == candidates.len() && code.windows(2).all(|pair| same(pair[0], pair[1]))
}

fn drop_wrapper_folders(files: &mut [NamedFile]) {
    while let Some(end) = files.first().and_then(|file| file.name.find('/')) {
        let wrapper = files[0].name[..=end].to_owned();
        if !files.iter().all(|file| file.name.starts_with(&wrapper)) {
            break;
        }
        files.iter_mut().for_each(|file| file.name.replace_range(..=end, ""));
    }
}

fn drop_txt_extensions(files: &mut [NamedFile], languages: &Languages, notes: &mut Vec<String>) {
    for index in 0..files.len() {
        let bare = kind::without_txt(&files[index].name, languages).to_owned();
        rename(files, index, bare, notes);
    }
}

/// Takes `util-2.h` back to `util.h`, and `Main-1.java` to `Main.java`, when the code uses the plain name.
/// A student's own `hw-1.c` keeps its name.
fn restore_names(mut sources: Sources, notes: &mut Vec<String>) -> Sources {
    for index in 0..sources.files.len() {
        let name = sources.files[index].name.clone();
        let stem = names::without_extension(&name);
        let Some(suffix) = stem.contains(['-', '(']).then(|| REPEAT_SUFFIX.find(stem)).flatten() else { continue };
        let word = names::file_name(&stem[..suffix.start()]);
        let mut code = sources.code().map(|file| String::from_utf8_lossy(&file.bytes));
        let is_named_in_full = code.any(|code| code.contains(names::file_name(&name)));
        let uses_word = |file: &NamedFile| {
            let code = String::from_utf8_lossy(&file.bytes);
            code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|found| found == word)
        };
        drop(code);
        if !word.is_empty() && !is_named_in_full && sources.code().any(uses_word) {
            rename(&mut sources.files, index, format!("{}{}", &stem[..suffix.start()], &name[stem.len()..]), notes);
            if sources.main == name {
                sources.main.clone_from(&sources.files[index].name);
            }
        }
    }
    sources
}

/// Does nothing when a file or a folder has the new name.
fn rename(files: &mut [NamedFile], index: usize, name: String, notes: &mut Vec<String>) {
    let is_taken =
        |file: &NamedFile| file.name.strip_prefix(&name).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
    if !files.iter().any(is_taken) {
        notes.push(format!("`{}` was read as `{name}`.", files[index].name));
        files[index].name = name;
    }
}

/// "`a`, `b` and 3 more".
pub fn listed(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 6;
    let shown: Vec<_> = names.iter().take(SHOWN).map(|name| format!("`{}`", name.as_ref())).collect();
    match names.len().saturating_sub(SHOWN) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
