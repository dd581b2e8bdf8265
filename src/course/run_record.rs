//! The record that a results folder keeps of each run: when it was, what it used, and which marks it changed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use toml::Value;

use super::arguments::Arguments;
use super::assignment::Assignment;
use super::class::Class;
use super::documents::read_json;
use super::inputs::Inputs;
use super::mark_changes::MarkChange;
use super::previous_run::Scores;
use crate::digest::Digest;
use crate::error::Result;
use crate::files;
use crate::messages::listed;
use crate::model::FORMAT_VERSION;
use crate::problem::settings_in_force;

pub const RUNS: &str = "runs";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RunRecord {
    format_version: u32,
    pub time: String,
    /// `grade`, `regrade`, `merge` or `review`.
    pub command: String,
    version: String,
    /// What was different from the run before, a sentence each.
    pub differences: Vec<String>,
    pub changes: Vec<MarkChange>,
    /// Empty after a merge of shards that kept none.
    pub arguments: Arguments,
    pub time_zone: Option<String>,
    /// Each key of the settings that was in force.
    settings: BTreeMap<String, String>,
    /// A hash of each table, and of each of the problem's own programs.
    files: BTreeMap<String, String>,
    cases: BTreeMap<String, String>,
    /// A hash of the adjustments that need judging, as this run applied them.
    pub(super) rows_for_grading: String,
    pub scores: Scores,
}

impl RunRecord {
    pub fn new(arguments: Arguments, class: &Class, inputs: &Inputs, cases: BTreeMap<String, String>) -> Result<Self> {
        let assignment = class.assignment;
        let mut record = Self {
            arguments,
            cases,
            time_zone: class.deadline.zone_name(),
            settings: settings_of(assignment)?,
            rows_for_grading: class.hash_of_rows_for_grading(),
            ..Self::default()
        };
        inputs.tables().for_each(|path| record.note_file(files::name_of(path), path));
        for problem in assignment.problems() {
            let tests = problem.suite.iter().flat_map(|suite| &suite.files).map(|file| &file.path);
            for path in
                problem.judge_programs().map(|judge| &judge.program.path).chain(&problem.provided_paths).chain(tests)
            {
                record.note_file(assignment.full_name(problem, &files::name_of(path)), path);
            }
        }
        Ok(record)
    }

    pub fn note_file(&mut self, name: String, path: &Path) {
        let hash = |files: Vec<_>| Digest::default().with_files(&files).finish()[..12].to_owned();
        self.files.extend(files::load(path).ok().map(|files| (name, hash(files))));
    }

