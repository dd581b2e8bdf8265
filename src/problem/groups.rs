//! Gives the cases their groups, and the groups their points.

use super::manifest::{Manifest, ManifestFile};
use super::{Group, Problem};
use crate::error::Result;
use crate::text;

const DEFAULT_POINTS: f64 = 100.0;

/// Puts each case in the deepest listed group that holds it, or else in a group for its top folder.
/// Groups with no points of their own share what is left of the total, by their number of cases.
pub fn assign_groups(problem: &mut Problem, manifest: &Manifest, file: &ManifestFile) -> Result<()> {
    let Problem { cases, groups: earlier, notices, .. } = problem;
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
            hidden: false,
            counted,
        });
    }
    for case in cases.iter_mut() {
        let was_hidden = earlier.get(case.group).is_some_and(|group| group.hidden);
        let holders = groups.iter().enumerate().filter(|(_, group)| holds(&group.name, &case.name));
        case.group = holders.max_by_key(|(_, group)| group.name.len()).map_or(groups.len(), |(index, _)| index);
        if case.group == groups.len() {
            let name = case.name.split_once('/').map_or("", |(top, _)| top).to_owned();
            groups.push(Group { name, points: 0.0, all_or_nothing: false, hidden: false, counted: true });
        }
        groups[case.group].hidden |= is_hidden(&case.name, manifest).unwrap_or(was_hidden);
    }
    cases.sort_by_key(|case| case.group);
    let size = |index: usize| cases.iter().filter(|case| case.group == index).count();

    for (index, row) in manifest.group.iter().enumerate() {
        let name = &groups[index].name;
        let only_gathers = row.points.is_none() && !row.all_or_nothing && cases.iter().any(|it| holds(name, &it.name));
        if size(index) == 0 && !cases.is_empty() && !only_gathers {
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
    let sharers: Vec<usize> = (0..groups.len())
        .filter(|&index| groups[index].counted && !has_points(index) && (size(index) > 0 || cases.is_empty()))
        .collect();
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
    *earlier = groups;
    Ok(())
}

/// The one place where problem.toml hides a case: the deepest group around it that says anything decides.
fn is_hidden(case: &str, manifest: &Manifest) -> Option<bool> {
    let stated = manifest.group.iter().filter_map(|row| Some((row.name.get_ref().trim_matches('/'), row.hidden?)));
    stated.filter(|(name, _)| holds(name, case)).max_by_key(|(name, _)| name.len()).map(|(_, hidden)| hidden)
}

fn holds(group: &str, case: &str) -> bool {
    case.strip_prefix(group).is_some_and(|rest| {
        if group.is_empty() { !rest.contains('/') } else { rest.is_empty() || rest.starts_with('/') }
    })
}
