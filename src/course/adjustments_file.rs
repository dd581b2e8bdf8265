//! Finds the teacher's adjustments in the results folder, even under a name that is not quite right.

use std::fs;
use std::path::{Path, PathBuf};

use crate::files;

pub const ADJUSTMENTS: &str = "adjustments.csv";
/// Windows hides extensions, so an editor may add a second one unseen.
const READABLE: [&str; 3] = [ADJUSTMENTS, "adjustments.csv.txt", "adjustments.csv.csv"];

/// The file to read: the one that the teacher named, or else the one in `out`. Each other near name gets a notice.
pub fn find_adjustments(named: Option<&Path>, out: &Path, notices: &mut Vec<String>) -> Option<PathBuf> {
    let entries = fs::read_dir(out).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut names: Vec<_> = entries.filter(|path| !path.is_dir()).map(|path| files::name_of(&path)).collect();
    names.retain(|name| is_named_like_adjustments(name));
    names.sort_by_key(|name| (name != ADJUSTMENTS, name.clone()));
    let found = names.iter().find(|name| READABLE.contains(&name.to_lowercase().as_str()));
    let chosen = named.map(Path::to_owned).or(found.map(|name| out.join(name)));
    for name in &names {
        let is_chosen =
            chosen.as_ref().is_some_and(|path| path.canonicalize().ok() == out.join(name).canonicalize().ok());
        notices.extend(match &chosen {
            _ if is_chosen => {
                (named.is_none() && name != ADJUSTMENTS).then(|| format!("{name} was read as {ADJUSTMENTS}."))
            }
            Some(path) => Some(format!("{name} in the results folder was not read, only {}.", path.display())),
            None => Some(format!("{name} was not read. To use it, save it as a CSV file named {ADJUSTMENTS}.")),
        });
    }
    chosen
}

pub fn is_named_like_adjustments(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    stem.starts_with("adjust") || strsim::damerau_levenshtein(&stem, "adjustments") <= 3
}