    /// Oldest first.
    fn paths(folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder.join(RUNS)).into_iter().flatten().flatten().map(|entry| entry.path());
        let numbered: BTreeMap<_, _> = entries.filter_map(|path| Some((number_of(&path)?, path))).collect();
        numbered.into_values().collect()
    }

    /// `None` for a folder that keeps no record.
    pub fn latest(folder: &Path) -> Result<Option<Self>> {
        Self::paths(folder).last().map(|path| read_json(path)).transpose()
    }

    /// Every record that can be read, oldest first, with only what it says about changed marks.
    pub fn history(folder: &Path) -> Vec<Self> {
        let brief = |run: Self| Self {
            time: run.time,
            command: run.command,
            differences: run.differences,
            changes: run.changes,
            ..Self::default()
        };
        Self::paths(folder).iter().filter_map(|path| read_json(path).ok().map(brief)).collect()
    }

    /// Marks it as written now, by this version.
    pub fn stamp(&mut self) {
        (self.format_version, self.version) = (FORMAT_VERSION, env!("CARGO_PKG_VERSION").into());
        self.time = jiff::Timestamp::now()
            .to_zoned_datetime(jiff::tz::TimeZone::system())
            .strftime("%Y-%m-%d %H:%M:%S %:z")
            .to_string();
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let number = Self::paths(folder).last().and_then(|path| number_of(path)).unwrap_or(0) + 1;
        let path = folder.join(RUNS).join(format!("{number:04}.json"));
        files::stream_atomically(&path, |out| Ok(serde_json::to_writer_pretty(out, self)?))
    }

    /// The cases whose files differ from those in an earlier run.
    pub fn edited_cases<'a>(&'a self, earlier: &Self) -> BTreeSet<&'a str> {
        let edited = self.cases.iter().filter(|(name, hash)| earlier.cases.get(*name).is_some_and(|old| old != *hash));
        edited.map(|(name, _)| name.as_str()).collect()
    }

    /// What it has that an earlier run had not, a sentence each.
    pub fn differences_from(&self, earlier: &Self) -> Vec<String> {
        let mut sentences = Vec::new();
        let mut say = |words: &str, names: Vec<String>| {
            sentences.extend((!names.is_empty()).then(|| format!("{words} {}.", listed(&names))));
        };
        let only_in = |ours: &BTreeMap<String, String>, theirs: &BTreeMap<String, String>| {
            ours.keys().filter(|name| !theirs.contains_key(*name)).cloned().collect()
        };
        say("The command no longer has", earlier.arguments.not_in(&self.arguments));
        say("The command now has", self.arguments.not_in(&earlier.arguments));
        say("Edited cases:", self.edited_cases(earlier).into_iter().map(String::from).collect());
        say("New cases:", only_in(&self.cases, &earlier.cases));
        say("Removed cases:", only_in(&earlier.cases, &self.cases));
        let edited = self.files.iter().filter(|(name, hash)| earlier.files.get(*name) != Some(hash));
        say("New or edited files:", edited.map(|(name, _)| name.clone()).collect());
        say("Files that are no longer read:", only_in(&earlier.files, &self.files));
        for key in earlier.settings.keys().chain(self.settings.keys()).collect::<BTreeSet<_>>() {
            let [old, new] = [earlier, self].map(|run| run.settings.get(key).map_or("not set", String::as_str));
            sentences.extend((old != new).then(|| format!("`{key}` was {old}, and is {new}.")));
        }
        if earlier.version != env!("CARGO_PKG_VERSION") {
            sentences.push(format!("dauber's version was {}.", earlier.version));
        }
        sentences
    }
}

fn number_of(path: &Path) -> Option<u32> {
    files::name_of(path).strip_suffix(".json")?.parse().ok()
}

fn settings_of(assignment: &Assignment) -> Result<BTreeMap<String, String>> {
    let mut flat = BTreeMap::new();
    flatten("late.", &assignment.written_late.clone().into(), &mut flat);
    for part in &assignment.parts {
        let mut own = settings_in_force(&part.problem)?;
        own.retain(|key, _| !["manual", "late"].contains(&key));
        flatten(&assignment.about(&part.problem, String::new()), &own.into(), &mut flat);
        if !assignment.is_lone_problem {
            let key = |name: &str| format!("problem.{}.{name}", part.problem.name);
            flat.extend([(key("points"), part.points.to_string()), (key("files"), part.wanted.names().join(", "))]);
        }
    }
    flat.extend(
        assignment.manual.iter().map(|item| (format!("manual.{}.points", item.name), item.max_score.to_string())),
    );
    Ok(flat)
}

/// A row in a list of tables is known by its name, so that adding one does not renumber the others.
fn flatten(prefix: &str, value: &Value, flat: &mut BTreeMap<String, String>) {
    let name_of = |row: &Value| row.get("name").and_then(Value::as_str).map(String::from);
    match value {
        Value::Table(table) => {
            let keys = table.iter().filter(|(key, _)| *key != "name");
            keys.for_each(|(key, value)| flatten(&format!("{prefix}{key}."), value, flat));
        }
        Value::Array(rows) if !rows.is_empty() && rows.iter().all(|row| name_of(row).is_some()) => {
            rows.iter().for_each(|row| flatten(&format!("{prefix}{}.", name_of(row).unwrap_or_default()), row, flat));
        }
        value => drop(flat.insert(prefix.trim_end_matches('.').to_owned(), value.to_string())),
    }
}
