//! Kattis problem packages, legacy and 2025-09 with its drafts, read in place.

mod constants;
mod data;
mod flags;
mod group_file;
mod groups;
mod labels;
mod metadata;
mod programs;
mod scoring;
mod yaml;

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

pub use labels::{Labelled, Outcome, Promise};
pub use programs::Unusable;
use scoring::ScoreGroup;
pub use scoring::Tally;
pub use yaml::Words;

use super::values::Seconds;
use super::{Case, JudgeProgram, Problem};
use crate::error::{Error, FileContext, Result};
use crate::process::Limits;
use crate::{files, text};
use constants::Constants;
use data::Walk;
use metadata::{Metadata, Version};

pub const METADATA: &str = "problem.yaml";

#[derive(Clone, Debug)]
pub struct Package {
    pub is_scoring: bool,
    pub scores: ScoreGroup,
    /// How many cases the groups hold.
    pub cases: usize,
    /// `None` when problem.toml gives out the points instead.
    pub max_score: Option<f64>,
    /// The package sets no highest score, so its best submission has to stand in for one.
    pub unbounded: bool,
    pub timing: Timing,
    /// No file states a time limit, so the labelled submissions must be timed.
    pub derives_time_limit: bool,
    /// From problem.toml. It holds whatever time limit is derived.
    pub wall_limit: Option<Duration>,
    /// A too-slow submission that misses the time limit by less than the margin is a fault, not just a note.
    pub demands_margin: bool,
    /// The most bytes that a submission's files may hold.
    pub code_limit: Option<usize>,
    pub checker_limits: Limits,
    /// Output validators after the first. All must accept.
    pub further_checkers: Vec<JudgeProgram>,
    pub input_validators: Vec<PathBuf>,
    /// Cases that test the validators, from invalid_input/, invalid_output/ and valid_output/.
    pub validation_cases: Vec<Case>,
    pub labelled: Vec<Labelled>,
    /// For `check`: what was passed over.
    pub notes: Vec<String>,
    include: PathBuf,
    constants: Constants,
}

