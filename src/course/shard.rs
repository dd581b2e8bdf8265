//! Splitting a class among machines, and joining their results.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::folder::{RESULTS, read_json};
use super::{Class, EvidencePool, Inputs, SiteReturn};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::files;
use crate::model::{FORMAT_VERSION, Results};
use crate::problem::Problem;

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl Shard {
    /// Students are dealt out in turn, in the order of their ids.
    pub fn holds(self, position: usize) -> bool {
        position % self.count + 1 == self.index
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        let shard = numbers.map(|(index, count)| Self { index, count });
        shard.filter(|shard| (1..=shard.count).contains(&shard.index)).ok_or("write I/N with I from 1 to N, as in 2/4")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// Written last, so a folder that has it is a finished shard.
#[derive(Serialize, Deserialize)]
pub struct ShardRecord {
    format_version: u32,
    shard: Shard,
    /// How many students the whole class has.
    students: usize,
    /// A hash of each thing on which all shards must agree, by its name in a message.
    inputs: BTreeMap<String, String>,
    site_return: SiteReturn,
}

impl ShardRecord {
    pub const FILE: &str = "shard.json";

    /// `settings` are the name and value of anything else on which all shards must agree.
    pub fn new(
        shard: Shard,
        class: &Class,
        inputs: &Inputs,
        settings: impl IntoIterator<Item = (&'static str, String)>,
    ) -> Result<Self> {
        let table = |path: &Option<PathBuf>| {
            path.as_deref().map(files::read).transpose().map(|bytes| Digest::of(bytes.unwrap_or_default()))
        };
        let deadline = &class.deadline;
        let zone = deadline.zone.iana_name().map(str::to_owned).or(deadline
            .zone
            .to_fixed_offset()
            .ok()
            .map(|offset| offset.to_string()));
        let zone = zone.filter(|_| deadline.due.is_some() || inputs.times.is_some());
        let hashes = [
            ("the version of dauber", env!("CARGO_PKG_VERSION").to_owned()),
            ("the problem", hash_problem(class.problem)?),
            ("the submissions", hash_submissions(class)),
            ("--roster", table(&inputs.roster)?),
            ("--times", table(&inputs.times)?),
            ("--adjustments", table(&inputs.adjustments)?),
            ("--gradebook", table(&inputs.gradebook)?),
            ("--assignment", Digest::of(inputs.assignment.as_deref().unwrap_or_default())),
            ("the due time", deadline.due.map(|due| due.to_string()).unwrap_or_default()),
            ("the time zone", zone.unwrap_or_default()),
            ("--date-order", format!("{:?}", inputs.date_order)),
            ("--times-from-files", inputs.times_from_files.to_string()),
        ];
        Ok(Self {
            format_version: FORMAT_VERSION,
            shard,
            students: class.students.len(),
            inputs: hashes.into_iter().chain(settings).map(|(name, hash)| (name.to_owned(), hash)).collect(),
            site_return: class.site_return.clone(),
        })
    }
}

fn hash_problem(problem: &Problem) -> Result<String> {
    let mut digest = Digest::default().with(&problem.name);
    for name in files::list(&problem.folder)? {
        digest = digest.with(name.as_os_str().as_encoded_bytes()).with(files::read(&problem.folder.join(&name))?);
    }
    for judge in [&problem.checker, &problem.interactor].into_iter().flatten() {
        digest = files::load(&judge.program)?.iter().fold(digest, |digest, file| digest.with(&file.bytes));
    }
    Ok(digest.finish())
}

fn hash_submissions(class: &Class) -> String {
    let hash = class.students.iter().fold(Digest::default(), |digest, student| {
        let files = class.unpack(student).map(|unpacked| unpacked.files).unwrap_or_default();
        files.iter().fold(digest.with(&student.id), |digest, file| digest.with(&file.name).with(&file.bytes))
    });
    hash.finish()
}

pub struct Merged {
    pub results: Results,
    pub site_return: SiteReturn,
    /// For each id, the shard's folder that it came from.
    pub origins: BTreeMap<String, PathBuf>,
}

pub fn merge(folders: &[PathBuf]) -> Result<Merged> {
    let records =
        folders.iter().map(|folder| Ok((folder.as_path(), read_record(folder)?))).collect::<Result<Vec<_>>>()?;
    let mut records = check_set(records)?;
    let pool = EvidencePool::default();
    let mut origins = BTreeMap::new();
    let mut load = |folder: &Path| -> Result<Results> {
        let mut part: Results = read_json(&folder.join(RESULTS))?;
        part.submissions.iter_mut().for_each(|result| pool.share(result));
        origins.extend(part.submissions.iter().map(|result| (result.id.clone(), folder.to_owned())));
        Ok(part)
    };
    let (first, record) = records.remove(0);
    let mut results = load(first)?;
    for (folder, _) in records {
        absorb(&mut results, load(folder)?);
    }
    if results.submissions.len() != record.students || origins.len() != record.students {
        return Err(Error::Usage(format!(
            "the shards hold {} students, but the class has {}; a results.json was changed, so grade the shards again",
            origins.len(),
            record.students
        )));
    }
    results.submissions.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(Merged { results, site_return: record.site_return, origins })
}

fn read_record(folder: &Path) -> Result<ShardRecord> {
    let path = folder.join(ShardRecord::FILE);
    if !path.exists() {
        return Err(Error::invalid(folder, "it is not a finished shard; run `dauber grade --shard I/N` into it first"));
    }
    read_json(&path)
}

/// Sorts the shards, if they are each part of one run exactly once.
fn check_set(mut records: Vec<(&Path, ShardRecord)>) -> Result<Vec<(&Path, ShardRecord)>> {
    records.sort_by_key(|(_, record)| record.shard.index);
    for pair in records.windows(2) {
        let ((one_folder, one), (other_folder, other)) = (&pair[0], &pair[1]);
        let both = format!("{} and {}", one_folder.display(), other_folder.display());
        let differing = one.inputs.iter().filter(|(name, hash)| other.inputs.get(*name) != Some(hash));
        let mut differing: Vec<&str> = differing.map(|(name, _)| name.as_str()).collect();
        differing.extend((one.shard.count != other.shard.count).then_some("the number of shards"));
        if !differing.is_empty() {
            return Err(Error::Usage(format!(
                "{both} differ in {}; grade every shard with the same inputs",
                differing.join(", ")
            )));
        }
        if one.shard.index == other.shard.index {
            return Err(Error::Usage(format!("{both} are both shard {}; name each shard once", one.shard)));
        }
    }
    let count = records.first().map_or(1, |(_, record)| record.shard.count);
    let is_absent = |index: &usize| !records.iter().any(|(_, record)| record.shard.index == *index);
    let absent: Vec<_> = (1..=count).filter(is_absent).take(10).map(|index| format!("{index}/{count}")).collect();
    if !absent.is_empty() {
        return Err(Error::Usage(format!("missing shard {}; name the folders of all {count}", absent.join(", "))));
    }
    Ok(records)
}

/// The whole is only as well confined as its weakest shard.
fn absorb(whole: &mut Results, part: Results) {
    let add_new = |all: &mut Vec<String>, more: Vec<String>| {
        for item in more {
            if !all.contains(&item) {
                all.push(item);
            }
        }
    };
    add_new(&mut whole.notices, part.notices);
    add_new(&mut whole.sandbox.unprotected, part.sandbox.unprotected);
    whole.sandbox.layers.retain(|layer| part.sandbox.layers.contains(layer));
    whole.sandbox.enabled &= part.sandbox.enabled;
    whole.submissions.extend(part.submissions);
}
