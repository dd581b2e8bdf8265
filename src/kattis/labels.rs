//! The programs under submissions/, and what their labels promise.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;
use serde_json::Value;

use super::constants::Constants;
use super::listing::entries;
use super::metadata::Version;
use super::yaml;
use crate::error::{Error, Result};
use crate::files;
use crate::model::Verdict;

use LabelVerdict::{AC, RTE, TLE, WA};

/// The only verdicts that a label can name, spelled as packages spell them.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[allow(clippy::upper_case_acronyms)]
pub enum LabelVerdict {
    AC,
    WA,
    TLE,
    RTE,
}

impl LabelVerdict {
    pub fn of(verdict: Verdict) -> Option<Self> {
        match verdict {
            Verdict::Accepted => Some(AC),
            Verdict::WrongAnswer | Verdict::PresentationError | Verdict::OutputLimit => Some(WA),
            Verdict::TimeLimit | Verdict::DidNotStop => Some(TLE),
            Verdict::RuntimeError | Verdict::MemoryLimit => Some(RTE),
            Verdict::JudgeError
            | Verdict::Missing
            | Verdict::Incomplete
            | Verdict::CompileError
            | Verdict::CheckFailed
            | Verdict::Skipped => None,
        }
    }
}

impl fmt::Display for LabelVerdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            AC => "accepted",
            WA => "wrong answer",
            TLE => "time limit",
            RTE => "runtime error",
        })
    }
}

#[derive(Clone, Debug)]
pub struct Labelled {
    /// Its path under submissions/.
    pub name: String,
    pub path: PathBuf,
    pub language: Option<String>,
    pub entrypoint: Option<String>,
    /// Before 2025-09, it is enough that the groups' rules give this verdict overall.
    pub overall: Option<LabelVerdict>,
    /// It must score, but less than the most.
    pub partial: bool,
    pub promises: Vec<Promise>,
}

impl Labelled {
    pub fn permits(&self, case: &str, verdict: Verdict) -> bool {
        let mut promises = self.promises.iter().filter(|promise| promise.covers(case));
        LabelVerdict::of(verdict).is_some_and(|outcome| promises.all(|promise| promise.permits(outcome)))
    }
}

/// What must hold of some of the cases.
#[derive(Clone, Debug, Default)]
pub struct Promise {
    /// Which cases. `None` is all.
    pub scope: Option<GlobMatcher>,
    pub permitted: Option<Vec<LabelVerdict>>,
    pub required: Option<Vec<LabelVerdict>>,
    pub score: Option<(f64, f64)>,
    /// To be found in one of the checker's messages.
    pub message: Option<String>,
    pub ignored_for_time: bool,
}

impl Promise {
    fn of(permitted: &[LabelVerdict], required: &[LabelVerdict]) -> Self {
        let listed = |outcomes: &[LabelVerdict]| Some(outcomes.to_vec()).filter(|outcomes| !outcomes.is_empty());
        Self { permitted: listed(permitted), required: listed(required), ..Self::default() }
    }

    pub fn covers(&self, case: &str) -> bool {
        self.scope.as_ref().is_none_or(|scope| matches(scope, case))
    }

    fn permits(&self, outcome: LabelVerdict) -> bool {
        self.permitted.as_ref().is_none_or(|permitted| permitted.contains(&outcome))
    }

    /// The time limit must leave these cases room.
    pub fn must_be_fast(&self) -> bool {
        !self.ignored_for_time && !self.permits(TLE)
    }

    /// One of these cases must miss the time limit by a margin.
    pub fn must_be_slow(&self) -> bool {
        !self.ignored_for_time && self.required.as_deref() == Some(&[TLE])
    }
}

/// A pattern matches a path, or a folder above it.
fn matches(pattern: &GlobMatcher, name: &str) -> bool {
    Path::new(name).ancestors().any(|path| path != Path::new("") && pattern.is_match(path))
}

fn promise_of_label(label: &str, version: Version) -> Option<(Promise, Option<LabelVerdict>)> {
    let is_legacy = version == Version::Legacy;
    let (promise, overall) = match label {
        "accepted" => (Promise::of(&[AC], &[]), None),
        "wrong_answer" => {
            (Promise { ignored_for_time: version != Version::Final, ..Promise::of(&[AC, WA], &[WA]) }, Some(WA))
        }
        "time_limit_exceeded" => (Promise::of(if is_legacy { &[AC, WA, TLE] } else { &[AC, TLE] }, &[TLE]), Some(TLE)),
        "run_time_error" if version == Version::Final => (Promise::of(&[AC, RTE], &[RTE]), None),
        "run_time_error" => (Promise::of(&[], &[RTE]), Some(RTE)),
        "partially_accepted" if version != Version::Final => (Promise::default(), None),
        "rejected" if !is_legacy => (Promise::of(&[], &[WA, TLE, RTE]), None),
        "brute_force" if !is_legacy => (Promise::of(&[AC, TLE, RTE], &[TLE, RTE]), None),
        _ => return None,
    };
    Some((promise, overall.filter(|_| version != Version::Final)))
}

