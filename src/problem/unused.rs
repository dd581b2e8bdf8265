//! Finds the files of a problem that no case, setting or program uses.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::layout::{self, Role};
use super::{MANIFEST, Problem, loose_names};
use crate::error::Result;
use crate::files;
use crate::messages::listed;

pub const STATEMENT_FOLDERS: [&str; 3] = ["statement", "problem_statement", "attachments"];
pub const PICTURES: [&str; 6] = ["png", "jpg", "jpeg", "gif", "svg", "webp"];
const PROSE: [&str; 9] = ["md", "html", "pdf", "tex", "rst", "doc", "docx", "odt", "desc"];
const BUILT: [&str; 3] = ["exe", "o", "class"];
const BACKUPS: [&str; 3] = ["~", ".bak", ".orig"];
const COMPRESSED: [&str; 6] = [".gz", ".xz", ".bz2", ".zst", ".zip", ".7z"];
/// A folder with more unused files than this is named as a whole.
const MOST_IN_FOLDER: usize = 12;

/// The unused files that look like settings, checkers or cases. `paths` are relative to the problem's folder.
pub fn notices_of_unused_files(problem: &Problem, paths: &[PathBuf]) -> Vec<String> {
    let Unused { settings, checkers, mut of_cases, others } = Unused::among(problem, paths);
    of_cases.extend(others.into_iter().filter(|_| problem.cases.is_empty()));
    let dotted = if problem.imported.is_none() { dot_folders_with_cases(&problem.folder) } else { Vec::new() };
    let opening = match problem.cases.is_empty() {
        true => "The folder holds these files, whose names make no case",
        false => "These look like the files of cases, but are not used",
    };
    let notices = [
        ("Not read", settings, format!(" Settings belong in {MANIFEST}, at the top of the problem.")),
        ("Not used", checkers, format!(" Name a checker or an interactor in {MANIFEST} to use it.")),
        (opening, of_cases, String::new()),
        ("Not read", dotted, " To use the cases in such a folder, remove the dot from its name.".into()),
    ];
    let found = notices.into_iter().filter(|(_, names, _)| !names.is_empty());
    found.map(|(opening, names, advice)| format!("{opening}: {}.{advice}", listed(&names))).collect()
}

/// Names the unused files that have no notice. This reads the problem's programs, so it is not part of loading.
pub fn note_of_unused_files(problem: &Problem) -> Result<Option<String>> {
    if problem.imported.is_some() || problem.cases.is_empty() {
        return Ok(None);
    }
    let validators = problem.validators.iter().map(|validator| &validator.program);
    let judges = problem.judge_programs().map(|judge| &judge.program);
    let mut neighbours = BTreeSet::new();
    for program in problem.reference.iter().chain(&problem.generator).chain(validators).chain(judges) {
        let used = program.load(&problem.languages).into_iter().flat_map(|sources| sources.files);
        neighbours.extend(used.map(|file| program.path.with_file_name(file.name)));
    }
    let mut unused = Unused::among(problem, &files::list(&problem.folder)?).others;
    unused.retain(|name| !neighbours.contains(&files::join_tidily(&problem.folder, name.as_ref())));
    let has_code = unused.iter().any(|name| problem.languages.is_code(name));
    let advice = if has_code {
        " Name a solution as `reference`, and list in `provided` what students' programs need."
    } else {
        ""
    };
    let top = |name: &str| name.split('/').next().unwrap_or_default().to_owned();
    let show = |names: &[String]| match names.len() {
        ..=MOST_IN_FOLDER => format!("`{}`", names.join("`, `")),
        many => format!("{many} files in `{}/`", top(&names[0])),
    };
    let shown: Vec<_> = unused.chunk_by(|a, b| top(a) == top(b)).map(show).collect();
    Ok((!shown.is_empty()).then(|| format!("No case, setting or program uses {}.{advice}", shown.join(", "))))
}

/// The part that a file's name gives it in a case, in any naming that dauber knows, and even if it is compressed.
pub fn apparent_role(name: &str) -> Option<Role> {
    let name = COMPRESSED.iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name);
    let loose = || loose_names::parse(name).filter(|it| it.name.contains(|c: char| c.is_ascii_digit()))?.role;
    layout::by_extension(name).map(|place| place.role).or_else(loose)
}

/// Without statements, pictures and backups.
#[derive(Default)]
struct Unused {
    settings: Vec<String>,
    checkers: Vec<String>,
    of_cases: Vec<String>,
    others: Vec<String>,
}

