//! Builds a problem from a folder of cases and its optional problem.toml.

use std::path::{Path, PathBuf};

use super::discover::{answer_path_for, discover};
use super::manifest::{Manifest, ManifestFile};
use super::{Case, Group, JudgeProgram, Problem};
use crate::compare::{Policy, Tolerance};
use crate::compile::Languages;
use crate::error::{FileContext, Result};
use crate::model::Leniency;
use crate::process::Limits;
use crate::{files, text};

const DEFAULT_POINTS: f64 = 100.0;

pub fn load(folder: &Path) -> Result<Problem> {
    let file = ManifestFile::read(folder)?;
    let manifest = file.parse()?;
    let name = files::name_of(&folder.canonicalize().while_trying("open", folder)?);
    let policy = policy(&manifest, &file)?;

    let (mut cases, mut orphans) = (Vec::new(), Vec::new());
    for (name, found) in discover(folder)? {
        let Some(input) = found.input else {
            orphans.extend([found.answer, found.stop].into_iter().flatten().map(|path| folder.join(path)));
            continue;
        };
        cases.push(Case {
            held_open: manifest.early_stop.as_ref().is_some_and(|stop| stop.hold_open.matches(&name)),
            name,
            group: 0,
            has_answer: found.answer.is_some(),
            answer: folder.join(found.answer.unwrap_or_else(|| answer_path_for(&input))),
            input: folder.join(input),
            has_stop_line: found.stop.is_some(),
            policy,
        });
    }
    let mut notices = Vec::new();
    let groups = assign_groups(&mut cases, &manifest, &file, &mut notices)?;

    let mut languages = Languages::default();
    for (name, row) in &manifest.languages {
        languages.set(name.get_ref(), row.clone()).map_err(|message| file.error_at(name.span(), message))?;
    }
    let resolve = |path: PathBuf| files::join_tidily(folder, &path);
    let resolve_judge = |judge: JudgeProgram| JudgeProgram { program: resolve(judge.program), ..judge };
    Ok(Problem {
        limits: limits(&manifest),
        title: manifest.title.unwrap_or_else(|| name.clone()),
        name,
        folder: folder.to_owned(),
        cases,
        groups,
        orphans,
        notices,
        policy,
        presentation_credit: manifest.presentation_credit.map_or(0.0, |credit| credit.0),
        forgive_exit_code: manifest.forgive_exit_code,
        skip_after_timeouts: manifest.skip_after_timeouts.map(usize::from),
        early_stop: manifest.early_stop,
        languages,
        reference: manifest.reference.map(resolve),
        validator: manifest.validator.map(resolve),
        generator: manifest.generator.map(resolve),
        mistakes: manifest.mistakes.map(resolve),
        checker: manifest.checker.map(resolve_judge),
        interactor: manifest.interactor.map(resolve_judge),
        generated: manifest.generate,
        stress: manifest.stress,
        submissions: manifest.submissions,
        late: manifest.late,
    })
}

fn limits(manifest: &Manifest) -> Limits {
    let default = Limits::default();
    let timed = manifest.time_limit.map_or(default, |cpu| default.with_cpu(cpu.0));
    Limits {
        cpu: timed.cpu,
        wall: manifest.wall_limit.map_or(timed.wall, |wall| wall.0),
        memory: manifest.memory_limit.map_or(default.memory, |size| size.0),
        output: manifest.output_limit.map_or(default.output, |size| size.0),
        scratch: manifest.scratch_limit.map_or(default.scratch, |size| size.0),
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

/// Puts each case in the deepest listed group that holds it, or else in a group for its top folder.
/// Groups with no points of their own share what is left of the total, by their number of cases.
fn assign_groups(
    cases: &mut [Case],
    manifest: &Manifest,
    file: &ManifestFile,
    notices: &mut Vec<String>,
) -> Result<Vec<Group>> {
    let mut groups: Vec<Group> = Vec::new();
    for row in &manifest.group {
        let name = row.name.get_ref().trim_matches('/');
        let (counted, points) = (row.counted.unwrap_or(true), row.points.map_or(0.0, |points| points.0));
        if groups.iter().any(|group| group.name == name) {
            return Err(file.error_at(row.name.span(), format!("the group `{name}` is listed twice; keep one")));
        }
        if !counted && points > 0.0 {
            return Err(
                file.error_at(row.name.span(), format!("the group `{name}` is not counted, so it cannot have points"))
            );
        }
        groups.push(Group {
            name: name.to_owned(),
            points,
            all_or_nothing: row.all_or_nothing,
            hidden: row.hidden,
            counted,
        });
    }
    for case in cases.iter_mut() {
        let holders = groups.iter().enumerate().filter(|(_, group)| holds(&group.name, &case.name));
        case.group = holders.max_by_key(|(_, group)| group.name.len()).map_or(groups.len(), |(index, _)| index);
        if case.group == groups.len() {
            let name = case.name.split_once('/').map_or("", |(top, _)| top).to_owned();
            groups.push(Group { name, points: 0.0, all_or_nothing: false, hidden: false, counted: true });
        }
    }
    cases.sort_by_key(|case| case.group);
    let size = |index: usize| cases.iter().filter(|case| case.group == index).count();

    for (index, row) in manifest.group.iter().enumerate() {
        let name = &groups[index].name;
        if size(index) == 0 && !cases.is_empty() && !manifest.generate.iter().any(|case| holds(name, &case.name)) {
            let folders = (0..groups.len()).filter(|&other| size(other) > 0).map(|other| groups[other].name.as_str());
            let nearest = text::nearest(name, folders).unwrap_or_default();
            let message = format!(
                "the group `{name}` has no cases; add some, or correct its name (the nearest folder is `{nearest}`)"
            );
            return Err(file.error_at(row.name.span(), message));
        }
    }

    let given: f64 = groups.iter().map(|group| group.points).sum();
    let has_points = |index: usize| manifest.group.get(index).is_some_and(|row| row.points.is_some());
    let sharers: Vec<usize> = (0..groups.len()).filter(|&index| groups[index].counted && !has_points(index)).collect();
    if let Some(total) = &manifest.points {
        let left = total.get_ref().0 - given;
        if left < -1e-9 || (left > 1e-9 && sharers.is_empty() && !cases.is_empty()) {
            return Err(file.error_at(
                total.span(),
                format!("the groups' points add up to {given}; correct them, or remove this line"),
            ));
        }
    }
    let left = (manifest.points.as_ref().map_or(DEFAULT_POINTS, |total| total.get_ref().0) - given).max(0.0);
    let sharing_cases = sharers.iter().map(|&index| size(index)).sum::<usize>().max(1);
    for index in sharers {
        let group = &mut groups[index];
        group.points = left * size(index) as f64 / sharing_cases as f64;
        if given > 0.0 {
            let place =
                if group.name.is_empty() { "outside any folder".into() } else { format!("in `{}`", group.name) };
            let points = crate::model::Points::round(group.points);
            notices.push(format!(
                "No [[group]] gives points to the cases {place}, so they are worth what is left of the total: {points}."
            ));
        }
    }
    Ok(groups)
}

fn holds(group: &str, case: &str) -> bool {
    case.strip_prefix(group).is_some_and(|rest| {
        if group.is_empty() { !rest.contains('/') } else { rest.is_empty() || rest.starts_with('/') }
    })
}
