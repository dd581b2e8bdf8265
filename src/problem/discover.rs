//! Pairs the files of a folder into cases.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::Case;
use super::layout::{self, Place, Role};
use crate::compare::Policy;
use crate::error::{Error, Result};
use crate::files;

/// The files of one case, relative to the problem's folder.
#[derive(Default)]
struct Pair {
    input: Option<PathBuf>,
    answer: Option<PathBuf>,
    certain: bool,
}

/// The cases in natural order, and the answers and stop lines that have no input.
pub fn discover(folder: &Path, policy: Policy) -> Result<(Vec<Case>, Vec<PathBuf>)> {
    let paths = files::list(folder)?;
    let is_inner_manifest = |path: &&PathBuf| path.ends_with(super::MANIFEST) && path.components().count() > 1;
    if let Some(inner) = paths.iter().find(is_inner_manifest).filter(|_| !folder.join(super::MANIFEST).exists()) {
        let example = folder.join(inner.parent().unwrap_or(inner));
        return Err(Error::invalid(
            folder,
            format!("this folder holds problems; name one, such as {}", example.display()),
        ));
    }
    let mut pairs = pair_up(folder, place_all(&paths))?;
    join_across_letter_case(&mut pairs);
    if pairs.values().any(|pair| pair.certain && pair.input.is_some()) {
        pairs.retain(|_, pair| pair.certain || (pair.input.is_some() && pair.answer.is_some()));
    }

    let is_stop = |path: &&PathBuf| path.extension().is_some_and(|extension| extension == "stop");
    let mut stops: BTreeSet<&PathBuf> = paths.iter().filter(is_stop).collect();
    let (mut cases, mut orphans) = (Vec::new(), Vec::new());
    for (name, pair) in pairs {
        let Some(input) = pair.input else {
            orphans.extend(pair.answer.map(|answer| folder.join(answer)));
            continue;
        };
        let in_role_folder = input.with_extension("") != Path::new(&name);
        let has_answer = pair.answer.is_some();
        let answer = pair.answer.unwrap_or_else(|| layout::answer_path_for(&input, in_role_folder));
        cases.push(Case {
            has_answer,
            has_stop_line: stops.remove(&input.with_extension("stop")),
            ..Case::new(name, folder.join(input), folder.join(answer), policy)
        });
    }
    orphans.extend(stops.into_iter().map(|stop| folder.join(stop)));
    cases.sort_by(|a, b| natural_order(&a.name, &b.name));
    Ok((cases, orphans))
}

fn place_all(paths: &[PathBuf]) -> Vec<(&PathBuf, Place)> {
    let (mut standard, mut worded) = (Vec::new(), Vec::new());
    for path in paths {
        let text = path.to_string_lossy();
        match layout::by_extension(&text) {
            Some(place) => standard.push((path, place)),
            None => worded.extend(layout::by_words(&text).map(|place| (path, place))),
        }
    }
    // `input/1.in` goes with `output/1.out`, but never at the cost of a pair that lies side by side.
    let present: BTreeSet<_> = standard.iter().map(|(_, place)| (place.name.clone(), place.role)).collect();
    let moved = |place: &Place| {
        let is_paired = [Role::Input, Role::Answer].iter().all(|&role| present.contains(&(place.name.clone(), role)));
        layout::without_role_folder(&place.name, place.role).filter(|_| !is_paired)
    };
    let has_answer_folder = |(path, place): &(&PathBuf, Place)| {
        place.role == Role::Answer && layout::without_role_folder(&path.to_string_lossy(), Role::Answer).is_some()
    };
    if standard.iter().chain(&worded).any(has_answer_folder) {
        for (_, place) in &mut standard {
            place.name = moved(place).unwrap_or(place.name.clone());
        }
    }
    standard.extend(worded);
    standard
}

fn pair_up(folder: &Path, places: Vec<(&PathBuf, Place)>) -> Result<BTreeMap<String, Pair>> {
    let mut pairs: BTreeMap<String, Pair> = BTreeMap::new();
    for (path, place) in places {
        let pair = pairs.entry(place.name).or_default();
        pair.certain |= place.certain;
        let slot = match place.role {
            Role::Input => &mut pair.input,
            Role::Answer => &mut pair.answer,
        };
        if let Some(first) = slot.replace(path.clone()) {
            let message = format!("it and {} play the same part in one case; remove or rename one", first.display());
            return Err(Error::invalid(folder.join(path), message));
        }
    }
    Ok(pairs)
}

/// On Windows, `TEST1.IN` and `test1.out` have the same stem.
fn join_across_letter_case(pairs: &mut BTreeMap<String, Pair>) {
    let lone_answers = pairs.iter().filter(|(_, pair)| pair.input.is_none());
    let mut lone_answers: BTreeMap<_, _> = lone_answers.map(|(name, _)| (name.to_lowercase(), name.clone())).collect();
    let unanswered: Vec<_> =
        pairs.iter().filter(|(_, pair)| pair.answer.is_none()).map(|(name, _)| name.clone()).collect();
    for name in unanswered {
        if let Some(other) = lone_answers.remove(&name.to_lowercase()).and_then(|other| pairs.remove(&other)) {
            pairs.entry(name).or_default().answer = other.answer;
        }
    }
}

/// Orders `2` before `10`.
fn natural_order(a: &str, b: &str) -> Ordering {
    fn parts(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| if run[0].is_ascii_digit() { (b'0', run.len(), run) } else { (run[0], 0, run) })
    }
    parts(a).cmp(parts(b))
}