impl Unused {
    fn among(problem: &Problem, paths: &[PathBuf]) -> Self {
        // Most files are plainly inputs and answers, and a problem may have thousands.
        let plain = problem.cases.iter().flat_map(|case| [&case.invocation.stdin, &case.expected.stdout]);
        let plain: HashSet<_> = plain.map(|path| path.as_os_str()).collect();
        let is_known = |path: PathBuf| plain.contains(path.as_os_str()) || path == problem.manifest_path;
        let paths: Vec<_> = paths.iter().filter(|path| !is_known(problem.folder.join(path))).collect();
        if paths.is_empty() {
            return Self::default();
        }
        let tidy = |path: &Path| files::join_tidily(Path::new(""), path);
        let programs = problem.secrets().into_iter().filter(|path| *path != problem.folder);
        let own = [problem.manifest_path.clone(), problem.folder.join("mistakes.json")];
        let of_cases = problem.cases.iter().flat_map(|case| case.own_paths().chain(case.settings_files.clone()));
        let used =
            of_cases.chain(problem.orphans.clone()).chain(programs).chain(own).chain(problem.provided_paths.clone());
        let used = used.chain(problem.suite.as_ref().map(|suite| suite.list_path.clone()));
        let used: BTreeSet<_> = used.map(|path| tidy(&path)).collect();
        let lacks_settings = !problem.manifest_path.exists();
        let names: Vec<_> = paths
            .iter()
            .filter(|path| !tidy(&problem.folder.join(path)).ancestors().any(|above| used.contains(above)))
            .map(|path| path.to_string_lossy().into_owned())
            .filter(|name| !is_for_people(&name.to_lowercase()) || (lacks_settings && name.contains(MANIFEST)))
            .collect();

        let case_names: BTreeSet<_> = problem.cases.iter().map(|case| case.name.as_str()).collect();
        let mut alike: BTreeMap<_, usize> = BTreeMap::new();
        names.iter().filter_map(|name| pairing_key(name)).for_each(|key| *alike.entry(key).or_default() += 1);
        let mut unused = Self::default();
        for name in &names {
            let (lower, is_code) = (name.to_lowercase(), problem.languages.is_code(name));
            let is_checker =
                ["check.", "checker.", "chk.", "spj.", "interactor."].iter().any(|stem| lower.starts_with(stem));
            let is_of_case = apparent_role(name).is_some()
                || lower.ends_with(".cases")
                || name.rsplit_once('.').is_some_and(|(stem, end)| case_names.contains(stem) && !BUILT.contains(&end))
                || pairing_key(name).is_some_and(|key| alike[&key] > 1);
            let kind = match is_code {
                true if is_checker && problem.judge_programs().next().is_none() => &mut unused.checkers,
                false if is_of_case => &mut unused.of_cases,
                false if looks_like_settings(&lower, lacks_settings) => &mut unused.settings,
                _ => &mut unused.others,
            };
            kind.push(name.clone());
        }
        unused
    }
}

fn is_for_people(lower: &str) -> bool {
    let (file, path) = (lower.rsplit('/').next().unwrap_or(lower), Path::new(lower));
    let is_backup = BACKUPS.iter().any(|end| lower.ends_with(end));
    let is_document = path.extension().is_some_and(|own| PROSE.iter().chain(&PICTURES).any(|known| own == *known));
    let in_statement = lower.split_once('/').is_some_and(|(top, _)| STATEMENT_FOLDERS.contains(&top));
    let is_named_so = ["readme", "license", "statement.", "problem.txt"].iter().any(|stem| file.starts_with(stem));
    is_backup || is_document || in_statement || is_named_so
}

/// It is equal for `entrada5.txt` and `salida5.txt`, which are a pair in a language that dauber does not know.
fn pairing_key(name: &str) -> Option<(&str, String)> {
    let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
    let number: String = file.chars().filter(char::is_ascii_digit).collect();
    match loose_names::parse(file) {
        Some(_) if !number.is_empty() => Some((folder, number)),
        parsed => parsed.map(|parsed| (folder, parsed.name.to_lowercase())),
    }
}

fn looks_like_settings(lower: &str, lacks_settings: bool) -> bool {
    if lower.contains('/') || lower.contains(MANIFEST) {
        return lower.contains(MANIFEST);
    }
    let (stem, extension) = lower.rsplit_once('.').unwrap_or((lower, ""));
    let is_other_format = ["config", "settings", "problem", "dauber", "init"].contains(&stem)
        && ["toml", "yaml", "yml", "json", "ini", "cfg", "conf", "xml"].contains(&extension);
    let is_one_setting = ["", "txt"].contains(&extension) && (stem.ends_with("limit") || stem == "points");
    is_other_format
        || is_one_setting
        || strsim::damerau_levenshtein(lower, MANIFEST) <= 2
        || (lacks_settings && extension == "toml")
}

/// Listing passes over these, since they are usually a tool's.
fn dot_folders_with_cases(folder: &Path) -> Vec<String> {
    let is_dotted = |name: &str| name.starts_with('.') && ![".git", ".ipynb_checkpoints"].contains(&name);
    let holds_cases = |name: &String| {
        let entries = WalkDir::new(folder.join(name)).max_depth(2).into_iter().flatten();
        let roles = entries.filter_map(|entry| apparent_role(entry.file_name().to_str()?));
        roles.collect::<BTreeSet<_>>().len() == 2
    };
    let names = folder.read_dir().into_iter().flatten().flatten().map(|entry| files::name_of(&entry.path()));
    names.filter(|name| is_dotted(name)).filter(holds_cases).collect::<BTreeSet<_>>().into_iter().collect()
}
