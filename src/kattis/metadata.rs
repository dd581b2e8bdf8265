//! problem.yaml, as it is written.
//!
//! A key whose field starts with `_` cannot change a verdict, so it is read and dropped.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::constants::Constants;
use super::timing::Timing;
use super::yaml::{self, Words};
use crate::error::{Error, Result};
use crate::problem::JudgeProgram;
use crate::problem::values::{Factor, Mebibytes, Seconds};
use crate::process::{Limits, MIB};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Version {
    #[default]
    #[serde(rename = "legacy", alias = "legacy-icpc")]
    Legacy,
    #[serde(rename = "2023-07-draft", alias = "2023-07", alias = "2025-09-draft", alias = "draft")]
    Draft,
    #[serde(rename = "2025-09")]
    Final,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Metadata {
    pub problem_format_version: Version,
    #[serde(rename = "type")]
    kind: Words,
    name: Words,
    validation: Words,
    pub validator_flags: Words,
    #[serde(alias = "scoring")]
    grading: Option<Grading>,
    limits: Option<WrittenLimits>,
    pub languages: Words,
    constants: Option<BTreeMap<String, Value>>,
    #[serde(rename = "author")]
    _author: IgnoredAny,
    #[serde(rename = "credits")]
    _credits: IgnoredAny,
    #[serde(rename = "source")]
    _source: IgnoredAny,
    #[serde(rename = "source_url")]
    _source_url: IgnoredAny,
    #[serde(rename = "license")]
    _license: IgnoredAny,
    #[serde(rename = "rights_owner")]
    _rights_owner: IgnoredAny,
    #[serde(rename = "uuid")]
    _uuid: IgnoredAny,
    #[serde(rename = "version")]
    _version: IgnoredAny,
    #[serde(rename = "keywords")]
    _keywords: IgnoredAny,
    #[serde(rename = "embargo_until", alias = "embargo-until")]
    _embargo_until: IgnoredAny,
    #[serde(rename = "allow_file_writing")]
    _allow_file_writing: IgnoredAny,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Grading {
    objective: Option<String>,
    #[serde(rename = "show_test_data_groups")]
    _show_test_data_groups: IgnoredAny,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct WrittenLimits {
    time_limit: Option<Seconds>,
    time_resolution: Option<Seconds>,
    time_multiplier: Option<Factor>,
    time_safety_margin: Option<Factor>,
    time_multipliers: Multipliers,
    memory: Option<Mebibytes>,
    output: Option<Mebibytes>,
    code: Option<u32>,
    validation_time: Option<Seconds>,
    validation_memory: Option<Mebibytes>,
    validation_output: Option<Mebibytes>,
    compilation_time: Option<Seconds>,
    compilation_memory: Option<Mebibytes>,
    #[serde(rename = "validation_passes")]
    _validation_passes: IgnoredAny,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Multipliers {
    ac_to_time_limit: Option<Factor>,
    time_limit_to_tle: Option<Factor>,
}

impl Metadata {
    pub fn read(path: &Path) -> Result<Self> {
        let metadata: Self = yaml::read(path, &Constants::default())?;
        match metadata.unsupported() {
            Some(what) => Err(Error::invalid(path, format!("{what}, so dauber cannot judge this package"))),
            None => Ok(metadata),
        }
    }

    fn unsupported(&self) -> Option<String> {
        let other = |words: &Words, known: &[&str]| {
            words.list.iter().find(|word| !known.contains(&word.as_str())).or(words.by_name.keys().next()).cloned()
        };
        if let Some(kind) = other(&self.kind, &["pass-fail", "scoring", "interactive"]) {
            return Some(format!("the type `{kind}` is not supported (only pass-fail, scoring and interactive are)"));
        }
        if let Some(mode) = other(&self.validation, &["default", "custom", "interactive", "score"]) {
            return Some(format!("`validation: {mode}` is not supported"));
        }
        if self.kind.has("pass-fail") && self.is_scoring() {
            return Some("the type cannot be both `pass-fail` and `scoring`".into());
        }
        if self.validation.has("score") && !self.is_scoring() {
            return Some("`validation: custom score` needs `type: scoring`".into());
        }
        let objective = self.grading.as_ref()?.objective.as_ref().filter(|objective| *objective != "max")?;
        Some(format!("`objective: {objective}` is not supported, since a higher grade must be a better one"))
    }

    pub fn is_legacy(&self) -> bool {
        self.problem_format_version == Version::Legacy
    }

    pub fn is_scoring(&self) -> bool {
        self.kind.has("scoring")
    }

    pub fn is_interactive(&self) -> bool {
        self.kind.has("interactive") || self.validation.has("interactive")
    }

    pub fn demands_checker(&self) -> bool {
        self.validation.has("custom") || self.demands_scores() || self.is_interactive()
    }

    /// The checker must score every case that it accepts.
    pub fn demands_scores(&self) -> bool {
        self.validation.has("score")
    }

    pub fn title(&self) -> Option<String> {
        let by_language = &self.name.by_name;
        let name = by_language.get("en").or(by_language.values().next()).unwrap_or(&self.name);
        Some(name.list.join(" ")).filter(|title| !title.is_empty())
    }

    pub fn constants(&self) -> Constants {
        Constants::new(self.constants.iter().flatten())
    }

    fn written(&self) -> WrittenLimits {
        self.limits.unwrap_or_default()
    }

    pub fn time_limit(&self) -> Option<Duration> {
        self.written().time_limit.map(|limit| limit.0)
    }

    pub fn code_limit(&self) -> Option<usize> {
        self.written().code.map(|kib| kib as usize * 1024)
    }

    pub fn timing(&self) -> Timing {
        let written = self.written();
        let (to_limit, to_too_slow) = if self.is_legacy() { (5.0, 2.0) } else { (2.0, 1.5) };
        let factor = |new: Option<Factor>, old: Option<Factor>| new.or(old).map(|factor| factor.0);
        Timing {
            multiplier: factor(written.time_multipliers.ac_to_time_limit, written.time_multiplier).unwrap_or(to_limit),
            margin: factor(written.time_multipliers.time_limit_to_tle, written.time_safety_margin)
                .unwrap_or(to_too_slow),
            resolution: written.time_resolution.map_or(Duration::from_secs(1), |step| step.0),
        }
    }

    /// For submissions, but for the time.
    pub fn limits(&self) -> Limits {
        let (written, usual) = (self.written(), Limits::default());
        Limits {
            memory: written.memory.map_or(2048 * MIB, |size| size.0),
            output: written.output.map_or(usual.output, |size| size.0),
            ..usual
        }
    }

    pub fn checker_limits(&self) -> Limits {
        let written = self.written();
        let usual = JudgeProgram::LIMITS;
        Limits {
            memory: written.validation_memory.map_or(usual.memory, |size| size.0),
            output: written.validation_output.map_or(usual.output, |size| size.0.max(usual.output)),
            ..written.validation_time.map_or(usual, |time| usual.with_cpu(time.0))
        }
    }

    /// In seconds.
    pub fn compile_time(&self) -> u16 {
        self.written().compilation_time.map_or(60, |time| time.0.as_secs_f64().ceil() as u16)
    }

    pub fn wants_more_memory_for_compiling(&self) -> bool {
        self.written().compilation_memory.is_some_and(|size| size.0 > Limits::GENEROUS.memory)
    }
}
