//! Writes a class's results to their folder, for `grade` and `merge`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::thread;

use super::grades::grades_csv;
use crate::course::{
    CHECKSUMS, Draft, KeptAside, Previous, RESULTS, ResultsFolder, SOURCES, ShardRecord, file_stem,
    notices_of_suspect_cases,
};
use crate::error::{Error, Result};
use crate::lms::{self, OutputFile, SiteReturn};
use crate::model::{Results, SubmissionResult};
use crate::report::{feedback, html};

const GRADES: &str = "grades.csv";
const REPORT: &str = "report.html";
const FEEDBACK: &str = "feedback";
const FOLDERS: [OutputFile; 2] = [
    OutputFile { name: "feedback/", purpose: "a text and a page for each student" },
    OutputFile { name: "sources/", purpose: "their code, for JPlag or Dolos" },
];

/// Each file that a run may write.
fn every_file() -> Vec<OutputFile> {
    let file = |name, purpose| OutputFile { name, purpose };
    let for_sites = lms::ALL.iter().flat_map(|lms| [Some(lms.facts().sheet), lms.facts().feedback_zip]).flatten();
    let mut files = vec![file(REPORT, "open this first"), file(GRADES, "the gradebook")];
    files.extend(for_sites);
    files.push(file(RESULTS, "everything, for scripts"));
    files.push(file(ShardRecord::FILE, "one shard only: join them all with `dauber merge`"));
    files
}

/// Refuses a class or a shard anywhere in the results folder.
pub fn refuse_to_hold<'a>(out: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    refuse(out, inputs, |_| true, "it lies in the --out folder; give --out a folder of its own")
}

/// Refuses a teacher's file in a place that this run would replace or clear.
pub fn refuse_to_overwrite<'a>(out: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    let names: Vec<_> = every_file().iter().chain(&FOLDERS).map(|file| file.name).chain([CHECKSUMS]).collect();
    let is_ours = |inside: &Path| names.iter().any(|name| inside.starts_with(name));
    refuse(out, inputs, is_ours, "grading would overwrite it; copy it elsewhere, and name the copy")
}

fn refuse<'a>(
    out: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
    is_at_risk: impl Fn(&Path) -> bool,
    message: &str,
) -> Result<()> {
    let Ok(out) = out.canonicalize() else { return Ok(()) };
    let is_refused =
        |input: &&Path| input.canonicalize().is_ok_and(|input| input.strip_prefix(&out).is_ok_and(&is_at_risk));
    inputs.into_iter().find(is_refused).map_or(Ok(()), |input| Err(Error::invalid(input, message)))
}

pub struct Publication {
    pub folder: ResultsFolder,
    pub results: Results,
    pub site_return: SiteReturn,
    /// A shard writes nothing for a course site, which should get the whole class at once.
    pub shard: Option<ShardRecord>,
}

/// What a run has written, for the summary.
pub struct Published {
    pub results: Results,
    pub folder: PathBuf,
    pub previous: Option<Previous>,
    pub files: Vec<OutputFile>,
    pub upload_advice: Option<&'static str>,
    pub kept_aside: Option<KeptAside>,
}

impl Publication {
    pub fn publish(mut self, jobs: usize) -> Result<Published> {
        if self.shard.is_none() {
            self.site_return.review(&mut self.results, self.folder.past_scores());
            let suspect_cases = notices_of_suspect_cases(&self.results);
            self.results.notices.splice(..0, suspect_cases);
        }
        self.results.notices.splice(..0, self.folder.notice.take());
        let drafts = self.draft_all(jobs)?;
        let (files, unwritten): (Vec<_>, Vec<_>) =
            every_file().into_iter().partition(|file| drafts.iter().any(|draft| draft.name == file.name));
        // The old shard record must not vouch for new results, should this run be killed between the two.
        let stale: Vec<_> = unwritten.iter().map(|file| file.name).chain([ShardRecord::FILE]).collect();
        let kept_aside = self.folder.commit(&self.results, &stale, drafts, &[FEEDBACK, SOURCES])?;
        Ok(Published {
            results: self.results,
            folder: self.folder.path,
            previous: self.folder.previous,
            files: [&files[..], &FOLDERS].concat(),
            upload_advice: self.site_return.upload_advice().filter(|_| self.shard.is_none()),
            kept_aside,
        })
    }

    /// Every file of the gradebook is complete on the disk before the first one replaces its old self.
    fn draft_all(&self, jobs: usize) -> Result<Vec<Draft>> {
        let Self { folder, results, .. } = self;
        let mut drafts = vec![
            folder.draft(GRADES, |out| grades_csv(results, out))?,
            folder.draft(REPORT, |out| html::class_report(results, out))?,
        ];
        // Late in the order: the next run reports its changes against this file.
        let document = folder.draft(RESULTS, |out| {
            serde_json::to_writer(&mut *out, results)?;
            writeln!(out)
        })?;
        self.write_feedback(jobs)?;
        match &self.shard {
            Some(record) => drafts
                .extend([document, folder.draft(ShardRecord::FILE, |out| Ok(serde_json::to_writer(out, record)?))?]),
            None => drafts.extend(self.draft_for_site()?.into_iter().chain([document])),
        }
        Ok(drafts)
    }

    fn write_feedback(&self, jobs: usize) -> Result<()> {
        let Self { folder, results, .. } = self;
        let write_one = |result: &SubmissionResult| {
            folder.update(&feedback_path(result, "txt"), feedback::text(results, result).as_bytes())?;
            folder.update(&feedback_path(result, "html"), feedback::page(results, result).as_bytes())
        };
        thread::scope(|scope| {
            let shares = results.submissions.chunks(results.submissions.len().div_ceil(jobs).max(1));
            let workers: Vec<_> = shares.map(|share| scope.spawn(|| share.iter().try_for_each(write_one))).collect();
            workers
                .into_iter()
                .try_for_each(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    fn draft_for_site(&self) -> Result<Vec<Draft>> {
        let Self { folder, results, site_return, .. } = self;
        let mut drafts = Vec::new();
        if let Some(file) = site_return.sheet_file() {
            drafts.push(folder.draft(file.name, |out| site_return.write_sheet(results, out))?);
        }
        if let Some(file) = site_return.feedback_file() {
            let files_of = |result: &SubmissionResult| {
                ["txt", "html"].map(|kind| (format!("feedback.{kind}"), folder.path.join(feedback_path(result, kind))))
            };
            drafts.push(folder.draft(file.name, |out| site_return.write_feedback_zip(results, files_of, out))?);
        }
        Ok(drafts)
    }
}

fn feedback_path(result: &SubmissionResult, extension: &str) -> String {
    format!("{FEEDBACK}/{}.{extension}", file_stem(&result.id))
}
