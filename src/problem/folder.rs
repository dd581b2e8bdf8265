//! Builds a problem from a folder of cases and its optional problem.toml.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::discover::discover;
use super::groups::assign_groups;
use super::manifest::{JudgeRow, Manifest, ManifestFile};
use super::slips::{slips_in_file_names, slips_in_settings};
use super::{Case, Convention, JudgeProgram, Problem, ProblemProgram, Validator};
use crate::compare::{Policy, Tolerance};
use crate::error::Result;
use crate::files;
use crate::model::Leniency;
use crate::process::{Limits, MIB};

/// The problem may lack cases or answers: `check` reports that, and judging refuses it.
pub fn load_folder(folder: &Path) -> Result<Problem> {
    let mut problem = Problem::empty(folder)?;
    let file = ManifestFile::read(&problem.manifest_path)?;
    let manifest = file.parse()?;
    problem.policy = policy(&manifest, &file)?;
    let paths = files::list(folder)?;
    discover(&mut problem, &paths)?;
    check_generated(&manifest, &file)?;
    add_generated(&mut problem, &manifest);
    problem.cases.iter_mut().for_each(|case| case.expected.needs_stdout = manifest.interactor.is_none());
    apply_settings(&mut problem, &file, &paths)?;
    Ok(problem)
}

/// Lays problem.toml over a problem that has its cases. `paths` are files of its folder that may be misnamed.
pub fn apply_settings(problem: &mut Problem, file: &ManifestFile, paths: &[PathBuf]) -> Result<()> {
    let manifest: Manifest = file.parse()?;
    if problem.scoring.is_none() || manifest.points.is_some() || !manifest.group.is_empty() {
        assign_groups(problem, &manifest, file)?;
        problem.scoring = None;
    }
    for (name, row) in &manifest.languages {
        problem.languages.set(name.get_ref(), row.clone()).map_err(|message| file.error_at(name.span(), message))?;
    }
    if let Some(stop) = &manifest.early_stop {
        if manifest.interactor.is_some() {
            file.refuse_keys(&["early_stop"], "cannot be used with an interactor, which decides when input ends")?;
        }
        problem.cases.iter_mut().for_each(|case| case.invocation.held_open = stop.hold_open.matches(&case.name));
    }
    if manifest.interactor.as_ref().is_some_and(|it| it.convention == Convention::Kattis) {
        let reason = "has nothing to read after an interactor of this convention, which gives the verdict; remove it";
        file.refuse_keys(&["checker"], reason)?;
    }
    add_programs(problem, &manifest);
    problem.limits = limits(&manifest, problem.limits);
    if manifest.output_limit.is_none() {
        make_room_for_answers(problem);
    }
    problem.title = manifest.title.clone().unwrap_or(problem.title.clone());
    problem.presentation_credit = manifest.presentation_credit.map_or(0.0, |credit| credit.0);
    problem.forgive_exit_code = manifest.forgive_exit_code;
    problem.forgive_windows_habits = manifest.forgive_windows_habits;
    problem.skip_after_timeouts = manifest.skip_after_timeouts.map(usize::from);
    problem.early_stop = manifest.early_stop.clone();
    problem.stress = manifest.stress.clone().unwrap_or_default();
    let slips = [slips_in_file_names(problem, paths), slips_in_settings(problem, &manifest)].concat();
    problem.notices.extend(slips);
    Ok(())
}

fn add_programs(problem: &mut Problem, manifest: &Manifest) {
    let folder = problem.folder.clone();
    let program = |path: &PathBuf| ProblemProgram::at(files::join_tidily(&folder, path));
    let judge = |row: &JudgeRow| JudgeProgram {
        program: program(&row.program),
        convention: row.convention,
        full_score: row.full_score.map(|score| score.0),
        limits: row.time_limit.map_or(JudgeProgram::LIMITS, |time| JudgeProgram::LIMITS.with_cpu(time.0)),
        speaks_on_hidden_cases: false,
        sees_submitted_files: false,
    };
    problem.reference = manifest.reference.as_ref().map(program);
    problem.generator = manifest.generator.as_ref().map(program);
    problem.mistakes = manifest.mistakes.as_ref().map(|path| program(path).path);
    problem
        .validators
        .extend(manifest.validator.iter().map(|it| Validator { program: program(it), is_imported: false }));
    problem.checkers.extend(manifest.checker.as_ref().map(judge));
    problem.interactor = manifest.interactor.as_ref().map(judge).or(problem.interactor.take());
}

