//! From a package's folder to a problem.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::data::Walk;
use super::listing::{entries, programs_in};
use super::metadata::{Metadata, Version};
use super::package::Package;
use super::{flags, groups, labels, programs};
use crate::error::{Error, Result};
use crate::messages::listed;
use crate::problem::layout::Role;
use crate::problem::score_tree::ScoreGroup;
use crate::problem::values::Seconds;
use crate::problem::{
    Case, Convention, Imported, JudgeProgram, ManifestFile, Problem, ProblemProgram, Validator, apparent_role,
    apply_settings,
};
use crate::{files, text};

pub const METADATA: &str = "problem.yaml";

/// What judging reads of a package, besides its cases.
const SUPPORT: [&str; 4] = [METADATA, "output_validator", "output_validators", "include"];
const VALIDATION_FOLDERS: [&str; 4] = ["invalid_input", "invalid_inputs", "invalid_output", "valid_output"];
/// The keys of problem.toml for what a package decides for itself.
const OWN_RULES: [&str; 14] = [
    "provided",
    "main",
    "suite",
    "check",
    "ignore",
    "checker",
    "interactor",
    "compare",
    "float_tolerance",
    "ignore_case",
    "presentation_credit",
    "forgive_exit_code",
    "early_stop",
    "generate",
];

/// Other systems use the name problem.yaml too, and a legacy package may have none.
pub fn is_package(folder: &Path) -> bool {
    let has = |name: &str| folder.join(name).exists();
    (has(METADATA) && has("data")) || (has("data/secret") && (has("submissions") || has("problem_statement")))
}

pub fn load(folder: &Path, inherited: &[PathBuf]) -> Result<(Problem, Package)> {
    let mut problem = Problem::empty(folder, inherited)?;
    let settings = ManifestFile::read(&problem.manifest_path)?;
    settings.refuse_keys(&OWN_RULES, "cannot be set for a Kattis package, which has its own rule; remove it")?;
    let metadata = Metadata::read(&folder.join(METADATA))?;
    if metadata.is_scoring() {
        settings.refuse_keys(&["points", "group"], "cannot be set for a package that has its own scores; remove it")?;
    }
    add_programs(&mut problem, &metadata)?;
    let (scores, validation_cases) = add_cases(&mut problem, &metadata)?;
    let time_limit = metadata.time_limit().or(time_limit_file(folder)?);
    let time_limit = time_limit.or_else(|| time_limit_in_ini(&mut problem));
    add_settings(&mut problem, &metadata, time_limit);
    apply_settings(&mut problem, &settings, &[])?;

    let (constants, mut notes) = (metadata.constants(), Vec::new());
    let labelled = labels::read(&folder.join("submissions"), metadata.problem_format_version, &constants, &mut notes)?;
    programs::load_all(&mut problem, &labelled, &constants, !metadata.is_legacy())?;
    let package = Package {
        is_scoring: metadata.is_scoring(),
        scores,
        timing: metadata.timing(),
        derives_time_limit: time_limit.is_none() && !settings.sets("time_limit"),
        wall_limit: settings.sets("wall_limit").then_some(problem.limits.wall),
        demands_margin: metadata.problem_format_version == Version::Final,
        validation_cases,
        labelled,
        constants,
        notes,
    };
    Ok((problem, package))
}

fn add_programs(problem: &mut Problem, metadata: &Metadata) -> Result<()> {
    let folder = problem.folder.clone();
    if folder.join("static_validator").exists() {
        let message = "static validators are not supported, so dauber cannot judge this package";
        return Err(Error::invalid(folder.join("static_validator"), message));
    }
    let judge = |path| JudgeProgram {
        program: ProblemProgram::at(path),
        convention: Convention::Kattis,
        full_score: None,
        limits: metadata.checker_limits(),
        speaks_on_hidden_cases: true,
        sees_submitted_files: !metadata.is_legacy(),
    };
    problem.checkers = output_validators(&folder, metadata, &mut problem.notices)?.into_iter().map(judge).collect();
    if metadata.is_interactive() {
        problem.interactor = problem.checkers.pop();
    }
    for name in ["input_validators", "input_format_validators"] {
        let validator = |path| Validator { program: ProblemProgram::at(path), is_imported: true };
        problem.validators.extend(programs_in(&folder.join(name), false)?.into_iter().map(validator));
    }
    Ok(())
}

