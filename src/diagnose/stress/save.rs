//! Stores a failing input as a new case.

use std::path::{Component, Path, PathBuf};

use super::sample::Failure;
use crate::error::{Error, Result};
use crate::files;
use crate::judge::Machine;
use crate::problem::Problem;

/// Whether a case could be saved under a name, which is best known before a search.
pub fn check_name(problem: &Problem, machine: &Machine, name: &str) -> Result<()> {
    if problem.folder.starts_with(machine.cache.root()) {
        return Err(Error::Usage(
            "a bundled or zipped problem cannot be changed; `dauber init` writes an editable copy of the bundled ones"
                .into(),
        ));
    }
    let is_plain =
        |part: Component| matches!(part, Component::Normal(part) if !files::is_clutter(&part.to_string_lossy()));
    if name.is_empty() || name.ends_with('/') || !Path::new(name).components().all(is_plain) {
        return Err(Error::Usage(format!(
            "`{name}` cannot name a case; give a path within the problem, such as `found/small`"
        )));
    }
    let taken =
        ["in", "out", "ans"].into_iter().map(|extension| path(problem, name, extension)).find(|path| path.exists());
    taken.map_or(Ok(()), |path| Err(Error::invalid(path, "this file exists; choose another name for the case")))
}

/// Returns the path of the new input.
pub fn save(problem: &Problem, name: &str, failure: &Failure) -> Result<PathBuf> {
    let sample = &failure.sample;
    let patterns = problem.early_stop.as_ref().map(|stop| &stop.hold_open);
    if patterns.is_some_and(|patterns| patterns.matches(name)) != sample.held_open {
        let (stdin, must) = if sample.held_open { ("held open", "must") } else { ("closed", "must not") };
        let patterns = patterns.map(|patterns| patterns.written.join("` or `")).unwrap_or_default();
        return Err(Error::Usage(format!(
            "not saved: this input needs stdin {stdin}, so its name {must} fit `{patterns}`"
        )));
    }
    if let Some(twin) = problem.cases.iter().find(|case| {
        case.invocation.held_open == sample.held_open && case.read_input().is_ok_and(|input| input == sample.input)
    }) {
        return Err(Error::Usage(format!("not saved: the case `{}` already has this input", twin.name)));
    }
    if let Some(line) = sample.stop_line {
        files::write_atomically(&path(problem, name, "stop"), format!("{line}\n").as_bytes())?;
    }
    files::write_atomically(&path(problem, name, "out"), &sample.answer)?;
    let input = path(problem, name, "in");
    files::write_atomically(&input, &sample.input)?;
    Ok(input)
}

fn path(problem: &Problem, name: &str, extension: &str) -> PathBuf {
    problem.folder.join(format!("{name}.{extension}"))
}
