//! Known mistakes: a submission that behaves as a known wrong program does gets its explanation.
//!
//! `generate` stores how each wrong program behaves, as hashes. So judging compiles none of them,
//! and a problem can be handed out without their sources.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::compare::{Comparison, split_lines, tokens};
use crate::digest::Digest;
use crate::files;
use crate::judge::Judge;
use crate::judge::ruling::Ruling;
use crate::model::{CaseResult, Verdict};
use crate::problem::Problem;
use crate::process::Execution;

const FILE: &str = "mistakes.json";
const FORMAT_VERSION: u32 = 1;
/// Enough to tell a problem's outputs apart, and short enough to read in a diff.
const HASH_DIGITS: usize = 10;
/// Starts the behaviour of a run that printed the right characters in the wrong places.
const LAYOUT: &str = "layout-";

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KnownMistakes {
    pub format_version: u32,
    /// A hash of each case as it was. A case that has changed since is left out of every comparison.
    pub cases: BTreeMap<String, String>,
    pub mistakes: Vec<Mistake>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    pub explanation: String,
    /// What it did on each case that it got wrong.
    pub behaviour: BTreeMap<String, String>,
}

/// What a program did on one case that counts.
pub struct Behaviour<'a> {
    case: &'a str,
    content: &'a str,
    /// The input goes on past the line where a right program stops.
    tests_stopping: bool,
    did: Option<&'a str>,
}

pub fn path(problem: &Problem) -> PathBuf {
    problem.folder.join(FILE)
}

/// What a failed run did, in a form that a fault of whitespace on top does not change.
/// `None` when its output was right, or wrong only at the ends of lines.
pub fn behaviour(answer: &[u8], execution: &Execution, ruling: &Ruling) -> Option<String> {
    let hash = |bytes: Vec<u8>| Digest::of(bytes)[..HASH_DIGITS].to_owned();
    let characters = |text| tokens(text).collect::<Vec<_>>().concat();
    let lines =
        |text| split_lines(<[u8]>::trim_ascii_end(text)).map(<[u8]>::trim_ascii_end).collect::<Vec<_>>().join(&b'\n');
    let output = &execution.stdout;
    match ruling.comparison {
        Some(Comparison::Equal | Comparison::Forgiven(_)) => None,
        _ if ruling.verdict < Verdict::WrongAnswer => Some(ruling.verdict.name().to_owned()),
        _ if characters(output) != characters(answer) => Some(hash(characters(output))),
        _ => (lines(output) != lines(answer)).then(|| format!("{LAYOUT}{}", hash(lines(output)))),
    }
}

impl Judge<'_> {
    /// A file that cannot be read only costs hints, and `check` reports it.
    pub(in crate::judge) fn known_mistakes(&self) -> &KnownMistakes {
        self.mistakes.get_or_init(|| KnownMistakes::read(self.problem).unwrap_or_default())
    }

    /// `results` has one entry for each case.
    pub fn behaviours<'r>(&'r self, results: &'r [CaseResult]) -> Vec<Behaviour<'r>> {
        let cases = self.problem.cases.iter().zip(self.case_keys()).zip(results);
        let judged = cases
            .filter(|((case, _), result)| self.problem.group_of(case).counted && result.verdict != Verdict::Skipped);
        judged
            .filter_map(|((case, key), result)| {
                let content = &key.as_ref()?.content[..HASH_DIGITS];
                Some(Behaviour {
                    case: &case.name,
                    content,
                    tests_stopping: case.has_stop_line,
                    did: result.behaviour.as_deref(),
                })
            })
            .collect()
    }
}

impl KnownMistakes {
    pub fn read(problem: &Problem) -> Option<Self> {
        let stored: Self = serde_json::from_str(&crate::text::decode(&files::read(&path(problem)).ok()?).text).ok()?;
        (stored.format_version == FORMAT_VERSION).then_some(stored)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("strings and maps always serialise") + "\n"
    }

    pub fn key(&self) -> String {
        let add = |digest: Digest, (case, value)| digest.with(case).with(value);
        let digest = self.cases.iter().fold(Digest::default(), add);
        self.mistakes
            .iter()
            .fold(digest, |digest, mistake| mistake.behaviour.iter().fold(digest.with(&mistake.explanation), add))
            .finish()
    }

    pub fn add(&mut self, explanation: String, behaviours: &[Behaviour]) {
        self.format_version = FORMAT_VERSION;
        self.cases.extend(behaviours.iter().map(|seen| (seen.case.to_owned(), seen.content.to_owned())));
        let behaviour =
            behaviours.iter().filter_map(|seen| Some((seen.case.to_owned(), seen.did?.to_owned()))).collect();
        self.mistakes.push(Mistake { explanation, behaviour });
    }

    /// The explanation of the one mistake that behaves as this program does on every case.
    ///
    /// Failing that, faults that often come on top of another are overlooked: first the layout, and
    /// then reading on past a stop line. Two explanations that fit equally well give none.
    pub fn explain(&self, behaviours: &[Behaviour]) -> Option<String> {
        let current = || {
            behaviours.iter().filter(|seen| self.cases.get(seen.case).is_some_and(|content| content == seen.content))
        };
        for (with_layout, with_stopping) in [(true, true), (false, true), (false, false)] {
            let matters = |did: &&str| with_layout || !did.starts_with(LAYOUT);
            let compared = || current().filter(|seen| with_stopping || !seen.tests_stopping);
            // Every crash looks like every other, so it takes a wrong output to recognise a mistake.
            let is_telling = |did: &str| did.starts_with(LAYOUT) || did.bytes().all(|byte| byte.is_ascii_hexdigit());
            if !compared().filter_map(|seen| seen.did).filter(matters).any(is_telling) {
                return None;
            }
            let fits = |mistake: &&Mistake| {
                compared().all(|seen| {
                    seen.did.filter(matters) == mistake.behaviour.get(seen.case).map(String::as_str).filter(matters)
                })
            };
            let mut explanations = self.mistakes.iter().filter(fits).map(|mistake| &mistake.explanation);
            if let Some(first) = explanations.next() {
                return explanations.all(|other| other == first).then(|| first.clone());
            }
        }
        None
    }
}