/// A limit that nobody chose must not make a case impossible. Twice the answer leaves room for other whitespace.
fn make_room_for_answers(problem: &mut Problem) {
    let sizes = problem.cases.iter().filter_map(|case| case.expected.stdout.metadata().ok());
    let largest = sizes.map(|file| file.len()).max().unwrap_or(0);
    if largest > problem.limits.output / 4 * 3 {
        let mib = (2 * largest).div_ceil(MIB);
        problem.limits.output = mib * MIB;
        problem.notices.push(format!("An answer has {largest} bytes, so `output_limit` was raised to {mib} MiB."));
    }
}

fn check_generated(manifest: &Manifest, file: &ManifestFile) -> Result<()> {
    let mut names = BTreeSet::new();
    for row in &manifest.generate {
        let name = &row.get_ref().name;
        let fault = if manifest.generator.is_none() {
            "[[generate]] needs a generator; add `generator = \"FILE\"` at the top".to_owned()
        } else if name.split('/').any(|part| part.is_empty() || files::is_clutter(part)) {
            format!("`{name}` is no name for a case; use a path within the problem, such as `random/large-1`")
        } else if !names.insert(name) {
            format!("the case `{name}` is listed twice; rename one")
        } else {
            continue;
        };
        return Err(file.error_at(row.span(), fault));
    }
    Ok(())
}

/// A case that has not been made yet is a case all the same, so that no grade is given without it.
fn add_generated(problem: &mut Problem, manifest: &Manifest) {
    for row in manifest.generate.iter().map(|row| row.get_ref()) {
        let made_by = Some(row.args.iter().map(|argument| argument.0.clone()).collect());
        if let Some(case) = problem.cases.iter_mut().find(|case| case.name == row.name) {
            case.made_by = made_by;
            continue;
        }
        let [input, answer] = ["in", "out"].map(|extension| problem.folder.join(format!("{}.{extension}", row.name)));
        problem.orphans.retain(|orphan| *orphan != answer);
        let mut case = Case { made_by, ..Case::new(row.name.clone(), input, answer, problem.policy) };
        case.expected.has_stdout = false;
        problem.cases.push(case);
    }
}

fn limits(manifest: &Manifest, base: Limits) -> Limits {
    let timed = manifest.time_limit.map_or(base, |cpu| base.with_cpu(cpu.0));
    Limits {
        wall: manifest.wall_limit.map_or(timed.wall, |wall| wall.0),
        memory: manifest.memory_limit.map_or(base.memory, |size| size.0),
        output: manifest.output_limit.map_or(base.output, |size| size.0),
        scratch: manifest.scratch_limit.map_or(base.scratch, |size| size.0),
        ..timed
    }
}

fn policy(manifest: &Manifest, file: &ManifestFile) -> Result<Policy> {
    let ignore_case = manifest.ignore_case.as_ref().filter(|setting| *setting.get_ref());
    let token_setting =
        manifest.float_tolerance.as_ref().map(|setting| setting.span()).or(ignore_case.map(|setting| setting.span()));
    if let Some(span) = token_setting.filter(|_| manifest.compare != Some(Leniency::Tokens)) {
        return Err(file.error_at(span, "this key works only with `compare = \"tokens\"`; add that line"));
    }
    let bound = manifest.float_tolerance.as_ref().map(|bound| bound.get_ref().0);
    Ok(Policy {
        leniency: manifest.compare.unwrap_or_default(),
        ignore_case: ignore_case.is_some(),
        tolerance: bound.map(|bound| Tolerance { absolute: bound, relative: bound }),
        exact_spacing: false,
    })
}