/// The labelled programs, with a note on each thing that is passed over.
pub fn read(folder: &Path, version: Version, constants: &Constants, notes: &mut Vec<String>) -> Result<Vec<Labelled>> {
    let rule_file = folder.join("submissions.yaml");
    let fault = |pattern: &str, message: String| Error::invalid(&rule_file, format!("under `{pattern}`: {message}"));
    let written: BTreeMap<String, Option<Rule>> = yaml::read(&rule_file, constants)?;
    let mut rules = Vec::new();
    for (pattern, rule) in written {
        rules.push((glob(&pattern).map_err(|message| fault(&pattern, message))?, pattern, rule.unwrap_or_default()));
    }

    let mut found = Vec::new();
    for entry in entries(folder)?.into_iter().filter(|entry| *entry != rule_file) {
        let label = files::name_of(&entry);
        if !entry.is_dir() {
            notes.push(format!("submissions/{label} lies under no label, so it was passed over."));
            continue;
        }
        for path in entries(&entry)? {
            let name = format!("{label}/{}", files::name_of(&path));
            let (promise, overall) = promise_of_label(&label, version).unzip();
            let mut labelled = Labelled {
                name,
                path,
                language: None,
                entrypoint: None,
                overall: overall.flatten(),
                partial: promise.is_some() && label == "partially_accepted",
                promises: promise.into_iter().collect(),
            };
            for (matcher, pattern, rule) in &rules {
                if matches(matcher, &labelled.name) {
                    rule.apply(&mut labelled, *pattern == label).map_err(|message| fault(pattern, message))?;
                }
            }
            if labelled.promises.is_empty() {
                notes.push(format!(
                    "submissions/{} has the unknown label `{label}`, so it was passed over.",
                    labelled.name
                ));
            } else {
                found.push(labelled);
            }
        }
    }
    Ok(found)
}

fn glob(pattern: &str) -> Result<GlobMatcher, String> {
    let glob = GlobBuilder::new(pattern.trim_end_matches('/')).literal_separator(true).build();
    glob.map(|glob| glob.compile_matcher()).map_err(|error| error.to_string())
}

/// An entry of submissions.yaml.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Rule {
    language: Option<String>,
    entrypoint: Option<String>,
    permitted: Option<Vec<LabelVerdict>>,
    required: Option<Vec<LabelVerdict>>,
    score: Option<Value>,
    message: Option<String>,
    use_for_time_limit: Option<Value>,
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

impl Rule {
    /// A rule that names the label itself replaces the label's keys. Any other adds to them.
    fn apply(&self, labelled: &mut Labelled, replaces: bool) -> Result<(), String> {
        labelled.language = self.language.clone().or(labelled.language.take());
        labelled.entrypoint = self.entrypoint.clone().or(labelled.entrypoint.take());
        let mut promises = Vec::new();
        if self.promises_anything() {
            let base = if replaces && !labelled.promises.is_empty() {
                labelled.promises.remove(0)
            } else {
                Promise::default()
            };
            promises.push(self.promise(base)?);
        }
        for (key, value) in
            self.others.iter().filter(|(key, _)| !["authors", "author", "model_solution"].contains(&key.as_str()))
        {
            let names_cases = ["sample", "secret", "*", "{"].iter().any(|start| key.starts_with(start));
            let inner = Self::deserialize(value).ok().filter(|inner| names_cases && inner.others.is_empty());
            let inner =
                inner.ok_or(format!("`{key}` is neither a known key nor a group with known keys; correct it"))?;
            promises.push(inner.promise(Promise { scope: Some(glob(key)?), ..Promise::default() })?);
        }
        if !promises.is_empty() {
            labelled.overall = None;
        }
        labelled.promises.extend(promises);
        Ok(())
    }

    fn promises_anything(&self) -> bool {
        let verdicts = self.permitted.is_some() || self.required.is_some();
        verdicts || self.score.is_some() || self.message.is_some() || self.use_for_time_limit.is_some()
    }

    fn promise(&self, base: Promise) -> Result<Promise, String> {
        let mut promise = Promise {
            permitted: self.permitted.clone().or(base.permitted),
            required: self.required.clone().or(base.required),
            score: self.score.as_ref().map(score_range).transpose()?,
            message: self.message.clone(),
            ..base
        };
        match &self.use_for_time_limit {
            None => {}
            Some(Value::Bool(used)) => promise.ignored_for_time = !used,
            Some(bound) if bound == "lower" => {
                promise.permitted.get_or_insert(vec![AC, WA, RTE]).retain(|outcome| *outcome != TLE);
            }
            Some(bound) if bound == "upper" => promise.required = Some(vec![TLE]),
            Some(_) => return Err("`use_for_time_limit` must be true, false, lower or upper".into()),
        }
        Ok(promise)
    }
}

fn score_range(score: &Value) -> Result<(f64, f64), String> {
    let exact = score.as_f64().map(|score| (score, score));
    exact.or_else(|| <(f64, f64)>::deserialize(score).ok()).ok_or("`score` must be a number, or a list of two".into())
}
