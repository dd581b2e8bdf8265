//! Students by cases. Students who did the very same on a case share one outcome, which is rendered once.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Serialize;

use super::escape;
use super::fragments::mark;
use crate::model::{CaseResult, Points, SubmissionResult, Verdict};
use crate::report::group_label;

/// Stands among the verdicts' ranks.
const NOTHING_TO_RUN: u8 = u8::MAX;

pub struct Grid<'a> {
    pub students: &'a [SubmissionResult],
    pub columns: Vec<Column<'a>>,
    /// For each student and column, an index into the column's outcomes.
    cells: Vec<Vec<Option<u32>>>,
}

pub struct Column<'a> {
    pub name: &'a str,
    group: &'a str,
    pub hidden: bool,
    pub counted: bool,
    pub outcomes: Vec<Outcome<'a>>,
}

pub struct Outcome<'a> {
    pub case: &'a CaseResult,
    pub students: Vec<usize>,
}

impl<'a> Grid<'a> {
    pub fn of(students: &'a [SubmissionResult]) -> Self {
        let mut grid = Self { students, columns: Vec::new(), cells: Vec::new() };
        let (mut column_named, mut outcome_of) = (HashMap::new(), HashMap::new());
        for (student, submission) in students.iter().enumerate() {
            let mut cells = Vec::new();
            for case in &submission.cases {
                let column = *column_named.entry(&case.name).or_insert_with(|| {
                    grid.columns.push(Column::of(submission, case));
                    grid.columns.len() - 1
                });
                let outcomes = &mut grid.columns[column].outcomes;
                let shown = (column, case.verdict, &case.message, &case.staff_message, &case.hints, &case.evidence);
                let outcome = *outcome_of.entry(shown).or_insert_with(|| {
                    outcomes.push(Outcome { case, students: Vec::new() });
                    outcomes.len() - 1
                });
                outcomes[outcome].students.push(student);
                cells.resize(cells.len().max(column + 1), None);
                cells[column] = Some(outcome as u32);
            }
            grid.cells.push(cells);
        }
        grid
    }

    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome<'a>> {
        self.columns.iter().flat_map(|column| &column.outcomes)
    }

    /// The verdicts that appear in the cells, best first.
    pub fn legend(&self) -> Vec<Verdict> {
        let verdicts: BTreeSet<_> = self.outcomes().map(|outcome| outcome.case.verdict).collect();
        verdicts.into_iter().rev().collect()
    }

    /// What the page's script needs. `class.js` describes the same shapes.
    pub fn data(&self) -> impl Serialize {
        let verdicts = self.students.iter().map(|student| student.verdict).chain(self.legend());
        let mut verdicts: BTreeMap<_, _> = verdicts.map(|verdict| (verdict as u8, VerdictData::of(verdict))).collect();
        let nothing_to_run =
            VerdictData { words: "nothing to run".into(), mark: '?', ..VerdictData::of(Verdict::Missing) };
        verdicts.insert(NOTHING_TO_RUN, nothing_to_run);
        let cases = self.columns.iter().map(|column| CaseData {
            name: escape::line(column.name),
            group: group_label(column.group),
            hidden: column.hidden,
            counted: column.counted,
            outcomes: column.outcomes.iter().map(|outcome| outcome.case.verdict as u8).collect(),
        });
        let students = self.students.iter().zip(&self.cells).map(|(student, cells)| StudentData {
            id: escape::line(&student.id),
            name: escape::line(student.hand_in.name.as_deref().unwrap_or_default()),
            score: student.score,
            late: student.late_days,
            verdict: if student.had_nothing_to_run() { NOTHING_TO_RUN } else { student.verdict as u8 },
            cells,
        });
        Data { verdicts, cases: cases.collect(), students: students.collect() }
    }
}

impl<'a> Column<'a> {
    fn of(submission: &SubmissionResult, case: &'a CaseResult) -> Self {
        let group = submission.group_of(case);
        Self {
            name: &case.name,
            group: &case.group,
            hidden: group.is_some_and(|group| group.hidden),
            counted: group.is_none_or(|group| group.counted),
            outcomes: Vec::new(),
        }
    }
}

/// A verdict is given by its rank, from worst to best.
#[derive(Serialize)]
struct Data<'a> {
    verdicts: BTreeMap<u8, VerdictData>,
    cases: Vec<CaseData>,
    students: Vec<StudentData<'a>>,
}

#[derive(Serialize)]
struct VerdictData {
    name: &'static str,
    words: String,
    mark: char,
}

impl VerdictData {
    fn of(verdict: Verdict) -> Self {
        Self { name: verdict.name(), words: verdict.to_string(), mark: mark(verdict) }
    }
}

#[derive(Serialize)]
struct CaseData {
    name: String,
    group: String,
    hidden: bool,
    counted: bool,
    outcomes: Vec<u8>,
}

#[derive(Serialize)]
struct StudentData<'a> {
    id: String,
    name: String,
    score: Option<Points>,
    late: Option<u32>,
    verdict: u8,
    cells: &'a [Option<u32>],
}