/// Returns the package's own rules of scoring, and the cases that test its validators.
fn add_cases(problem: &mut Problem, metadata: &Metadata) -> Result<(ScoreGroup, Vec<Case>)> {
    let has_checker = problem.judge_programs().next().is_some();
    if !has_checker {
        let strict = metadata.problem_format_version == Version::Final;
        problem.policy = flags::policy(&metadata.validator_flags.list, strict)
            .map_err(|message| Error::invalid(problem.folder.join(METADATA), message))?;
    }
    let (data, constants) = (problem.folder.join("data"), metadata.constants());
    let mut walk = Walk { data: data.clone(), metadata, constants: &constants, has_checker, orphans: Vec::new() };
    let grouped = groups::arrange(&walk.root(&["sample", "secret"])?, &data, metadata, has_checker)?;
    let validation_cases = walk.root(&VALIDATION_FOLDERS)?.cases().into_iter().cloned().collect();
    let scores = grouped.scoring.tree.clone();
    (problem.cases, problem.groups, problem.orphans) = (grouped.cases, grouped.groups, walk.orphans);
    problem.scoring = Some(grouped.scoring);
    problem.notices.extend(unused_data(&data)?);
    Ok((scores, validation_cases))
}

fn add_settings(problem: &mut Problem, metadata: &Metadata, time_limit: Option<Duration>) {
    problem.title = metadata.title().unwrap_or(problem.name.clone());
    problem.limits = time_limit.map_or(metadata.limits(), |cpu| metadata.limits().with_cpu(cpu));
    problem.languages = programs::languages(metadata.compile_time());
    problem.build.size_limit = metadata.code_limit();
    let listed = metadata.languages.list.iter().filter(|_| !metadata.languages.has("all"));
    problem.imported = Some(Imported {
        marker: METADATA,
        support_files: SUPPORT.map(|name| problem.folder.join(name)).into(),
        allowed_languages: listed.map(|code| programs::language_named(code).to_owned()).collect(),
    });
    if metadata.wants_more_memory_for_compiling() {
        problem
            .notices
            .push("The package's `compilation_memory` is above dauber's own limit, which applies instead.".into());
    }
}

fn output_validators(folder: &Path, metadata: &Metadata, notices: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    let mut found = programs_in(&folder.join("output_validator"), true)?;
    found.extend(programs_in(&folder.join("output_validators"), false)?);
    let fault = |message| Err(Error::invalid(folder.join(METADATA), message));
    if metadata.is_legacy() && !metadata.demands_checker() && !found.is_empty() {
        notices
            .push("The package's output validator is not used, since problem.yaml lacks `validation: custom`.".into());
        return Ok(Vec::new());
    }
    match found.len() {
        0 if metadata.demands_checker() => fault("it calls for an output validator, but the package has none; add one"),
        2.. if metadata.is_interactive() => {
            fault("an interactive problem can have only one output validator; keep one")
        }
        _ => Ok(found),
    }
}

/// A notice for each thing in data/ that holds inputs but is not judged.
fn unused_data(data: &Path) -> Result<Vec<String>> {
    let is_input = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "in");
    let mut notices = Vec::new();
    for entry in entries(data)? {
        let name = files::name_of(&entry);
        let is_known = ["sample", "secret"].iter().chain(&VALIDATION_FOLDERS).any(|known| *known == name);
        if !is_known && (is_input(&entry) || (entry.is_dir() && files::list(&entry)?.iter().any(is_input))) {
            notices.push(format!("data/{name} is not judged, since it lies in neither data/sample nor data/secret."));
        } else if name == "sample" || name == "secret" {
            let mut misnamed = files::list(&entry).unwrap_or_default();
            misnamed.retain(|path| !is_input(path) && apparent_role(&files::name_of(path)) == Some(Role::Input));
            let misnamed = misnamed.iter().map(|path| format!("data/{name}/{}", path.display()));
            let misnamed: Vec<_> = misnamed.filter(|path| !path.contains(".files/")).collect();
            if !misnamed.is_empty() {
                notices.push(format!(
                    "Not judged: {}. In a package, a case is NAME.in beside NAME.ans.",
                    listed(&misnamed)
                ));
            }
        }
    }
    Ok(notices)
}

/// DOMjudge keeps a package's time limit in a file of its own.
fn time_limit_file(folder: &Path) -> Result<Option<Duration>> {
    let path = folder.join(".timelimit");
    let Some(bytes) = files::read_if_present(&path)? else {
        return Ok(None);
    };
    let limit = seconds(&text::decode(&bytes).text);
    limit.map(Some).ok_or_else(|| Error::invalid(path, "it should hold a number of seconds"))
}

/// Or else in a line such as `timelimit='10'`.
fn time_limit_in_ini(problem: &mut Problem) -> Option<Duration> {
    let text = text::decode(&files::read(&problem.folder.join("domjudge-problem.ini")).ok()?).text;
    let (_, value) =
        text.lines().filter_map(|line| line.split_once('=')).rfind(|(key, _)| key.trim() == "timelimit")?;
    let limit = seconds(value.split([';', '#']).next()?.trim().trim_matches(['"', '\'']));
    if limit.is_none() {
        problem
            .notices
            .push("`timelimit` in domjudge-problem.ini is not a number of seconds, so it is not used.".into());
    }
    limit
}

fn seconds(text: &str) -> Option<Duration> {
    Some(Seconds::try_from(text.trim().parse::<f64>().ok()?).ok()?.0)
}
