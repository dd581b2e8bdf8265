//! Joins the results of several assignments by ID, and weighs them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::course_file::{Category, CourseFile};
use super::graded_class::GradedClass;
use crate::error::{Error, Result};
use crate::files;
use crate::messages::listed;
use crate::model::Points;
use crate::problem::course_file;
use crate::table::student_id;

pub struct Semester {
    pub assignments: Vec<Column>,
    pub categories: Vec<WeightedGroup>,
    /// Sorted by id.
    pub students: Vec<Totals>,
    pub max_total: Points,
    pub notices: Vec<String>,
}

pub struct Column {
    pub name: String,
    pub max_score: Points,
    folder: PathBuf,
}

pub struct WeightedGroup {
    pub name: String,
    pub weight: f64,
    pub drop_lowest: usize,
    /// Indexes into the assignments.
    pub members: Vec<usize>,
}

#[derive(Default)]
pub struct Totals {
    pub id: String,
    pub name: Option<String>,
    /// By the index of the assignment. A student whom its results do not list has no entry.
    pub scores: BTreeMap<usize, Option<Points>>,
    pub categories: Vec<Option<Points>>,
    pub total: Option<Points>,
    pub dropped: Vec<usize>,
    /// Why there is no total.
    pub attention: Vec<String>,
}

impl Semester {
    pub fn read(folders: &[PathBuf]) -> Result<Self> {
        let mut semester = Self {
            assignments: Vec::new(),
            categories: Vec::new(),
            students: Vec::new(),
            max_total: Points::ZERO,
            notices: Vec::new(),
        };
        let (mut students, mut course) = (BTreeMap::new(), None);
        for folder in folders {
            let class = semester.open(folder)?;
            let problem = class.record.as_ref().and_then(|record| record.arguments.0.first()?.path(folder));
            course = course.or_else(|| course_file(folder)).or_else(|| course_file(&problem?));
            semester.add(&class, &mut students);
        }
        semester.tell_namesakes_apart();
        if let Some(path) = course.or_else(|| course_file(Path::new("."))) {
            semester.weigh(&path, CourseFile::read(&path)?.category)?;
        }
        semester.max_total = match semester.categories.is_empty() {
            true => semester.assignments.iter().map(|column| column.max_score).sum(),
            false => Points::round(semester.categories.iter().map(|category| category.weight).sum()),
        };
        semester.students = students.into_values().map(|student| semester.with_total(student)).collect();
        semester.students.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(semester)
    }

    /// The teacher's tables may be newer than the stored results, and then they count.
    fn open(&mut self, folder: &Path) -> Result<GradedClass> {
        if self.assignments.iter().any(|column| column.folder.canonicalize().ok() == folder.canonicalize().ok()) {
            return Err(Error::invalid(folder, "this folder is named twice; name it once"));
        }
        let mut class = GradedClass::open(folder)?;
        let (stored, advice) = (class.scores(), format!("run `dauber regrade {}`", folder.display()));
        if class.record.is_some() {
            class.apply(&class.read_tables()?)?;
        }
        if class.needs_regrade {
            return Err(Error::invalid(
                folder,
                format!("its adjustments have changed since its last run; {advice} first"),
            ));
        }
        if class.scores() != stored {
            self.notices.push(format!(
                "Marks were entered in {} after its last run. They count here; {advice} to update it too.",
                folder.display()
            ));
        }
        Ok(class)
    }

    fn add(&mut self, class: &GradedClass, students: &mut BTreeMap<String, Totals>) {
        let (index, results) = (self.assignments.len(), &class.results.submissions);
        let max_score = results.iter().map(|result| result.max_score).max().unwrap_or_default();
        if let Some(twin) = self.assignments.iter().find(|column| column.name == class.results.problem) {
            self.notices.push(format!(
                "{} and {} both hold `{}`, and both count. If one is a copy, leave it out.",
                twin.folder.display(),
                class.folder.display(),
                twin.name
            ));
        }
        self.assignments.push(Column { name: class.results.problem.clone(), max_score, folder: class.folder.clone() });
        // `7` and `07` are one student, unless a class has both.
        let spellings = student_id::Index::of(results.iter().map(|result| result.id.as_str()));
        for result in results {
            let is_team = !result.hand_in.members.is_empty();
            for id in if is_team { &result.hand_in.members[..] } else { std::slice::from_ref(&result.id) } {
                let key = if spellings.has_several_spellings(id) { format!(" {id}") } else { student_id::loose(id) };
                let student = students.entry(key).or_default();
                if id.len() > student.id.len() {
                    student.id.clone_from(id);
                }
                student.name = student.name.take().or(result.hand_in.name.clone().filter(|_| !is_team));
                // Two results for one student leave it open which counts.
                student.scores.entry(index).and_modify(|score| *score = None).or_insert(result.score);
            }
        }
    }

