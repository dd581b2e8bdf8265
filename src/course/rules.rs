//! Works out the course's rules for one hand-in. Key by key, a problem beats its assignment, which beats its course.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::course_file::{CourseFile, Rules};
use super::late_policy::LatePolicy;
use crate::error::{Error, Result};
use crate::files;
use crate::model::{ManualMark, Points};
use crate::problem::{COURSE, ManifestFile, Problem};
use crate::table::{IdPattern, plain};

/// Columns of manual.csv that no item can be named after.
const RESERVED: [&str; 4] = ["", "id", "name", "comment"];

/// One settings file, checked.
pub struct Layer {
    file: ManifestFile,
    rules: Rules,
    written: Table,
}

impl Layer {
    pub fn read(path: &Path) -> Result<Self> {
        if files::name_of(path).to_lowercase().starts_with(COURSE) {
            CourseFile::read(path)?;
        }
        let file = ManifestFile::read(path)?;
        Ok(Self { rules: file.parse()?, written: file.parse()?, file })
    }

    fn table(&self, name: &str) -> impl Iterator<Item = (&String, &Value)> {
        self.written.get(name).and_then(Value::as_table).into_iter().flatten()
    }

    fn roster(&self) -> Option<PathBuf> {
        let written = self.rules.submissions.roster.as_ref()?.to_string_lossy().replace('\\', "/");
        Some(files::join_tidily(&self.file.path.with_file_name(""), Path::new(&written)))
    }

    pub fn manual(&self) -> Result<Vec<ManualMark>> {
        let mut items: Vec<ManualMark> = Vec::new();
        for row in &self.rules.manual {
            let name = row.get_ref().name.trim();
            if RESERVED.contains(&plain(name).as_str()) || items.iter().any(|item| plain(&item.name) == plain(name)) {
                let message = format!("manual.csv cannot have another column named `{name}`; choose another name");
                return Err(self.file.error_at(row.span(), message));
            }
            items.push(ManualMark { name: name.into(), score: None, max_score: Points::round(row.get_ref().points.0) });
        }
        Ok(items)
    }
}

/// The rules that hold for a hand-in as a whole.
pub struct SharedRules {
    pub late: LatePolicy,
    pub written_late: Table,
    pub id_pattern: Option<IdPattern>,
    pub roster: Option<PathBuf>,
    /// That one problem's late rule has replaced the one above it, for the other problems too.
    pub notice: Option<String>,
}

impl SharedRules {
    /// `above` starts with the course. `own` has a layer for each problem.
    pub fn of(above: &[Layer], own: &[Layer]) -> Result<Self> {
        refuse_disagreement(own)?;
        let layers = || above.iter().chain(own);
        let late: Table = layers().flat_map(|it| it.table("late")).map(|(key, it)| (key.clone(), it.clone())).collect();
        let roster = layers().rev().find_map(|layer| Some((layer, layer.roster()?)));
        let is_overruled = |key: &String| {
            above
                .iter()
                .rev()
                .flat_map(|it| it.table("late"))
                .find(|(it, _)| *it == key)
                .is_some_and(|(_, it)| *it != late[key])
        };
        let overruling = own
            .iter()
            .filter(|_| own.len() > 1)
            .find_map(|layer| Some((layer, layer.table("late").find(|(key, _)| is_overruled(key))?)));
        Ok(Self {
            notice: overruling.map(|(layer, (key, value))| {
                let path = layer.file.path.display();
                format!("`{key} = {value}` in {path} applies to the whole hand-in, in place of the course's or the assignment's.")
            }),
            written_late: late.clone(),
            late: late.try_into().map_err(|error| Error::Usage(format!("[late] cannot be read: {error}")))?,
            id_pattern: layers().rev().find_map(|layer| layer.rules.submissions.id_pattern.clone()),
            roster: roster.map(|(_, path)| path),
        })
    }
}

fn refuse_disagreement(own: &[Layer]) -> Result<()> {
    let shared = |layer: &'_ Layer| {
        let pattern = layer.table("submissions").filter(|(key, _)| *key == "id_pattern");
        let mut keys: Table = layer.table("late").chain(pattern).map(|(key, it)| (key.clone(), it.clone())).collect();
        let roster = layer.roster().map(|path| path.canonicalize().unwrap_or(path).to_string_lossy().into_owned());
        keys.extend(roster.map(|path| ("roster".into(), path.into())));
        keys
    };
    let number = |value: &Value| value.as_float().or(value.as_integer().map(|number| number as f64));
    let differ = |a: &Value, b: &Value| a != b && (number(a).is_none() || number(a) != number(b));
    for (index, layer) in own.iter().enumerate() {
        for earlier in &own[..index] {
            let theirs = shared(earlier);
            if let Some((key, _)) =
                shared(layer).iter().find(|(key, it)| theirs.get(*key).is_some_and(|b| differ(it, b)))
            {
                let message = format!(
                    "`{key}` differs from the one in {}, and one hand-in can have only one; set it in assignment.toml instead",
                    earlier.file.path.display()
                );
                return Err(Error::invalid(&layer.file.path, message));
            }
        }
    }
    Ok(())
}

/// The languages that one problem allows. Empty allows all.
pub fn allowed_languages(problem: &Problem, above: &[Layer], own: &Layer) -> Result<Vec<String>> {
    let mut layers = above.iter().chain([own]).rev();
    let stated = layers.find_map(|layer| Some((&layer.file, layer.rules.submissions.languages.as_ref()?)));
    let Some((file, names)) = stated.filter(|(_, names)| !names.is_empty()) else {
        return Ok(problem.imported.as_ref().map(|imported| imported.allowed_languages.clone()).unwrap_or_default());
    };
    let look_up = |name: &toml::Spanned<String>| {
        problem.languages.named(name.get_ref()).map(|language| language.name.clone()).ok_or_else(|| {
            let known = problem.languages.names().collect::<Vec<_>>().join(", ");
            file.error_at(name.span(), format!("unknown language `{}`; name one of {known}", name.get_ref()))
        })
    };
    names.iter().map(look_up).collect()
}
