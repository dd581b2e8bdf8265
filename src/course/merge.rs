//! Joins the results of shards.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::adjustments::{self, Change};
use super::adjustments_file::find_adjustments;
use super::download::Upload;
use super::evidence_pool::EvidencePool;
use super::marking;
use super::problem_identity::ProblemIdentity;
use super::results_folder::{RESULTS, ResultsFolder, SOURCES, file_stem, read_json};
use super::shard::{ADJUSTMENTS_INPUT, ShardRecord};
use super::student::{self, Student};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::files;
use crate::lms::SiteReturn;
use crate::model::{Results, Step, SubmissionResult, Verdict};

const ADVICE: &str = "give the file to every shard with --adjustments, and merge again";

pub struct Merged {
    pub results: Results,
    pub site_return: SiteReturn,
    pub problem: ProblemIdentity,
    /// For each id, the shard's folder that it came from.
    origins: BTreeMap<String, PathBuf>,
    /// The hash of the adjustments that the shards have already applied.
    adjusted_with: Option<String>,
}

impl Merged {
    pub fn read(folders: &[PathBuf]) -> Result<Self> {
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
        let adjusted_with = record.inputs.get(ADJUSTMENTS_INPUT).cloned().filter(|hash| *hash != Digest::of([]));
        let problem = record.problem.with_sizes_in(&results);
        Ok(Self { results, site_return: record.site_return, problem, origins, adjusted_with })
    }

    /// Applies the adjustments in `out` that need no judging and no times. Each other row is flagged.
    pub fn adjust(&mut self, out: &Path) -> Result<()> {
        let Results { submissions, notices, .. } = &mut self.results;
        let Some(path) = find_adjustments(None, out, notices) else { return Ok(()) };
        if let Some(hash) = &self.adjusted_with {
            // Points would be added twice, and a row that was taken out could not be undone.
            let is_applied = *hash == Digest::of(files::read(&path)?);
            let message = format!("the shards were graded with other adjustments; {ADVICE}");
            return if is_applied { Ok(()) } else { Err(Error::invalid(path, message)) };
        }
        let rows = adjustments::read(&path, None, notices)?;
        let mut students: Vec<_> = submissions.iter().map(as_student).collect();
        for row in rows {
            let is_about_mark =
                |change: &Change| matches!(change, Change::Accept | Change::Score(_) | Change::Points(_));
            let upload = students.iter().position(|student| student.label().is_some_and(|label| row.is_for(label)));
            let renames = upload.zip(row.id.as_ref()).is_some_and(|(index, id)| *id != students[index].id);
            if row.changes.iter().all(is_about_mark) && !renames {
                student::attach_adjustments(&[row], &[], &mut students, notices)?;
                continue;
            }
            let notice = format!("{} was not used, because `merge` cannot carry it out; {ADVICE}.", row.place);
            if let Some(index) = upload.or(students.iter().position(|student| Some(&student.id) == row.id.as_ref())) {
                students[index].flags.push(notice.clone());
            }
            notices.push(notice);
        }
        for (student, result) in students.into_iter().zip(submissions) {
            if !student.changes.is_empty() {
                restore_steps(result);
                marking::apply_decisions(&student.changes, result);
            }
            result.hand_in.attention.extend(student.flags);
        }
        Ok(())
    }

    pub fn copy_sources(&self, folder: &ResultsFolder) -> Result<()> {
        self.origins.iter().try_for_each(|(id, shard)| {
            let sources = shard.join(SOURCES).join(file_stem(id));
            folder.keep_sources(id, &if sources.is_dir() { files::load(&sources)? } else { Vec::new() })
        })
    }
}

fn as_student(result: &SubmissionResult) -> Student {
    let mut student = Student::named(result.id.clone(), None);
    student.upload = result.hand_in.upload.clone().map(|label| Upload { label, ..Upload::default() });
    student
}

/// A shard's results may have no steps. With no adjustments, only lateness or a doubt can have changed the score.
fn restore_steps(result: &mut SubmissionResult) {
    let Some(points) = result.raw_score.filter(|_| result.hand_in.mark.is_empty()) else { return };
    let step = match result.score {
        Some(score) if score == points => None,
        Some(score) => {
            let percent = 100.0 - 100.0 * score.value() / points.value();
            Some(Step::Late { days: result.late_days.unwrap_or(0), percent })
        }
        None => {
            let reason = result.hand_in.attention.last().cloned().unwrap_or_default();
            Some(Step::Held { reason, until_accepted: result.verdict == Verdict::Missing })
        }
    };
    result.hand_in.mark.steps = [Step::Earned { points }].into_iter().chain(step).collect();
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