    /// One problem may be set twice, and then only the folders' names differ.
    fn tell_namesakes_apart(&mut self) {
        let by_name = |column: &Column| files::name_of(&column.folder.canonicalize().unwrap_or_default());
        let by_path = |column: &Column| column.folder.to_string_lossy().into_owned();
        for rename in [&by_name as &dyn Fn(&Column) -> String, &by_path] {
            let names: Vec<_> = self.assignments.iter().map(|column| column.name.clone()).collect();
            let repeated =
                self.assignments.iter_mut().filter(|it| names.iter().filter(|name| **name == it.name).count() > 1);
            repeated.for_each(|column| column.name = rename(column));
        }
    }

    fn weigh(&mut self, course: &Path, categories: Vec<Category>) -> Result<()> {
        let refuse = |message: String| Err(Error::invalid(course, message));
        let holds = |category: &Category, column: &Column| {
            let folder = files::name_of(&column.folder.canonicalize().unwrap_or_default());
            category.assignments.matches(&column.name) || category.assignments.matches(&folder)
        };
        for column in self.assignments.iter().filter(|_| !categories.is_empty()) {
            let homes: Vec<_> = categories.iter().filter(|it| holds(it, column)).map(|it| &it.name).collect();
            match homes.len() {
                0 => return refuse(format!("no [[category]] lists `{}`; add it to `assignments` in one", column.name)),
                1 if column.max_score == Points::ZERO => {
                    return refuse(format!("`{}` is worth 0, so it cannot be weighed; leave it out", column.name));
                }
                1 => {}
                _ => {
                    return refuse(format!(
                        "`{}` is in the categories {}; keep it in one",
                        column.name,
                        listed(&homes)
                    ));
                }
            }
        }
        for category in categories {
            let members: Vec<_> =
                (0..self.assignments.len()).filter(|&it| holds(&category, &self.assignments[it])).collect();
            let names: Vec<_> = members.iter().map(|&member| self.assignments[member].name.as_str()).collect();
            let Category { name, weight, drop_lowest, assignments } = category;
            if members.is_empty() {
                self.notices.push(format!(
                    "No folder was given for the category `{name}`, so its weight of {} is left out.",
                    weight.0
                ));
                continue;
            }
            let folders: Vec<_> =
                members.iter().map(|&member| files::name_of(&self.assignments[member].folder)).collect();
            let absent =
                assignments.unmatched(&names.into_iter().chain(folders.iter().map(String::as_str)).collect::<Vec<_>>());
            self.notices.extend(
                (!absent.is_empty()).then(|| format!("No folder was given for {} in `{name}`.", listed(&absent))),
            );
            if drop_lowest >= members.len() {
                self.notices
                    .push(format!("`{name}` has too few assignments to drop {drop_lowest}, so the best one is kept."));
            }
            let drop_lowest = drop_lowest.min(members.len() - 1);
            self.categories.push(WeightedGroup { name, weight: weight.0, drop_lowest, members });
        }
        Ok(())
    }

    fn with_total(&self, mut student: Totals) -> Totals {
        for (index, column) in self.assignments.iter().enumerate() {
            student.attention.extend(match student.scores.get(&index) {
                Some(Some(_)) => None,
                Some(None) => Some(format!("No score in {}.", column.name)),
                None => Some(format!("Not listed in {}.", column.name)),
            });
        }
        let score = |index: usize| student.scores.get(&index).copied().flatten();
        let mut shares = Vec::new();
        for category in &self.categories {
            let share =
                |&member: &usize| Some((score(member)?.value() / self.assignments[member].max_score.value(), member));
            shares.push(category.members.iter().map(share).collect::<Option<Vec<_>>>().map(|mut shares| {
                shares.sort_by(|a, b| a.0.total_cmp(&b.0));
                let (dropped, kept) = shares.split_at(category.drop_lowest);
                student.dropped.extend(dropped.iter().map(|(_, member)| member));
                category.weight * kept.iter().map(|(share, _)| share).sum::<f64>() / kept.len() as f64
            }));
        }
        student.total = match shares.is_empty() {
            true => (0..self.assignments.len()).map(score).sum(),
            false => shares.iter().copied().sum::<Option<f64>>().map(Points::round),
        };
        student.categories = shares.into_iter().map(|share| share.map(Points::round)).collect();
        student
    }
}
