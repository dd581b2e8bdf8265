//! Tells the teacher's driver, which starts the program, from a library that happens to have a `main`.

use std::path::Path;

use super::dependencies::{Dependencies, Unit};
use super::start::{Start, can_start, is_named_main};
use super::{Languages, Sources};
use crate::files::NamedFile;
use crate::source::Syntax;

/// Names that a library may use without needing anything from a student.
const PYTHON_MODULES: &str = "__future__ abc argparse array bisect collections copy csv dataclasses datetime decimal doctest \
    enum fractions functools heapq io itertools json logging math matplotlib numpy operator os pandas pathlib pickle queue random \
    re statistics string struct sys textwrap time tkinter turtle typing unittest";
const JAVA_CLASSES: &str = "ArrayList Arrays Boolean BufferedReader Character Collections Comparable Comparator Double Error File \
    Float HashMap HashSet InputStreamReader Integer Iterable Iterator LinkedList List Locale Long Map Math Object Override \
    PrintWriter Random Scanner Set String StringBuilder SuppressWarnings System Thread";

pub fn is_named(file: &NamedFile, name: &str) -> bool {
    Path::new(&file.name).ends_with(name) || Path::new(name).ends_with(&file.name)
}

/// The languages in which these files start the program, whatever a student hands in.
pub fn languages_of_drivers(provided: &[NamedFile], main: Option<&str>, languages: &Languages) -> Vec<String> {
    let dependencies = Dependencies::among(provided, languages);
    let starts = |unit: &&Unit| main.map_or_else(|| is_driver(unit, &dependencies), |main| is_named(unit.file, main));
    let mut names: Vec<_> = dependencies.units.iter().filter(starts).map(|unit| unit.language.name.clone()).collect();
    names.sort();
    names.dedup();
    names
}

/// `sources` hold the provided files too, and their `main` is still the student's.
pub fn find_driver(sources: &Sources, provided: &[NamedFile], main: Option<&str>) -> Option<Start> {
    let (all, alone) = (
        Dependencies::in_language(&sources.files, &sources.language),
        Dependencies::in_language(provided, &sources.language),
    );
    let is_provided = |name: &str| provided.iter().any(|file| file.name == name);
    let student_starts = all.units.iter().any(|unit| !is_provided(&unit.file.name) && can_start(unit));
    let mut starts: Vec<_> = alone.units.iter().collect();
    starts.retain(|unit| {
        let name = unit.file.name.as_str();
        let calls_student = all.needed_by(name).iter().any(|needed| !is_provided(needed));
        // In Java, any unknown class passes for the student's, so the student's use of the file counts for more.
        let is_library = unit.language.syntax == Some(Syntax::Java)
            && !is_named_main(unit.file)
            && student_starts
            && all.needed_by(&sources.main).contains(name);
        let by_itself =
            may_start(unit) && (calls_student || !student_starts || (is_driver(unit, &alone) && !is_library));
        main.map_or(by_itself, |main| is_named(unit.file, main))
    });
    let needs: Vec<_> = starts.iter().map(|unit| all.needed_by(&unit.file.name)).collect();
    let users = |name: &str| needs.iter().filter(|needed| needed.contains(name)).count();
    let best = starts
        .into_iter()
        .min_by_key(|unit| (!is_named_main(unit.file), users(&unit.file.name), !is_driver(unit, &alone)))?;
    Some(Start { file: best.file.name.clone(), class: best.outline.entries.first().and_then(|it| it.class.clone()) })
}

fn may_start(unit: &Unit) -> bool {
    unit.language.is_source(&unit.file.name)
        && (can_start(unit) || (unit.language.runs_its_source() && is_named_main(unit.file)))
}

fn is_driver(unit: &Unit, provided: &Dependencies) -> bool {
    let needed = provided.needed_by(&unit.file.name);
    let mut used = provided.units.iter().filter(|it| needed.contains(it.file.name.as_str()));
    may_start(unit) && (is_named_main(unit.file) || used.any(|it| lacks_something(it, provided)))
}

/// Whether it uses something that no provided file has, and that the language does not have either.
fn lacks_something(unit: &Unit, provided: &Dependencies) -> bool {
    let (outline, units) = (&unit.outline, &provided.units);
    let is_defined = |name: &String| units.iter().any(|it| it.outline.defines.contains(name));
    let has_file = |name: &str| {
        units.iter().any(|it| {
            Path::new(&it.file.name).ends_with(name)
                || it.file.stem() == name
                || it.file.name.starts_with(&format!("{name}/"))
        })
    };
    let is_among = |list: &str, name: &str| list.split_whitespace().any(|known| known == name);
    match unit.language.syntax {
        Some(Syntax::Python) => {
            let mut modules =
                outline.imports.iter().filter(|it| !it.is_local).filter_map(|it| it.name.split('.').next());
            modules.any(|module| !has_file(module) && !is_among(PYTHON_MODULES, module))
        }
        Some(Syntax::Java) => {
            let is_class = |name: &&String| {
                name.starts_with(char::is_uppercase)
                    && name.contains(char::is_lowercase)
                    && !name.ends_with("Exception")
            };
            let is_imported =
                |name: &str| outline.imports.iter().any(|it| it.name.starts_with("java") && it.name.ends_with(name));
            outline
                .uses
                .iter()
                .filter(is_class)
                .any(|name| !is_defined(name) && !is_imported(name) && !is_among(JAVA_CLASSES, name))
        }
        _ => {
            let mut declared = units.iter().flat_map(|it| &it.outline.declares);
            let is_called = |name: &String| unit.language.is_source(&unit.file.name) && outline.uses.contains(name);
            outline.imports.iter().any(|it| it.is_local && !has_file(&it.name))
                || declared.any(|name| is_called(name) && !is_defined(name))
        }
    }
}
