//! Writes a class's results to their folder and prints the summary, for `grade` and `merge`.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::thread;

use crate::cli::{Exit, Format, Options, output};
use crate::course::{
    Draft, OutFolder, RESULTS, SOURCES, ShardRecord, Site, SiteReturn, file_stem, notice_of_suspect_cases,
};
use crate::error::{Error, Result};
use crate::model::{Results, SubmissionResult, Verdict};
use crate::report::gradebook::{self, Summary};
use crate::report::{feedback, html};

const GRADES: &str = "grades.csv";
const REPORT: &str = "report.html";
const FEEDBACK: &str = "feedback";
const MOODLE_SHEET: &str = "moodle-worksheet.csv";
const MOODLE_FEEDBACK: &str = "moodle-feedback.zip";
const CANVAS_SHEET: &str = "canvas-gradebook.csv";

/// Each file that a run may write, and what the summary says of it.
const FILES: [(&str, &str); 7] = [
    (REPORT, "open this first"),
    (GRADES, "the gradebook"),
    (MOODLE_SHEET, "for Moodle's \"Upload grading worksheet\""),
    (MOODLE_FEEDBACK, "for Moodle's \"Upload multiple feedback files\""),
    (CANVAS_SHEET, "for Import in the Canvas gradebook"),
    (RESULTS, "everything, for scripts"),
    (ShardRecord::FILE, "one shard only: join them all with `dauber merge`"),
];
const FOLDERS: [(&str, &str); 2] =
    [("feedback/", "a text and a page for each student"), ("sources/", "their code, for JPlag or Dolos")];

#[derive(clap::Args)]
pub struct Outputs {
    /// The folder for the results: a new one, or that of an earlier run
    #[arg(long, short, value_name = "DIR")]
    pub out: PathBuf,
    /// Exit with 1 when anything needs attention
    #[arg(long)]
    strict: bool,
}

impl Outputs {
    /// Refuses a class or a shard anywhere in the results folder.
    pub fn refuse_to_hold<'a>(&self, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
        self.refuse(inputs, |_| true, "it lies in the --out folder; give --out a folder of its own")
    }

    /// Refuses a teacher's file in a place that this run would replace or clear.
    pub fn refuse_to_overwrite<'a>(&self, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
        let is_ours = |inside: &Path| FILES.iter().chain(&FOLDERS).any(|(name, _)| inside.starts_with(name));
        self.refuse(inputs, is_ours, "grading would overwrite it; copy it elsewhere, and name the copy")
    }

    fn refuse<'a>(
        &self,
        inputs: impl IntoIterator<Item = &'a Path>,
        is_at_risk: impl Fn(&Path) -> bool,
        message: &str,
    ) -> Result<()> {
        let Ok(out) = self.out.canonicalize() else { return Ok(()) };
        let is_refused =
            |input: &&Path| input.canonicalize().is_ok_and(|input| input.strip_prefix(&out).is_ok_and(&is_at_risk));
        inputs.into_iter().find(is_refused).map_or(Ok(()), |input| Err(Error::invalid(input, message)))
    }
}

pub struct Publication {
    pub folder: OutFolder,
    pub results: Results,
    pub site_return: SiteReturn,
    /// A shard writes nothing for a course site, which should get the whole class at once.
    pub shard: Option<ShardRecord>,
}

impl Publication {
    pub fn publish(mut self, outputs: &Outputs, options: &Options) -> Result<Exit> {
        if let Some(sheet) = self.site_return.sheet.as_ref().filter(|_| self.shard.is_none()) {
            self.results.notices.extend(gradebook::sheet_notices(sheet, &self.results));
        }
        if self.shard.is_none() {
            self.results.notices.splice(..0, notice_of_suspect_cases(&self.results));
        }
        let previous = self.folder.previous();
        let written = self.write(options.jobs())?;
        let results = &self.results;
        match options.format {
            Format::Json => output::print_json(results)?,
            Format::Text => {
                let (previous, folder, style) = (previous.as_ref(), &self.folder.path, options.style());
                output::print(&gradebook::summary(&Summary { results, previous, folder, written: &written, style }))?;
            }
        }
        let exit = |result: &SubmissionResult| match result.verdict {
            Verdict::JudgeError => Exit::Trouble,
            _ if outputs.strict && !result.hand_in.attention.is_empty() => Exit::Failed,
            _ => Exit::Passed,
        };
        Ok(results.submissions.iter().map(exit).max().unwrap_or(Exit::Passed))
    }

    /// Every file of the gradebook is complete on the disk before the first one replaces its old self.
    fn write(&self, jobs: usize) -> Result<Vec<(&'static str, &'static str)>> {
        let Self { folder, results, .. } = self;
        let mut drafts = vec![
            folder.draft(GRADES, |out| gradebook::grades_csv(results, out))?,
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
        let (written, unwritten): (Vec<_>, Vec<_>) =
            FILES.into_iter().partition(|(name, _)| drafts.iter().any(|draft| draft.name == *name));
        // The old shard record must not vouch for new results, should this run be killed between the two.
        let stale: Vec<_> = unwritten.iter().map(|(name, _)| *name).chain([ShardRecord::FILE]).collect();
        folder.commit(&stale, drafts)?;

        let stems: HashSet<_> = results.submissions.iter().map(|result| file_stem(&result.id)).collect();
        folder.prune(
            FEEDBACK,
            &stems.iter().flat_map(|stem| [format!("{stem}.txt"), format!("{stem}.html")]).collect(),
        )?;
        folder.prune(SOURCES, &stems)?;
        Ok([&written[..], &FOLDERS].concat())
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
        if let Some(sheet) = &site_return.sheet {
            let name = if sheet.site == Site::Moodle { MOODLE_SHEET } else { CANVAS_SHEET };
            drafts.push(folder.draft(name, |out| gradebook::filled_sheet(sheet, results, out))?);
        }
        if !site_return.moodle_folders.is_empty() {
            let files_of = |result: &SubmissionResult| {
                ["txt", "html"].map(|kind| (format!("feedback.{kind}"), folder.path.join(feedback_path(result, kind))))
            };
            drafts.push(
                folder.draft(MOODLE_FEEDBACK, |out| gradebook::feedback_zip(site_return, results, files_of, out))?,
            );
        }
        Ok(drafts)
    }
}

fn feedback_path(result: &SubmissionResult, extension: &str) -> String {
    format!("{FEEDBACK}/{}.{extension}", file_stem(&result.id))
}
