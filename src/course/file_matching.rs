//! Decides which files of a hand-in belong to which problem of an assignment. Only names decide.

use std::collections::BTreeSet;

use super::assignment::{Assignment, Part};
use super::wanted_files::Pattern;
use crate::compile::Dependencies;
use crate::files::NamedFile;
use crate::submission::{Kind, Unpacked, built_name, extension, file_name, stem, without_repeat_suffix};
use crate::table::{plain, student_id};

/// The teacher's word that a file is the program to grade.
pub struct ChosenFile<'a> {
    pub problem: Option<&'a str>,
    pub file: &'a str,
}

const NOT_WORK: [&str; 7] = ["readme", "report", "makefile", "cmakelists", "license", "input", "output"];
const DATA_EXTENSIONS: [&str; 9] = ["in", "out", "ans", "csv", "json", "xml", "iml", "toml", "md"];

/// Indexes into the files of the hand-in.
type Files = BTreeSet<usize>;

pub struct Matching<'a> {
    assignment: &'a Assignment,
    unpacked: &'a Unpacked,
    /// For each part, the files that bear its names.
    claims: Vec<Files>,
    /// For each part, the file that the teacher chose.
    chosen: Vec<Option<usize>>,
    /// The teacher's choices that name no file of this hand-in, or no problem.
    pub unusable_choices: Vec<&'a str>,
}

impl<'a> Matching<'a> {
    pub fn new(assignment: &'a Assignment, unpacked: &'a Unpacked, choices: &[ChosenFile<'a>]) -> Self {
        let chosen = vec![None; assignment.parts.len()];
        let mut matching = Self { assignment, unpacked, claims: Vec::new(), chosen, unusable_choices: Vec::new() };
        matching.claim_by_name();
        for choice in choices {
            if matching.obey(choice).is_none() {
                matching.unusable_choices.push(choice.file);
            }
        }
        matching
    }

    fn name(&self, file: usize) -> &'a str {
        &self.unpacked.files[file].name
    }

    fn is_code(&self, file: usize) -> bool {
        self.assignment.languages.is_code(&built_name(self.name(file), &self.assignment.languages))
    }

    /// The name without what the student's editor, the course site or the course's naming rule added to it.
    fn bare_name(&self, file: usize) -> String {
        let name = &built_name(self.name(file), &self.assignment.languages);
        let (folder, own) = name.split_at(name.len() - file_name(name).len());
        let ids = student_id::in_names(self.assignment.id_pattern(), [own]);
        let own = ids.iter().fold(without_repeat_suffix(stem(own)).to_owned(), |own, id| own.replace(id, ""));
        format!("{folder}{}.{}", own.trim_matches(['_', '-', ' ', '.']), extension(name))
    }

    fn fitting(&self, pattern: &Pattern) -> Files {
        let must_be_code = !pattern.is_folder() && pattern.written.ends_with('*');
        let files = (0..self.unpacked.files.len()).filter(|&file| !must_be_code || self.is_code(file));
        let exact: Files = files.clone().filter(|&file| pattern.fits(self.name(file))).collect();
        if exact.is_empty() { files.filter(|&file| pattern.fits(&self.bare_name(file))).collect() } else { exact }
    }

    fn claim_by_name(&mut self) {
        let parts = &self.assignment.parts;
        let fitting = |part: &Part, folders: bool| -> Files {
            let patterns = part.wanted.patterns.iter().filter(|pattern| pattern.is_folder() == folders);
            patterns.flat_map(|pattern| self.fitting(pattern)).collect()
        };
        let by_name: Vec<_> = parts.iter().map(|part| fitting(part, false)).collect();
        // A student may wrap the whole hand-in in a folder that is named after one problem.
        let named: Files = by_name.iter().flatten().copied().collect();
        let claims: Vec<Files> =
            parts.iter().zip(&by_name).map(|(part, own)| own | &(&fitting(part, true) - &named)).collect();

        let is_alone = |part: usize, file: &usize| (0..parts.len()).all(|it| it == part || !claims[it].contains(file));
        let is_in_folder_of = |part: usize, file: usize| {
            self.name(file).split('/').rev().skip(1).any(|folder| plain(folder) == plain(&parts[part].problem.name))
        };
        let settle = |part: usize| {
            // Two problems may share a file, such as a header, if each also has one of its own.
            let has_own = claims[part].iter().any(|file| is_alone(part, file) && self.is_code(*file));
            let keeps = |file: &usize| {
                let homes: Vec<_> =
                    (0..parts.len()).filter(|&it| claims[it].contains(file) && is_in_folder_of(it, *file)).collect();
                is_alone(part, file) || homes == [part] || (homes.is_empty() && has_own)
            };
            let kept: Files = claims[part].iter().copied().filter(keeps).collect();
            if kept.iter().any(|&file| self.is_code(file)) { kept } else { Files::new() }
        };
        self.claims = (0..parts.len()).map(settle).collect();
    }

    fn obey(&mut self, choice: &ChosenFile) -> Option<()> {
        let ends_so = |file: &usize| format!("/{}", self.name(*file)).ends_with(&format!("/{}", choice.file));
        let file = (0..self.unpacked.files.len()).filter(ends_so).min_by_key(|&file| self.name(file).len())?;
        let part = match choice.problem {
            Some(name) => self.assignment.problems().position(|problem| plain(&problem.name) == plain(name))?,
            None => self.claims.iter().position(|claim| claim.contains(&file))?,
        };
        let is_rival = |other: &usize| {
            let is_alike = file_name(self.name(*other)).eq_ignore_ascii_case(file_name(self.name(file)));
            is_alike || !self.claims[part].contains(&file) && extension(self.name(*other)) == extension(self.name(file))
        };
        let kept: Files = self.claims[part].iter().copied().filter(|other| !is_rival(other)).chain([file]).collect();
        (self.claims[part], self.chosen[part]) = (kept, Some(file));
        Some(())
    }

