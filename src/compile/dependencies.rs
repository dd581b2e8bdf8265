//! Which source file uses which.

use std::collections::BTreeSet;
use std::path::Path;

use super::project::Project;
use super::{Language, Languages, Sources};
use crate::files::NamedFile;
use crate::source::{Outline, Syntax};

pub struct Unit<'a> {
    pub file: &'a NamedFile,
    pub language: &'a Language,
    pub outline: Outline,
    /// The student's own build file names it.
    pub is_in_project: bool,
}

pub struct Dependencies<'a> {
    /// Sources and headers.
    pub units: Vec<Unit<'a>>,
}

impl<'a> Dependencies<'a> {
    pub fn among(files: &'a [NamedFile], languages: &'a Languages) -> Self {
        let of_header = |name: &str| {
            languages.iter().filter(|it| it.is_header(name)).max_by_key(|it| it.syntax == Some(Syntax::Cpp))
        };
        Self::of(
            files,
            files.iter().filter_map(|file| Some((file, languages.of_file(&file.name).or(of_header(&file.name))?))),
        )
    }

    pub fn in_language(files: &'a [NamedFile], language: &'a Language) -> Self {
        Self::of(files, files.iter().filter(|file| language.is_code(&file.name)).map(|file| (file, language)))
    }

    fn of(all: &[NamedFile], files: impl Iterator<Item = (&'a NamedFile, &'a Language)>) -> Self {
        let project = Project::among(all);
        let unit = |(file, language): (&'a NamedFile, &'a Language)| Unit {
            file,
            language,
            outline: language.outline(&file.bytes),
            is_in_project: project.builds(file),
        };
        Self { units: files.map(unit).collect() }
    }

    /// The files that a program which starts in this one needs, itself among them.
    pub fn needed_by(&self, name: &str) -> BTreeSet<&'a str> {
        let mut needed: Vec<&Unit<'a>> = self.units.iter().filter(|unit| unit.file.name == name).collect();
        let mut next = 0;
        while let Some(&unit) = needed.get(next) {
            let is_new = |other: &&Unit| needed.iter().all(|known| known.file.name != other.file.name);
            // Of two files that define a name, prefer the project's, then a neighbour, then an included header's namesake.
            let mut others: Vec<_> = self.units.iter().filter(is_new).collect();
            let included: BTreeSet<_> =
                needed.iter().flat_map(|it| &it.outline.imports).map(|it| Path::new(&it.name).file_stem()).collect();
            others.sort_by_key(|other| {
                let is_far = Path::new(&other.file.name).parent() != Path::new(&unit.file.name).parent();
                (
                    !other.is_in_project,
                    is_far,
                    !included.contains(&Some(other.file.stem().as_ref())),
                    other.file.name.len(),
                )
            });
            for other in others {
                // Two attempts at one program often share a name that is global in one and local in the other.
                let both_start = !unit.outline.entries.is_empty() && !other.outline.entries.is_empty();
                let is_wanted = |name: &String| {
                    unit.outline.uses.contains(name)
                        && !(both_start && unit.outline.locals.contains(name))
                        && needed.iter().all(|known| !known.outline.defines.contains(name))
                };
                let is_linked = unit.language.is_c_family() == other.language.is_c_family()
                    && other.language.is_source(&other.file.name)
                    && other.outline.defines.iter().any(is_wanted);
                if is_linked || unit.imports(other) {
                    needed.push(other);
                }
            }
            next += 1;
        }
        needed.into_iter().map(|unit| unit.file.name.as_str()).collect()
    }

    /// What the program needs. The teacher's code may load any of its own files by name, so all of those count.
    pub fn needed_in(sources: &'a Sources) -> BTreeSet<&'a str> {
        let dependencies = Self::in_language(&sources.files, &sources.language);
        let roots = sources.provided().map(|file| &file.name).chain([&sources.main]);
        roots.flat_map(|name| dependencies.needed_by(name)).collect()
    }

    /// The sources that another file includes whole, as beginners do.
    pub fn included_sources(&self) -> BTreeSet<String> {
        let sources = self.units.iter().filter(|it| it.language.is_c_family() && it.language.is_source(&it.file.name));
        let included = sources.filter(|source| self.units.iter().any(|unit| unit.imports(source)));
        included.map(|unit| unit.file.name.clone()).collect()
    }
}

impl Unit<'_> {
    /// Whether it names the other file in an include or an import.
    pub fn imports(&self, other: &Self) -> bool {
        let (stem, path) = (other.file.stem(), Path::new(&other.file.name));
        let folder = path.parent().and_then(Path::file_name).and_then(|name| name.to_str());
        let module = if matches!(stem, "__init__" | "mod") { folder.unwrap_or(stem) } else { stem };
        let mut imports = self.outline.imports.iter();
        self.file.name != other.file.name
            && match self.language.syntax {
                Some(Syntax::C | Syntax::Cpp) => imports.any(|import| {
                    let name = import.name.rsplit(['/', '\\']).next().unwrap_or_default();
                    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
                }),
                Some(Syntax::Python | Syntax::Rust) => imports
                    .flat_map(|import| import.name.split('.').chain(import.members.iter().map(String::as_str)))
                    .any(|name| name == module),
                Some(Syntax::Java) => false,
                // With no grammar, the words on a line that imports something are all there is to go by.
                None => String::from_utf8_lossy(&self.file.bytes).lines().any(|line| {
                    let words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
                    words.clone().any(|word| ["import", "require"].contains(&word))
                        && words.into_iter().any(|it| it == module)
                }),
            }
    }
}
