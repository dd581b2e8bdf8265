//! Grading a class: the download, the teacher's tables, lateness, and the folder of results.

mod adjustments;
mod download;
mod folder;
mod identify;
mod ids;
mod late;
mod lms;
mod marks;
mod register;
mod shard;
mod sharing;
mod sheet;
mod student;
mod suspect_cases;
mod table;
mod tables;
mod times;

use std::path::{Path, PathBuf};

pub use folder::{ADJUSTMENTS, Draft, OutFolder, Previous, RESULTS, SOURCES, Scores, file_stem};
pub use late::apply_lateness;
pub use marks::grade_intake;
pub use register::Site;
pub use shard::{Merged, Shard, ShardRecord, merge};
pub use sharing::EvidencePool;
pub use sheet::{Sheet, SiteReturn};
pub use suspect_cases::notice_of_suspect_cases;

use adjustments::Change;
use marks::Deadline;
use student::Student;
use tables::Tables;

use crate::compile::Sources;
use crate::error::Result;
use crate::files::NamedFile;
use crate::model::SubmissionResult;
use crate::problem::{Due, LatePolicy, Problem, Zone};
use crate::submission::{self, Tree, Unpacked};
use crate::text::date::Order;

/// What the teacher gave.
pub struct Inputs {
    pub download: PathBuf,
    pub roster: Option<PathBuf>,
    pub times: Option<PathBuf>,
    pub adjustments: Option<PathBuf>,
    pub gradebook: Option<PathBuf>,
    pub assignment: Option<String>,
    pub due: Option<Due>,
    pub timezone: Option<Zone>,
    pub date_order: Option<Order>,
    pub times_from_files: bool,
}

impl Inputs {
    pub fn tables(&self) -> impl Iterator<Item = &Path> {
        [&self.roster, &self.times, &self.adjustments, &self.gradebook].into_iter().filter_map(Option::as_deref)
    }
}

pub struct Class<'a> {
    /// Sorted by id.
    pub students: Vec<Student>,
    pub notices: Vec<String>,
    pub site_return: SiteReturn,
    problem: &'a Problem,
    tree: Tree,
    tables: Tables,
    deadline: Deadline,
}

impl<'a> Class<'a> {
    /// Reads every table and lists the students, so that a mistake in them is found before anything is judged.
    pub fn open(problem: &'a Problem, inputs: &Inputs, out: &Path) -> Result<Self> {
        let mut notices = Vec::new();
        let tables = Tables::read(inputs, problem, &mut notices)?;
        let excluded: Vec<&Path> = inputs.tables().chain([out, &problem.folder]).chain(tables.replacements()).collect();
        let tree = download::open(&inputs.download, &excluded)?;
        let uploads = download::split(&tree, problem, &mut notices);
        tables.check_they_are_for(&uploads)?;

        let registers = tables.registers();
        let identified = uploads.into_iter().map(|upload| {
            let unpacked = Unpacked::gather(&tree, &upload.entries, &problem.languages);
            let identity = identify::identify(&upload, &unpacked, problem, &registers);
            (upload, identity)
        });
        let mut students =
            student::list(identified.collect(), tables.roster.as_ref(), &tables.adjustments, &mut notices)?;
        if let Some(unclaimed) =
            tables.times.as_ref().map(|times| times.unclaimed(&students)).filter(|ids| !ids.is_empty())
        {
            notices.push(format!(
                "These have a submission time, but no upload under their ID: {}.",
                submission::listed(&unclaimed)
            ));
        }
        let site_return = SiteReturn::new(tables.sheet(inputs, problem, &mut notices)?, &mut students);

        let (due, timezone) =
            (inputs.due.or(problem.late.due), inputs.timezone.clone().or(problem.late.timezone.clone()));
        let policy = LatePolicy { due, timezone, ..problem.late };
        let deadline = Deadline {
            zone: policy.zone(),
            due: policy.due_time(),
            policy,
            trusts_file_dates: inputs.times_from_files,
        };
        notices.extend(deadline.notices(tables.times.is_some()));
        Ok(Self { students, notices, site_return, problem, tree, tables, deadline })
    }

    /// The files that the adjustments put in place of uploads.
    pub fn replacements(&self) -> impl Iterator<Item = &Path> {
        self.tables.replacements()
    }

    /// The student's result, and the source files to keep for the teacher.
    pub fn grade(
        &self,
        student: &Student,
        judge: impl FnOnce(&Sources) -> SubmissionResult,
    ) -> (SubmissionResult, Vec<NamedFile>) {
        let languages = &self.problem.languages;
        let (mut result, files) = match self.unpack(student) {
            None => (marks::missing(&student.id, self.problem), Vec::new()),
            Some(unpacked) => {
                let main =
                    student.change(|change| if let Change::Main(name) = change { Some(name.as_str()) } else { None });
                let intake = unpacked.into_intake(languages, main.map(|(name, _)| name));
                let files = match &intake.sources {
                    Ok(sources) => sources.code().cloned().collect(),
                    // The teacher has to read these to choose among them.
                    Err(_) => self.unpack(student).map(|unpacked| unpacked.into_code(languages)).unwrap_or_default(),
                };
                (grade_intake(&student.id, intake, self.problem, judge), files)
            }
        };
        let timing = self.tables.times.as_ref().map(|times| times.of(&student.found_id, student.owner()));
        marks::settle(student, timing.unwrap_or_default(), &self.deadline, &mut result);
        (result, files)
    }

    fn unpack(&self, student: &Student) -> Option<Unpacked> {
        let languages = &self.problem.languages;
        match student.change(|change| if let Change::Replacement(path) = change { Some(path) } else { None }) {
            Some((path, _)) => Some(submission::unpack(path, languages).unwrap_or_else(|error| Unpacked {
                failure: Some(format!("The replacement cannot be read: {error}.")),
                ..Unpacked::default()
            })),
            None => student.upload.as_ref().map(|upload| Unpacked::gather(&self.tree, &upload.entries, languages)),
        }
    }
}
