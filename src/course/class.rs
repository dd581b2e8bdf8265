//! A class that is ready to be graded.

use std::path::Path;

use super::adjustments::Change;
use super::assignment::Assignment;
use super::deadline::Deadline;
use super::inputs::Inputs;
use super::student::{self, Student};
use super::teacher_tables::TeacherTables;
use super::{download, marking, site_rows, whose_upload};
use crate::error::Result;
use crate::files::NamedFile;
use crate::grading::Grader;
use crate::lms::{SheetChoice, SiteReturn};
use crate::messages::{listed, message};
use crate::model::{SubmissionResult, Verdict};
use crate::process::Executor;
use crate::submission::{Intake, Tree, Unpacked};
use crate::table::tidy;

pub struct Class<'a> {
    /// Sorted by id.
    pub students: Vec<Student>,
    pub notices: Vec<String>,
    pub site_return: SiteReturn,
    pub(super) assignment: &'a Assignment<'a>,
    pub(super) deadline: Deadline,
    tree: Tree,
    tables: TeacherTables,
}

impl<'a> Class<'a> {
    /// Reads every table and lists the students, so that a mistake in them is found before anything is judged.
    pub fn open(assignment: &'a Assignment<'a>, inputs: &Inputs, out: &Path) -> Result<Self> {
        let problem = assignment.problem;
        let mut notices = Vec::from_iter(assignment.notice());
        let tables = TeacherTables::read(inputs, assignment, &mut notices)?;
        let excluded: Vec<&Path> = inputs.tables().chain([out, &problem.folder]).chain(tables.replacements()).collect();
        let tree = download::open(&inputs.download, &excluded)?;
        let uploads = download::split(&tree, assignment, &mut notices);
        tables.check_they_are_for(&uploads)?;

        let (rosters, times) = (tables.rosters(), tables.times.as_ref());
        let identified = uploads.into_iter().map(|upload| {
            let unpacked = Unpacked::gather(&tree, &upload.entries, &problem.languages);
            let identity = whose_upload::identify(&upload, &unpacked, assignment, &rosters);
            (upload, identity)
        });
        let mut students =
            student::list(identified.collect(), tables.roster.as_ref(), &tables.adjustments, &mut notices)?;
        student::doubt_absences_in_groups(&mut students, &rosters);
        if let Some(ids) = times.map(|times| times.unclaimed(&students)).filter(|ids| !ids.is_empty()) {
            let ids = listed(&ids);
            notices.push(format!("These have a submission time, but no upload under their ID: {ids}."));
        }
        let choice = SheetChoice { wanted: inputs.assignment.as_deref(), likely: [&problem.name, &problem.title] };
        let site_return = site_rows::link(tables.sheet(&choice, &mut notices)?, &mut students, &mut notices);

        let deadline = Deadline::new(assignment, inputs, times);
        notices.extend(deadline.notices(inputs, times, &students));
        if inputs.date_order.is_some() && times.is_none() && tables.adjustments.is_empty() {
            notices.push("--date-order has no effect, because no table with dates was given.".into());
        }
        Ok(Self { students, notices, site_return, assignment, deadline, tree, tables })
    }

    /// The files that the adjustments put in place of uploads.
    pub fn replacements(&self) -> impl Iterator<Item = &Path> {
        self.tables.replacements()
    }

    /// The student's result, and the source files to keep for the teacher.
    pub fn grade(
        &self,
        student: &Student,
        grader: &Grader,
        executor: &mut dyn Executor,
    ) -> Result<(SubmissionResult, Vec<NamedFile>)> {
        let problem = self.assignment.problem;
        let languages = &problem.languages;
        let (mut result, files) = match self.unpack(student) {
            None => (marking::missing(&student.id, problem.max_score()), Vec::new()),
            Some(unpacked) => {
                let main =
                    student.change(|change| if let Change::Main(name) = change { Some(name.as_str()) } else { None });
                // The file's accents may be composed in another way than the teacher's.
                let main = main.map(|(name, _)| {
                    let mut names = unpacked.files.iter().map(|file| file.name.as_str());
                    names.find(|file| tidy(file) == tidy(name)).unwrap_or(name).to_owned()
                });
                let intake = Intake::new(unpacked, languages, &problem.build, main.as_deref());
                let mut result = grader.grade(executor, &student.id, &intake)?;
                let objection = result.language.as_ref().and_then(|language| self.assignment.objection_to(language));
                result.hand_in.attention.extend(objection.map(|objection| objection.to_string()));
                (result, intake.code_to_keep())
            }
        };
        self.settle(student, &mut result);
        Ok((result, files))
    }

    /// Fills in all that the course knows, and settles the final score or leaves it empty.
    fn settle(&self, student: &Student, result: &mut SubmissionResult) {
        let hand_in = &mut result.hand_in;
        hand_in.name.clone_from(&student.name);
        hand_in.upload = student.upload.as_ref().map(|upload| upload.label.clone());
        hand_in.notes.splice(..0, student.notes.iter().cloned());
        hand_in.attention.splice(..0, student.flags.iter().cloned());
        hand_in.disputed = student.clash.is_some();
        marking::start(result);

        let timings = self.tables.times.as_ref().map(|times| times.of(student)).unwrap_or_default();
        if result.verdict == Verdict::Missing {
            let is_lost = timings.iter().any(|timing| timing.submitted.is_some());
            let lost =
                is_lost.then(|| "A submission time is recorded, but the download holds nothing of theirs.".into());
            lost.or(student.doubt_about_absence.clone())
                .into_iter()
                .for_each(|doubt| marking::hold(result, doubt, true));
        } else {
            let unknown_time = self.deadline.apply(student, &timings, result);
            student.clash.clone().into_iter().chain(unknown_time).for_each(|doubt| marking::hold(result, doubt, false));
            marking::hold_for_judge(result);
        }
        marking::apply_decisions(&student.changes, result);
    }

    pub(super) fn unpack(&self, student: &Student) -> Option<Unpacked> {
        let languages = &self.assignment.problem.languages;
        match student.change(|change| if let Change::Replacement(path) = change { Some(path) } else { None }) {
            Some((path, _)) => Some(Unpacked::read(path, languages).unwrap_or_else(|error| Unpacked {
                failure: Some(message!("replacement-unreadable", error = error.to_string())),
                ..Unpacked::default()
            })),
            None => student.upload.as_ref().map(|upload| Unpacked::gather(&self.tree, &upload.entries, languages)),
        }
    }
}
