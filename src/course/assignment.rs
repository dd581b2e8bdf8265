//! What a class hands in: one problem or several, and the course's rules for them.

use std::path::PathBuf;

use super::late_policy::LatePolicy;
use super::rules::{Layer, SharedRules, allowed_languages};
use super::wanted_files::WantedFiles;
use crate::compile::Languages;
use crate::error::{FileContext, Result};
use crate::files;
use crate::messages::{Argument, Message, message};
use crate::model::{ManualMark, Points};
use crate::problem::{AssignmentFile, Problem};
use crate::submission::file_name;
use crate::table::{IdPattern, plain};

pub struct Assignment {
    pub name: String,
    pub title: String,
    pub folder: PathBuf,
    pub parts: Vec<Part>,
    /// It is a problem on its own, which gets the whole hand-in.
    pub is_lone_problem: bool,
    /// With no scores.
    pub manual: Vec<ManualMark>,
    pub late: LatePolicy,
    /// The same, as a [late] table.
    pub written_late: toml::Table,
    pub roster: Option<PathBuf>,
    /// Every language that some problem knows.
    pub languages: Languages,
    id_pattern: Option<IdPattern>,
    notice_on_rules: Option<String>,
}

pub struct Part {
    pub problem: Problem,
    pub wanted: WantedFiles,
    /// What full marks on the problem are worth here.
    pub points: Points,
    /// Empty allows all.
    pub allowed_languages: Vec<String>,
    /// `--case` named none of its cases.
    pub is_skipped: bool,
}

impl Assignment {
    /// `problems` are those of the file, in its order. With no file there is one.
    pub fn new(file: Option<&AssignmentFile>, problems: Vec<Problem>) -> Result<Self> {
        let above = problems[0].inherited.iter().map(|path| Layer::read(path)).collect::<Result<Vec<_>>>()?;
        let own = problems.iter().map(|problem| Layer::read(&problem.manifest_path)).collect::<Result<Vec<_>>>()?;
        let SharedRules { late, written_late, id_pattern, roster, notice } = SharedRules::of(&above, &own)?;
        let mut manual = above.last().filter(|_| file.is_some()).map_or(Ok(Vec::new()), Layer::manual)?;
        let (mut parts, mut languages) = (Vec::new(), problems[0].languages.clone());
        for (index, (problem, layer)) in problems.into_iter().zip(&own).enumerate() {
            for item in layer.manual()? {
                let is_taken = manual.iter().any(|other| plain(&other.name) == plain(&item.name));
                let name = if is_taken { format!("{} {}", problem.name, item.name) } else { item.name };
                manual.push(ManualMark { name, ..item });
            }
            languages.add_unknown(&problem.languages);
            let allowed_languages = allowed_languages(&problem, &above, layer)?;
            parts.push(Part::new(problem, file.map(|file| (file, index)), allowed_languages)?);
        }
        let folder = file.map_or(&parts[0].problem.folder, |file| &file.folder).clone();
        let name = files::name_of(&folder.canonicalize().while_trying("open", &folder)?);
        let title = file.map_or(Some(&parts[0].problem.title), |file| file.title.as_ref()).unwrap_or(&name).clone();
        let is_lone_problem = file.is_none();
        Ok(Self {
            name,
            title,
            folder,
            parts,
            is_lone_problem,
            manual,
            late,
            written_late,
            notice_on_rules: notice,
            roster,
            languages,
            id_pattern,
        })
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.parts.iter().map(|part| &part.problem)
    }

    pub fn refuse_if_unfit(&self) -> Result<()> {
        self.problems().try_for_each(Problem::refuse_if_unfit)
    }

    pub fn id_pattern(&self) -> Option<&IdPattern> {
        self.id_pattern.as_ref()
    }

    /// Without the manual points.
    pub fn automatic_points(&self) -> Points {
        self.parts.iter().map(|part| part.points).sum()
    }

    /// For a student whose score so far leaves the manual points out.
    pub fn note_on_manual_points(&self) -> Option<Message> {
        let points: Points = self.manual.iter().map(|item| item.max_score).sum();
        let names: Vec<_> = self.manual.iter().map(|item| &item.name).collect();
        (!names.is_empty())
            .then(|| message!("marked-by-hand", points = points.value(), names = Argument::names(&names)))
    }

    /// `add/one` for the case `one` of the problem `add`, where there may be other problems.
    pub fn full_name(&self, problem: &Problem, name: &str) -> String {
        if self.is_lone_problem { name.to_owned() } else { format!("{}/{name}", problem.name) }
    }

    /// A sentence about one problem, which says which.
    pub fn about(&self, problem: &Problem, sentence: String) -> String {
        if self.is_lone_problem { sentence } else { format!("{}: {sentence}", problem.name) }
    }

    /// Questions each rule that is allowed, but more likely a slip.
    pub fn notices(&self) -> Vec<String> {
        let percent = self.late.percent_per_day.0;
        let of_percent = (percent > 0.0 && percent < 1.0).then(|| {
            let meant = (percent * 1e4).round() / 100.0;
            format!("`percent_per_day = {percent}` takes only {percent}% a day. For {meant}% a day, write {meant}.")
        });
        of_percent.into_iter().chain(self.notice_on_rules.clone()).collect()
    }
}

impl Part {
    fn new(
        mut problem: Problem,
        row: Option<(&AssignmentFile, usize)>,
        allowed_languages: Vec<String>,
    ) -> Result<Self> {
        let (mut points, mut wanted) = (problem.max_score(), WantedFiles::default());
        if let Some((file, index)) = row {
            let (row, refuse) =
                (file.problems[index].get_ref(), |message| file.file.error_at(file.problems[index].span(), message));
            let names = if row.files.is_empty() { &problem.build.taken } else { &row.files };
            wanted = WantedFiles::new(names, &problem.name).map_err(refuse)?;
            if problem.build.taken.is_empty() {
                problem.build.taken = wanted.plain_names().map(|name| file_name(name).to_owned()).collect();
            }
            let is_provided = |name: &&String| problem.build.provided_files().any(|it| file_name(&it.name) == *name);
            if let Some(name) = problem.build.taken.iter().find(is_provided) {
                return Err(refuse(format!(
                    "`files` lists `{name}`, which the problem provides itself; remove it here"
                )));
            }
            if points == Points::ZERO && row.points.is_some_and(|points| points.0 > 0.0) && !problem.cases.is_empty() {
                return Err(refuse(format!("the cases of `{}` are worth 0, so they cannot be scaled", problem.name)));
            }
            points = row.points.map_or(points, |points| Points::round(points.0));
        }
        Ok(Self { problem, wanted, points, allowed_languages, is_skipped: false })
    }

    /// A sentence, when the course does not allow this language.
    pub fn objection_to(&self, language: &str) -> Option<Message> {
        let allowed = &self.allowed_languages;
        (!allowed.is_empty() && allowed.iter().all(|allowed| allowed != language))
            .then(|| message!("language-not-allowed", language = language, allowed = allowed.join(", ")))
    }
}