    /// The files that belong to a part, or `None` when it has none.
    pub fn files_of(&self, part: usize) -> Option<Files> {
        Some(self.with_what_they_use(&self.claims[part])).filter(|files| !files.is_empty())
    }

    pub fn chosen_for(&self, part: usize) -> Option<String> {
        self.chosen[part].map(|file| self.name_to_start(file))
    }

    /// The name by which an intake is told to start in a file.
    pub fn name_to_start(&self, file: usize) -> String {
        built_name(file_name(self.name(file)), &self.assignment.languages)
    }

    /// Adds the headers, modules and other sources that these files need.
    pub fn with_what_they_use(&self, own: &Files) -> Files {
        let needed = self.with_what_they_name(own);
        if needed == *own { needed } else { self.with_what_they_use(&needed) }
    }

    fn with_what_they_name(&self, own: &Files) -> Files {
        let files = &self.unpacked.files;
        let is_mentioned = |other: &NamedFile| {
            let word = other.stem().as_bytes();
            !word.is_empty() && own.iter().any(|&file| files[file].bytes.windows(word.len()).any(|it| it == word))
        };
        let is_namesake = |other: usize| own.iter().any(|&it| file_name(self.name(it)) == file_name(self.name(other)));
        // Another problem's file is used only where the code names it. Else a function of the same name could pull it in.
        let may_use = |&other: &usize| {
            let is_claimed = self.claims.iter().any(|claim| claim.contains(&other));
            // Java names classes, and one file may hold several.
            let is_named = || is_mentioned(&files[other]) || extension(self.name(other)) == "java";
            self.is_code(other) && !is_namesake(other) && (!is_claimed || is_named())
        };
        let others: Vec<_> = (0..files.len()).filter(|file| !own.contains(file)).filter(may_use).collect();
        if others.is_empty() || own.is_empty() {
            return own.clone();
        }
        let pool: Vec<_> = own.iter().chain(&others).map(|&file| files[file].clone()).collect();
        let dependencies = Dependencies::among(&pool, &self.assignment.languages);
        let needed: BTreeSet<_> = own.iter().flat_map(|&file| dependencies.needed_by(self.name(file))).collect();
        own.iter().copied().chain(others.into_iter().filter(|&file| needed.contains(self.name(file)))).collect()
    }

    /// A hand-in of only these files. Data that no problem claims comes too, since a program may read it.
    pub fn share(&self, part: &Part, files: &Files) -> Unpacked {
        let is_data = |file: &usize| {
            part.problem.build.taken.is_empty()
                && !self.is_code(*file)
                && self.claims.iter().all(|it| !it.contains(file))
        };
        let kept = (0..self.unpacked.files.len()).filter(|file| files.contains(file) || is_data(file));
        Unpacked {
            files: kept.map(|file| self.unpacked.files[file].clone()).collect(),
            archive_folders: self.unpacked.archive_folders.clone(),
            ..Unpacked::default()
        }
    }

    /// The sources that bear a part's names.
    pub fn sources_of(&self, part: usize) -> impl Iterator<Item = usize> {
        let languages = &self.assignment.languages;
        self.claims[part].iter().copied().filter(|&file| Kind::by_name(self.name(file), languages) == Kind::Source)
    }

    /// Whether a file's name is one that only another part claims.
    pub fn is_borrowed(&self, part: usize, name: &str) -> bool {
        let built = |file: usize| built_name(file_name(self.name(file)), &self.assignment.languages);
        let holds = |claim: &Files| {
            claim.iter().any(|&file| built(file) == built_name(file_name(name), &self.assignment.languages))
        };
        !holds(&self.claims[part]) && self.claims.iter().any(holds)
    }

    /// The files that are not code by their names, but in which a student may have put some.
    pub fn may_hide_work(&self) -> Vec<&'a str> {
        let unclaimed = (0..self.unpacked.files.len())
            .filter(|file| !self.is_code(*file) && self.claims.iter().all(|claim| !claim.contains(file)));
        let documents = self.unpacked.left_out.iter().filter(|(_, kind)| *kind != Kind::Binary).map(|(name, _)| name);
        let names =
            unclaimed.map(|file| self.name(file)).chain(documents.chain(&self.unpacked.not_files).map(String::as_str));
        let is_plainly_other = |name: &str| {
            let stem = stem(file_name(name)).to_lowercase();
            NOT_WORK.iter().any(|word| stem.contains(word)) || DATA_EXTENSIONS.contains(&extension(name).as_str())
        };
        names.filter(|name| !is_plainly_other(name)).collect()
    }

    /// The code that no problem uses, apart from copies of the teacher's own files.
    pub fn left_over(&self, used: &Files) -> Vec<usize> {
        let is_provided = |file: usize| {
            let mut provided = self.assignment.problems().flat_map(|problem| problem.build.provided_files());
            provided.any(|it| file_name(&it.name) == file_name(self.name(file)))
        };
        (0..self.unpacked.files.len())
            .filter(|file| !used.contains(file) && self.is_code(*file) && !is_provided(*file))
            .collect()
    }
}
