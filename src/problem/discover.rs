//! Pairs the files of a folder into cases.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files;

/// The files of one case, relative to the problem's folder.
#[derive(Default)]
pub struct CaseFiles {
    pub input: Option<PathBuf>,
    pub answer: Option<PathBuf>,
    pub stop: Option<PathBuf>,
}

enum Role {
    Input,
    Answer,
    Stop,
}

/// Every name that has a case file, in natural order.
pub fn discover(folder: &Path) -> Result<Vec<(String, CaseFiles)>> {
    let mut found: BTreeMap<String, CaseFiles> = BTreeMap::new();
    for path in files::list(folder)? {
        let Some((name, role)) = classify(&path.to_string_lossy()) else {
            continue;
        };
        let case = found.entry(name).or_default();
        let slot = match role {
            Role::Input => &mut case.input,
            Role::Answer => &mut case.answer,
            Role::Stop => &mut case.stop,
        };
        if let Some(first) = slot.replace(path.clone()) {
            let message = format!("it and {} play the same part in one case; remove or rename one", first.display());
            return Err(Error::invalid(folder.join(path), message));
        }
    }
    let mut cases: Vec<_> = found.into_iter().collect();
    cases.sort_by(|a, b| natural_order(&a.0, &b.0));
    Ok(cases)
}

fn classify(path: &str) -> Option<(String, Role)> {
    let (name, extension) = path.rsplit_once('.')?;
    let role = match extension.to_ascii_lowercase().as_str() {
        "in" => Role::Input,
        "out" | "ans" => Role::Answer,
        "stop" => Role::Stop,
        _ => return None,
    };
    Some((name.to_owned(), role))
}

/// Where the answer of an input that has none belongs.
pub fn answer_path_for(input: &Path) -> PathBuf {
    input.with_extension("out")
}

/// Orders `2` before `10`.
fn natural_order(a: &str, b: &str) -> Ordering {
    fn parts(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| if run[0].is_ascii_digit() { (b'0', run.len(), run) } else { (run[0], 0, run) })
    }
    parts(a).cmp(parts(b))
}
