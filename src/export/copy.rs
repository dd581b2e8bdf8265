//! A problem made to stand alone: what judging needs, and none of the programs that wrote its cases.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

use crate::compile::is_executable;
use crate::error::{Error, FileContext, Result};
use crate::problem::{Case, Group, MANIFEST, Problem, kattis};
use crate::{files, text};

/// The keys of problem.toml that only its author's commands use.
const AUTHORING_KEYS: [&str; 6] = ["reference", "validator", "generator", "mistakes", "generate", "stress"];
/// What judging reads of a Kattis package, besides its cases and problem.yaml.
const PACKAGE_FOLDERS: [&str; 3] = ["output_validator", "output_validators", "include"];
const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

pub struct ProblemCopy<'a> {
    problem: &'a Problem,
    folder: PathBuf,
    cases: Vec<&'a Case>,
    manifest: Table,
    taken: BTreeSet<PathBuf>,
}

impl<'a> ProblemCopy<'a> {
    /// Copies the cases of the groups that pass the test, and whatever judges them.
    pub fn start(problem: &'a Problem, folder: &Path, is_wanted: impl Fn(&Group) -> bool) -> Result<Self> {
        let written = files::read_if_present(&problem.manifest_path())?.unwrap_or_default();
        let manifest = toml::from_str(&text::decode(&written).text)
            .map_err(|error| Error::invalid(problem.manifest_path(), error.message()))?;
        let cases: Vec<_> = problem.cases.iter().filter(|case| is_wanted(problem.group_of(case))).collect();
        let mut copy = Self { problem, folder: folder.to_owned(), cases, manifest, taken: BTreeSet::new() };

        copy.manifest.retain(|key, _| !AUTHORING_KEYS.contains(&key));
        copy.manifest.insert("title".into(), problem.title.clone().into());
        for case in copy.cases.clone() {
            copy.take_case(case)?;
        }
        if problem.package.is_some() {
            copy.take_package()?;
        } else {
            copy.take_judges()?;
        }
        if copy.cases.len() < problem.cases.len() {
            copy.pin_points();
        }
        Ok(copy)
    }

    /// Copies a file or a folder of the problem's to the same place in the copy, if it exists.
    pub fn take(&mut self, path: &Path) -> Result<()> {
        match path.strip_prefix(&self.problem.folder) {
            Ok(place) if path.exists() => self.take_as(path, place),
            _ => Ok(()),
        }
    }

    fn take_as(&mut self, path: &Path, place: &Path) -> Result<()> {
        if path.is_dir() {
            let problem = self.problem;
            let private = [&problem.reference, &problem.validator, &problem.generator, &problem.mistakes];
            let is_private = |file: &Path| private.into_iter().flatten().any(|program| file.starts_with(program));
            let names = files::list(path)?.into_iter().filter(|name| !is_private(&path.join(name)));
            return names.into_iter().try_for_each(|name| self.take_as(&path.join(&name), &place.join(&name)));
        }
        self.taken.insert(path.to_owned());
        copy_file(path, &self.folder.join(place))
    }

    fn take_case(&mut self, case: &Case) -> Result<()> {
        let mut paths = vec![case.input.clone(), case.answer.clone(), case.stop_path()];
        if self.problem.package.is_some() {
            paths.extend(["yaml", "hint", "files"].map(|extension| case.input.with_extension(extension)));
            let folders = case.input.ancestors().skip(1).take_while(|folder| *folder != self.problem.folder);
            paths.extend(folders.flat_map(|folder| GROUP_FILES.map(|name| folder.join(name))));
        }
        paths.retain(|path| !self.taken.contains(path));
        paths.iter().try_for_each(|path| self.take(path))
    }

    fn take_package(&mut self) -> Result<()> {
        // Without its submissions, a legacy package that has no problem.yaml would not be known for one.
        files::write(&self.folder.join(kattis::METADATA), b"")?;
        for name in PACKAGE_FOLDERS.into_iter().chain([kattis::METADATA]) {
            self.take(&self.problem.folder.join(name))?;
        }
        // It may have come from timing the submissions, which stay behind.
        self.manifest.insert("time_limit".into(), self.problem.limits.cpu.as_secs_f64().into());
        Ok(())
    }

    /// A checker or an interactor may lie outside the problem, so each gets a folder inside the copy.
    fn take_judges(&mut self) -> Result<()> {
        for (role, judge) in [("checker", &self.problem.checker), ("interactor", &self.problem.interactor)] {
            let Some(program) = judge.as_ref().map(|judge| &judge.program) else { continue };
            let place = format!("{role}/{}", files::name_of(program));
            self.take_as(program, Path::new(&place))?;
            if program.is_file() && !is_executable(program, &self.problem.languages) {
                // It brings the headers beside it that it includes.
                for file in self.problem.load_tool(program)?.files {
                    self.take_as(&program.with_file_name(&file.name), &Path::new(role).join(&file.name))?;
                }
            }
            if let Some(Value::Table(row)) = self.manifest.get_mut(role) {
                row.insert("program".into(), place.into());
            }
        }
        Ok(())
    }

    /// Each group that is left keeps its own points, rather than taking a share of the others'.
    fn pin_points(&mut self) {
        let gives_points = self.manifest.remove("points").is_some() | self.manifest.remove("group").is_some();
        if self.problem.package.is_some() && !gives_points {
            return;
        }
        let kept: BTreeSet<usize> = self.cases.iter().map(|case| case.group).collect();
        let rows = kept.into_iter().map(|index| {
            let Group { name, points, all_or_nothing, counted, .. } = self.problem.groups[index].clone();
            Value::Table(toml::toml! {
                name = name
                points = points
                all_or_nothing = all_or_nothing
                counted = counted
            })
        });
        self.manifest.insert("group".into(), Value::Array(rows.collect()));
    }

    /// The problem's files that are neither in the copy nor part of a case.
    pub fn left_out(&self) -> Result<Vec<String>> {
        let of_cases =
            self.problem.cases.iter().flat_map(|case| [case.input.clone(), case.answer.clone(), case.stop_path()]);
        let known: BTreeSet<PathBuf> = of_cases.chain([self.problem.manifest_path()]).collect();
        let mut names = files::list(&self.problem.folder)?;
        names.retain(|name| ![&known, &self.taken].iter().any(|paths| paths.contains(&self.problem.folder.join(name))));
        Ok(names.iter().map(|name| name.to_string_lossy().into_owned()).collect())
    }

    /// Writes problem.toml, and proves that the copy opens as a problem with the very cases that were meant.
    pub fn finish(self) -> Result<Problem> {
        files::write(&self.folder.join(MANIFEST), self.manifest.to_string().as_bytes())?;
        let fault = |reason: String| Error::invalid(&self.problem.folder, format!("it cannot be exported: {reason}"));
        let copy = Problem::load(&self.folder).map_err(|error| {
            let reason = error.to_string().replace(&format!("{}/", self.folder.display()), "");
            fault(format!("its copy does not stand alone ({reason})"))
        })?;
        let meant: BTreeSet<_> = self.cases.iter().map(|case| &case.name).collect();
        let found: BTreeSet<_> = copy.cases.iter().map(|case| &case.name).collect();
        match meant.symmetric_difference(&found).next() {
            Some(name) => {
                Err(fault(format!("it and its copy disagree on the case `{name}`; rename that case's files")))
            }
            None => Ok(copy),
        }
    }
}

/// Keeps the file's mode, for the sake of scripts, and makes the folders above it.
pub fn copy_file(from: &Path, to: &Path) -> Result<()> {
    files::write(to, b"")?;
    fs::copy(from, to).map(drop).while_trying("copy", from)
}
