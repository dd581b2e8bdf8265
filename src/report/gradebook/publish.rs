//! Writes a class's results to their folder, for `grade`, `merge` and `review`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::grades::grade_rows;
use crate::course::{
    CHECKSUMS, Draft, GradedClass, KeptAside, OwnTable, Previous, RESULTS, RUNS, ResultsFolder, RunRecord, SITE,
    SOURCES, Scores, ShardRecord, StoredSite, file_stem, mark_changes, notices_of_suspect_cases, scores_in,
    write_blank,
};
use crate::error::{Error, Result};
use crate::lms::{self, OutputFile, SiteReturn};
use crate::model::{FORMAT_VERSION, Results, SubmissionResult};
use crate::report::parallel::in_parallel;
use crate::report::{feedback, html};
use crate::table;

const GRADES: &str = "grades.csv";
const WORKBOOK: &str = "grades.xlsx";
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
    let mut files = vec![
        file(REPORT, "open this first"),
        file(GRADES, "the gradebook"),
        file(WORKBOOK, "the same, for a spreadsheet"),
    ];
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
    let names: Vec<_> =
        every_file().iter().chain(&FOLDERS).map(|file| file.name).chain([CHECKSUMS, SITE, RUNS]).collect();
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
    pub record: RunRecord,
    /// A shard writes nothing for a course site, which should get the whole class at once.
    pub shard: Option<ShardRecord>,
    pub previous: Option<Previous>,
}

/// What a run has written, for the summary.
pub struct Published {
    pub results: Results,
    pub folder: PathBuf,
    pub previous: Option<Previous>,
    pub record: RunRecord,
    /// The last run's command, if it had a flag that this one lacks.
    pub fuller_command: Option<String>,
    pub files: Vec<OutputFile>,
    pub upload_advice: Option<&'static str>,
    pub kept_aside: Option<KeptAside>,
}

impl Publication {
    pub fn publish(self, jobs: usize) -> Result<Published> {
        let Self { mut folder, mut results, site_return, mut record, shard, previous } = self;
        previous.iter().for_each(|previous| folder.remember_sheet(&previous.scores));
        if shard.is_none() {
            site_return.raise_flags(&mut results, folder.past_scores());
            results.notices.extend(site_return.notices(&results, folder.past_scores()));
            results.notices.splice(..0, notices_of_suspect_cases(&results));
        }
        results.notices.splice(..0, folder.notice.take());
        // A record that is damaged only costs the list of differences.
        let earlier = RunRecord::latest(&folder.path).ok().flatten();
        let fuller_command = earlier.as_ref().filter(|it| it.arguments.has_flag_missing_in(&record.arguments));
        let fuller_command = fuller_command.map(|earlier| earlier.arguments.command_line());
        complete(&mut record, earlier.as_ref(), previous.as_ref().map(|it| &it.scores), &folder.path, &results);

        let writer = Writer { folder: &folder, results: &results, site_return: &site_return, jobs };
        let drafts = writer.draft_all(&record, shard.as_ref())?;
        let (mut files, kept_aside) = commit_all(&mut folder, &results, drafts, &record)?;
        let has_items = results.submissions.first().is_some_and(|result| !result.hand_in.manual.is_empty());
        if has_items && shard.is_none() && OwnTable::Manual.find(None, &folder.path, &mut Vec::new()).is_none() {
            let name = OwnTable::Manual.file_name();
            write_blank(&folder.path.join(name), &results)?;
            files.push(OutputFile { name, purpose: "for your own marks; it is never overwritten" });
        }
        let upload_advice = site_return.upload_advice().filter(|_| shard.is_none());
        Ok(Published {
            results,
            folder: folder.path,
            previous,
            record,
            fuller_command,
            files,
            upload_advice,
            kept_aside,
        })
    }
}

/// Writes every file again from marks that were entered since the last run.
pub fn republish(class: &GradedClass, jobs: usize) -> Result<Option<KeptAside>> {
    let Some(earlier) = &class.record else { return Ok(None) };
    let mut folder = ResultsFolder::reopen(&class.folder)?;
    let scores = Previous::read(&folder.path.join(RESULTS)).map(|previous| previous.scores);
    scores.iter().for_each(|scores| folder.remember_sheet(scores));
    let mut record = RunRecord::clone(earlier);
    record.command = "review".into();
    for path in OwnTable::ALL.into_iter().filter_map(|table| class.path_of(table).ok()) {
        record.note_file(crate::files::name_of(&path), &path);
    }
    complete(&mut record, Some(earlier), scores.as_ref(), &folder.path, &class.results);
    let writer = Writer { folder: &folder, results: &class.results, site_return: &class.site_return, jobs };
    let drafts = writer.draft_all(&record, None)?;
    Ok(commit_all(&mut folder, &class.results, drafts, &record)?.1)
}