impl Package {
    pub fn needs_calibration(&self) -> bool {
        self.derives_time_limit || self.unbounded
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// From the slowest right submission to the time limit.
    pub multiplier: f64,
    /// From the time limit to the fastest too-slow submission.
    pub margin: f64,
    pub resolution: Duration,
}

impl Timing {
    pub fn limit_for(self, slowest: Duration) -> Duration {
        // The slack keeps binary noise from adding a step.
        let steps = (slowest.div_duration_f64(self.resolution) * self.multiplier - 1e-9).ceil();
        self.resolution * (steps as u32).max(1)
    }
}

/// Other systems use the name problem.yaml too, and a legacy package may have none.
pub fn is_package(folder: &Path) -> bool {
    let has = |name: &str| folder.join(name).exists();
    (has(METADATA) && has("data")) || (has("data/secret") && (has("submissions") || has("problem_statement")))
}

/// Fills in an empty problem.
pub(super) fn load(problem: &mut Problem) -> Result<()> {
    let folder = problem.folder.clone();
    let metadata = Metadata::read(&folder.join(METADATA))?;
    if folder.join("static_validator").exists() {
        let message = "static validators are not supported, so dauber cannot judge this package";
        return Err(Error::invalid(folder.join("static_validator"), message));
    }
    let constants = metadata.constants();
    let mut checkers = checkers(&folder, &metadata, &mut problem.notices)?.into_iter().map(JudgeProgram::kattis);
    let first_checker = checkers.next();
    let has_checker = first_checker.is_some();
    if !has_checker {
        let strict = metadata.problem_format_version == Version::Final;
        problem.policy = flags::policy(&metadata.validator_flags.list, strict)
            .map_err(|message| Error::invalid(folder.join(METADATA), message))?;
    }

    let data = folder.join("data");
    let mut walk =
        Walk { data: data.clone(), metadata: &metadata, constants: &constants, has_checker, orphans: Vec::new() };
    let grouped = groups::arrange(&walk.root(&["sample", "secret"])?, &data, &metadata, has_checker)?;
    let validation = walk.root(&VALIDATION_FOLDERS)?;
    problem.notices.extend(unused_data(&data)?);
    if metadata.wants_more_memory_for_compiling() {
        problem
            .notices
            .push("The package's `compilation_memory` is above dauber's own limit, which applies instead.".into());
    }

    let time_limit = metadata.time_limit().or(time_limit_file(&folder)?);
    let mut notes = Vec::new();
    let mut input_validators = programs::in_folder(&folder.join("input_validators"), false)?;
    input_validators.extend(programs::in_folder(&folder.join("input_format_validators"), false)?);
    problem.package = Some(Package {
        is_scoring: metadata.is_scoring(),
        scores: grouped.tree,
        cases: grouped.cases.len(),
        wall_limit: None,
        max_score: Some(grouped.max_score),
        unbounded: grouped.unbounded,
        timing: metadata.timing(),
        derives_time_limit: time_limit.is_none(),
        demands_margin: metadata.problem_format_version == Version::Final,
        code_limit: metadata.code_limit(),
        checker_limits: metadata.checker_limits(),
        further_checkers: checkers.collect(),
        input_validators,
        validation_cases: validation.cases().into_iter().cloned().collect(),
        labelled: labels::read(&folder.join("submissions"), metadata.problem_format_version, &constants, &mut notes)?,
        notes,
        include: folder.join("include"),
        constants: constants.clone(),
    });
    *(if metadata.is_interactive() { &mut problem.interactor } else { &mut problem.checker }) = first_checker;
    (problem.cases, problem.groups, problem.orphans) = (grouped.cases, grouped.groups, walk.orphans);
    problem.title = metadata.title().unwrap_or(problem.name.clone());
    problem.limits = time_limit.map_or(metadata.limits(), |cpu| metadata.limits().with_cpu(cpu));
    problem.languages = programs::languages(metadata.compile_time());
    if !metadata.languages.has("all") {
        problem.submissions.languages =
            metadata.languages.list.iter().map(|code| programs::language_named(code).to_owned()).collect();
    }
    Ok(())
}

const VALIDATION_FOLDERS: [&str; 4] = ["invalid_input", "invalid_inputs", "invalid_output", "valid_output"];

fn checkers(folder: &Path, metadata: &Metadata, notices: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    let mut found = programs::in_folder(&folder.join("output_validator"), true)?;
    found.extend(programs::in_folder(&folder.join("output_validators"), false)?);
    // A header beside the validators is no program of its own.
    found.retain(|path| path.extension().is_none_or(|extension| extension != "h" && extension != "hpp"));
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
    let seconds =
        text::decode(&bytes).text.trim().parse::<f64>().ok().and_then(|number| Seconds::try_from(number).ok());
    seconds.map(|seconds| Some(seconds.0)).ok_or_else(|| Error::invalid(path, "it should hold a number of seconds"))
}

/// What lies directly in a folder, sorted, without the names that the format ignores. The folder need not exist.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let listed: io::Result<Vec<_>> = fs::read_dir(folder).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut paths = listed.while_trying("list", folder)?;
    paths.retain(|path| {
        let name = files::name_of(path);
        !files::is_clutter(&name) && !name.starts_with('-')
    });
    paths.sort();
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_limit_is_rounded_up_to_a_step() {
        for (slowest, multiplier, step, limit) in
            [(700, 5.0, 1000, 4000), (700, 2.0, 1000, 2000), (0, 5.0, 1000, 1000), (100, 3.0, 100, 300)]
        {
            let timing = Timing { multiplier, margin: 2.0, resolution: Duration::from_millis(step) };
            assert_eq!(timing.limit_for(Duration::from_millis(slowest)), Duration::from_millis(limit));
        }
    }
}
