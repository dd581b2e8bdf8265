//! Pairs the files of a folder into cases.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::layout::{self, Place, Role};
use super::{Case, MANIFEST, Problem, loose_names};
use crate::error::{Error, Result};

/// The files of one case, relative to the problem's folder.
#[derive(Default)]
struct Pair {
    input: Option<PathBuf>,
    answer: Option<PathBuf>,
    certain: bool,
}

/// Fills in the cases, in natural order, and the answers and stop lines that have no input.
pub fn discover(problem: &mut Problem, paths: &[PathBuf]) -> Result<()> {
    let Problem { folder, cases, orphans, policy, manifest_path, .. } = problem;
    let is_inner_manifest = |path: &&PathBuf| path.ends_with(MANIFEST) && path.components().count() > 1;
    if let Some(inner) = paths.iter().find(is_inner_manifest).filter(|_| !manifest_path.exists()) {
        let example = folder.join(inner.parent().unwrap_or(inner));
        return Err(Error::invalid(
            &*folder,
            format!("this folder holds problems; name one, such as {}", example.display()),
        ));
    }
    let mut pairs = pair_up(folder, place_all(paths))?;
    join_across_letter_case(&mut pairs);
    add_loosely_named(&mut pairs, paths);
    if pairs.values().any(|pair| pair.certain && pair.input.is_some()) {
        pairs.retain(|_, pair| pair.certain || (pair.input.is_some() && pair.answer.is_some()));
    }

    let is_stop = |path: &&PathBuf| path.extension().is_some_and(|extension| extension == "stop");
    let mut stops: BTreeSet<PathBuf> = paths.iter().filter(is_stop).map(|path| folder.join(path)).collect();
    for (name, pair) in pairs {
        let Some(input) = pair.input else {
            orphans.extend(pair.answer.map(|answer| folder.join(answer)));
            continue;
        };
        let in_role_folder = input.with_extension("") != Path::new(&name);
        let has_answer = pair.answer.is_some();
        let answer = pair.answer.unwrap_or_else(|| match input.to_str() {
            Some(path) if layout::by_extension(path).or(layout::by_words(path)).is_none() => {
                loose_names::answer_path_for(path).into()
            }
            _ => layout::answer_path_for(&input, in_role_folder),
        });
        let mut case = Case::new(name, folder.join(input), folder.join(answer), *policy);
        case.expected.has_stdout = has_answer;
        case.expected.has_stop_line = stops.remove(&case.stop_path());
        cases.push(case);
    }
    orphans.extend(stops);
    cases.sort_by(|a, b| natural_order(&a.name, &b.name));
    Ok(())
}

/// Pairs what the usual namings left over.
fn add_loosely_named(pairs: &mut BTreeMap<String, Pair>, paths: &[PathBuf]) {
    let whole = pairs.values().filter_map(|pair| Some([pair.input.clone()?, pair.answer.clone()?]));
    let taken: BTreeSet<PathBuf> = whole.flatten().collect();
    let mut by_name: BTreeMap<String, Vec<_>> = BTreeMap::new();
    for path in paths.iter().filter(|path| !taken.contains(*path)) {
        if let Some(parsed) = path.to_str().and_then(loose_names::parse) {
            by_name.entry(parsed.name.to_lowercase()).or_default().push((parsed, path));
        }
    }
    let mut halves: BTreeMap<PathBuf, String> = BTreeMap::new();
    for (name, pair) in pairs.iter() {
        halves.extend(pair.input.iter().chain(&pair.answer).map(|path| (path.clone(), name.clone())));
    }
    for mut files in by_name.into_values() {
        files.sort_by_key(|(parsed, _)| parsed.rank);
        let answer = files.iter().find(|(parsed, _)| parsed.role == Some(Role::Answer)).map(|(_, path)| *path);
        let input = files.iter().find(|(parsed, _)| parsed.role != Some(Role::Answer));
        let is_numbered = files[0].0.name.contains(|c: char| c.is_ascii_digit());
        if let Some((parsed, input)) =
            input.filter(|(parsed, _)| answer.is_some() || (parsed.role.is_some() && is_numbered))
        {
            // Beside cases with the usual names, a pair that is not plain may be a leftover, and would change the grades.
            let known = halves.get(*input);
            // A second download of `1.in` is named `1.in.1`.
            let is_plain = !taken.contains(&input.with_extension(""))
                && answer.is_some_and(|answer| loose_names::is_plain_pair(input, answer));
            if (taken.is_empty() || known.is_some() || is_plain)
                && (known.is_some() || pairs.get(&parsed.name).is_none_or(|it| it.input.is_none()))
            {
                answer.and_then(|answer| halves.get(answer)).map(|name| pairs.remove(name));
                let pair = Pair { input: Some(input.to_path_buf()), answer: answer.cloned(), certain: true };
                pairs.insert(known.unwrap_or(&parsed.name).clone(), pair);
            }
        }
    }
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
pub(super) fn natural_order(a: &str, b: &str) -> Ordering {
    fn parts(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| if run[0].is_ascii_digit() { (b'0', run.len(), run) } else { (run[0], 0, run) })
    }
    parts(a).cmp(parts(b))
}