/// Writes the feedback of a few students, and the two small tables that hold marks. `before` has the scores in those.
pub fn amend(class: &GradedClass, students: &[usize], before: &Scores) -> Result<Option<KeptAside>> {
    let mut folder = ResultsFolder::reopen(&class.folder)?;
    folder.remember_sheet(before);
    folder.carry_over_all();
    let writer = Writer { folder: &folder, results: &class.results, site_return: &class.site_return, jobs: 1 };
    students.iter().try_for_each(|&student| writer.write_feedback_of(&class.results.submissions[student]))?;
    let drafts = [writer.draft_grades()?].into_iter().chain(writer.draft_sheet()?).collect();
    folder.commit(&class.results, &[], drafts, &[])
}

/// Fills in what the record says about this run against the one before.
fn complete(
    record: &mut RunRecord,
    earlier: Option<&RunRecord>,
    scores: Option<&Scores>,
    folder: &Path,
    results: &Results,
) {
    let edited_cases = earlier.map(|earlier| record.edited_cases(earlier)).unwrap_or_default();
    let changes = scores.map(|scores| mark_changes(scores, &folder.join(RESULTS), results, &edited_cases));
    record.changes = changes.unwrap_or_default();
    record.differences = earlier.map(|earlier| record.differences_from(earlier)).unwrap_or_default();
    record.scores = scores_in(results);
    record.stamp();
}

/// Returns the files to tell the teacher of.
fn commit_all(
    folder: &mut ResultsFolder,
    results: &Results,
    drafts: Vec<Draft>,
    record: &RunRecord,
) -> Result<(Vec<OutputFile>, Option<KeptAside>)> {
    let is_written = |name: &str| drafts.iter().any(|draft| draft.name == name);
    let (files, unwritten): (Vec<_>, Vec<_>) = every_file().into_iter().partition(|file| is_written(file.name));
    let stale = unwritten.iter().map(|file| file.name).chain(Some(SITE).filter(|name| !is_written(name)));
    // The old shard record must not vouch for new results, should this run be killed between the two.
    let stale: Vec<_> = stale.chain([ShardRecord::FILE]).collect();
    // First, because the old marks are lost once results.json is replaced.
    record.write(&folder.path)?;
    let kept_aside = folder.commit(results, &stale, drafts, &[FEEDBACK, SOURCES])?;
    Ok(([&files[..], &FOLDERS].concat(), kept_aside))
}

struct Writer<'a> {
    folder: &'a ResultsFolder,
    results: &'a Results,
    site_return: &'a SiteReturn,
    jobs: usize,
}

impl Writer<'_> {
    /// Every file of the gradebook is complete on the disk before the first one replaces its old self.
    fn draft_all(&self, record: &RunRecord, shard: Option<&ShardRecord>) -> Result<Vec<Draft>> {
        let Self { folder, results, site_return, .. } = *self;
        let history: Vec<_> = RunRecord::history(&folder.path).into_iter().chain([record.clone()]).collect();
        let report = html::ClassReport { results, folder: &folder.path, history: &history, marking: None };
        let mut drafts = vec![
            self.draft_grades()?,
            folder.draft(WORKBOOK, |out| table::write_xlsx(grade_rows(results), out))?,
            folder.draft(REPORT, |out| report.write(self.jobs, out))?,
        ];
        // Late in the order: the next run reports its changes against this file.
        let document = folder.draft(RESULTS, |out| {
            serde_json::to_writer(&mut *out, results)?;
            writeln!(out)
        })?;
        in_parallel(&results.submissions, self.jobs, |result| self.write_feedback_of(result))
            .into_iter()
            .collect::<Result<()>>()?;
        if let Some(shard) = shard {
            drafts.extend([document, folder.draft(ShardRecord::FILE, |out| Ok(serde_json::to_writer(out, shard)?))?]);
            return Ok(drafts);
        }
        drafts.extend(self.draft_sheet()?);
        if let Some(file) = site_return.feedback_file() {
            let files_of = |result: &SubmissionResult| {
                ["txt", "html"].map(|kind| (format!("feedback.{kind}"), folder.path.join(feedback_path(result, kind))))
            };
            drafts.push(folder.draft(file.name, |out| site_return.write_feedback_zip(results, files_of, out))?);
        }
        if !site_return.is_empty() {
            let stored = StoredSite { format_version: FORMAT_VERSION, site_return };
            drafts.push(folder.draft(SITE, |out| Ok(serde_json::to_writer(out, &stored)?))?);
        }
        drafts.push(document);
        Ok(drafts)
    }

    fn draft_grades(&self) -> Result<Draft> {
        self.folder.draft(GRADES, |out| table::write_csv(grade_rows(self.results), out))
    }

    fn draft_sheet(&self) -> Result<Option<Draft>> {
        let draft =
            |file: OutputFile| self.folder.draft(file.name, |out| self.site_return.write_sheet(self.results, out));
        self.site_return.sheet_file().map(draft).transpose()
    }

    fn write_feedback_of(&self, result: &SubmissionResult) -> Result<()> {
        self.folder.update(&feedback_path(result, "txt"), feedback::text(self.results, result).as_bytes())?;
        self.folder.update(&feedback_path(result, "html"), feedback::page(self.results, result).as_bytes())
    }
}

fn feedback_path(result: &SubmissionResult, extension: &str) -> String {
    format!("{FEEDBACK}/{}.{extension}", file_stem(&result.id))
}
