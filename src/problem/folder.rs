//! Builds a problem from a folder of cases and its optional problem.toml.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::discover::discover;
use super::groups::assign_groups;
use super::manifest::{Manifest, ManifestFile};
use super::{Case, Convention, JudgeProgram, Problem, kattis};
use crate::compare::{Policy, Tolerance};
use crate::error::Result;
use crate::files;
use crate::model::Leniency;
use crate::process::Limits;

/// What a Kattis package decides for itself.
const PACKAGE_KEYS: [&str; 9] = [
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

pub fn load(folder: &Path) -> Result<Problem> {
    let file = ManifestFile::read(folder)?;
    let mut manifest = file.parse()?;
    let mut problem = Problem::empty(folder)?;
    if kattis::is_package(folder) {
        file.refuse_keys(&PACKAGE_KEYS, "cannot be set for a Kattis package, which has its own rule; remove it")?;
        kattis::load(&mut problem)?;
    } else {
        problem.policy = policy(&manifest, &file)?;
        (problem.cases, problem.orphans) = discover(folder, problem.policy)?;
        check_generated(&manifest, &file)?;
        add_generated(&mut problem, &manifest);
        problem.cases.iter_mut().for_each(|case| case.needs_answer = manifest.interactor.is_none());
    }
    if problem.package.is_none() || manifest.points.is_some() || !manifest.group.is_empty() {
        problem.groups = assign_groups(&mut problem.cases, &manifest, &file, &mut problem.notices)?;
        if let Some(package) = &mut problem.package {
            if package.is_scoring {
                file.refuse_keys(
                    &["points", "group"],
                    "cannot be set for a package that has its own scores; remove it",
                )?;
            }
            package.max_score = None;
        }
    }
    for (name, row) in &manifest.languages {
        problem.languages.set(name.get_ref(), row.clone()).map_err(|message| file.error_at(name.span(), message))?;
    }
    manifest
        .submissions
        .look_up_languages(&problem.languages)
        .map_err(|(span, message)| file.error_at(span, message))?;
    if let Some(stop) = &manifest.early_stop {
        if manifest.interactor.is_some() {
            file.refuse_keys(&["early_stop"], "cannot be used with an interactor, which decides when input ends")?;
        }
        problem.cases.iter_mut().for_each(|case| case.held_open = stop.hold_open.matches(&case.name));
    }
    if manifest.checker.is_some() && manifest.interactor.as_ref().is_some_and(|it| it.convention == Convention::Kattis)
    {
        file.refuse_keys(
            &["checker"],
            "has nothing to read after a Kattis interactor, which gives the verdict; remove it",
        )?;
    }
    if let Some(package) = &mut problem.package {
        package.derives_time_limit &= manifest.time_limit.is_none();
        package.wall_limit = manifest.wall_limit.map(|wall| wall.0);
    }
    Ok(with_settings(problem, manifest))
}

fn with_settings(problem: Problem, manifest: Manifest) -> Problem {
    let folder = problem.folder.clone();
    let resolve = |path: PathBuf| files::join_tidily(&folder, &path);
    let resolve_judge = |judge: JudgeProgram| JudgeProgram { program: resolve(judge.program), ..judge };
    let mut submissions = manifest.submissions.clone();
    if submissions.languages.is_empty() {
        submissions.languages = problem.submissions.languages;
    }
    Problem {
        limits: limits(&manifest, problem.limits),
        title: manifest.title.unwrap_or(problem.title),
        presentation_credit: manifest.presentation_credit.map_or(0.0, |credit| credit.0),
        forgive_exit_code: manifest.forgive_exit_code,
        skip_after_timeouts: manifest.skip_after_timeouts.map(usize::from),
        early_stop: manifest.early_stop,
        reference: manifest.reference.map(resolve),
        validator: manifest.validator.map(resolve),
        generator: manifest.generator.map(resolve),
        mistakes: manifest.mistakes.map(resolve),
        checker: manifest.checker.map(resolve_judge).or(problem.checker),
        interactor: manifest.interactor.map(resolve_judge).or(problem.interactor),
        stress: manifest.stress,
        submissions,
        late: manifest.late,
        ..problem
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
        problem.cases.push(Case {
            has_answer: false,
            made_by,
            ..Case::new(row.name.clone(), input, answer, problem.policy)
        });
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
    if let Some(span) = token_setting.filter(|_| manifest.compare != Leniency::Tokens) {
        return Err(file.error_at(span, "this key works only with `compare = \"tokens\"`; add that line"));
    }
    let bound = manifest.float_tolerance.as_ref().map(|bound| bound.get_ref().0);
    Ok(Policy {
        leniency: manifest.compare,
        ignore_case: ignore_case.is_some(),
        tolerance: bound.map(|bound| Tolerance { absolute: bound, relative: bound }),
        exact_spacing: false,
    })
}
