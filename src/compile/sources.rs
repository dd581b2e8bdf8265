//! The files of one program, as they are built and as they were handed in.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Language;
use crate::files::{self, NamedFile};
use crate::model::Span;
use crate::source::{self, Edit, Tree};

/// A line that is quoted under a finding is cut here.
const LONGEST_QUOTED: usize = 200;

#[derive(Clone, Debug)]
pub struct Sources {
    pub language: Language,
    /// Sources, headers and data. Names are relative, and hold no `..`.
    pub files: Vec<NamedFile>,
    /// The name of the file where the program starts.
    pub main: String,
    /// In Java, the class to run, if the syntax shows it.
    pub class: Option<String>,
    /// Sources that the compiler is not given, because another includes them or they belong to another program.
    pub unbuilt: BTreeSet<String>,
    /// The files lie in the working folder when the program runs.
    pub runs_among_its_files: bool,
    /// The problem's plan has been applied to them.
    pub is_complete: bool,
    /// Each of the student's code files as it was handed in, by its name here. Lines keep their numbers.
    pub originals: BTreeMap<String, Arc<NamedFile>>,
}

impl Sources {
    pub fn new(language: &Language, files: Vec<NamedFile>, main: &str) -> Self {
        Self {
            language: language.clone(),
            files,
            main: main.to_owned(),
            class: None,
            unbuilt: BTreeSet::new(),
            runs_among_its_files: false,
            is_complete: false,
            originals: BTreeMap::new(),
        }
    }

    /// One of the problem's own programs, to be judged as a student's would be.
    pub fn as_handed_in(&self) -> Self {
        Self {
            originals: self.code().map(|file| (file.name.clone(), Arc::new(file.clone()))).collect(),
            ..self.clone()
        }
    }

    /// The code that the student did not write.
    pub fn provided(&self) -> impl Iterator<Item = &NamedFile> {
        self.code().filter(|file| !self.originals.contains_key(&file.name))
    }

    /// The files in the program's language, headers included.
    pub fn code(&self) -> impl Iterator<Item = &NamedFile> {
        self.files.iter().filter(|file| file.name == self.main || self.language.is_code(&file.name))
    }

    /// The files that the compiler is given.
    pub fn compiled(&self) -> impl Iterator<Item = &NamedFile> {
        let is_built = |name: &String| self.language.is_source(name) && !self.unbuilt.contains(name);
        self.files.iter().filter(move |file| file.name == self.main || is_built(&file.name))
    }

    /// Each code file with its syntax tree. A language with no grammar has none.
    pub fn trees(&self) -> impl Iterator<Item = (&NamedFile, Tree<'_>)> {
        self.code().filter_map(|file| Some((file, Tree::parse(&file.bytes, self.language.syntax?))))
    }

    pub fn file(&self, name: &str) -> Option<&NamedFile> {
        self.files.iter().find(|file| file.name == name)
    }

    pub fn edit(&mut self, name: &str, edits: &[Edit]) {
        if let Some(file) = self.files.iter_mut().find(|file| file.name == name) {
            file.bytes = source::apply(&file.bytes, edits);
        }
    }

    /// Does nothing, and returns false, when a file or a folder has the new name.
    pub fn rename(&mut self, old: &str, new: &str) -> bool {
        if !files::is_free(new, &self.files) {
            return false;
        }
        self.files.iter_mut().filter(|file| file.name == old).for_each(|file| file.name = new.to_owned());
        let original = self.originals.remove(old);
        self.originals.extend(original.map(|original| (new.to_owned(), original)));
        if self.unbuilt.remove(old) {
            self.unbuilt.insert(new.to_owned());
        }
        if self.main == old {
            self.main = new.to_owned();
        }
        true
    }

    /// A line of one of these files, named as it was handed in. `None` if that is not the student's own line.
    pub fn span(&self, name: &str, line: usize) -> Option<Span> {
        let original = self.originals.get(name)?;
        let text = self.file(name)?.bytes.split(|&byte| byte == b'\n').nth(line.checked_sub(1)?)?;
        let text = String::from_utf8_lossy(text).trim_end().chars().take(LONGEST_QUOTED).collect();
        Some(Span { file: original.name.clone(), line, text })
    }

    /// The change from these files to `edited`, as a unified diff of the files as they were handed in.
    /// `None` if a changed line was not handed in as UTF-8, because JSON could not carry it.
    pub fn patch_to(&self, edited: &Self) -> Option<String> {
        let mut patch = String::new();
        for (file, after) in self.code().filter_map(|file| Some((file, edited.file(&file.name)?))) {
            if file.bytes != after.bytes {
                let original = self.originals.get(&file.name)?;
                patch += &format!("--- a/{0}\t\n+++ b/{0}\t\n", original.name);
                patch += &hunks(&original.bytes, &file.bytes, &after.bytes)?;
            }
        }
        Some(patch).filter(|patch| !patch.is_empty())
    }
}

/// One hunk for each changed line, with no context: the lines around it may be in a code page.
fn hunks(original: &[u8], before: &[u8], after: &[u8]) -> Option<String> {
    let lines = |bytes| <[u8]>::split(bytes, |&byte| byte == b'\n');
    let mut written = original.split_inclusive(|&byte| byte == b'\n');
    let mut hunks = String::new();
    for (number, (old, new)) in (1..).zip(lines(before).zip(lines(after))) {
        let written = written.next();
        if old == new {
            continue;
        }
        let written = str::from_utf8(written?).ok()?;
        let (start, end) = written.split_once(str::from_utf8(old).ok()?)?;
        let end = if end.ends_with('\n') { end.to_owned() } else { format!("{end}\n\\ No newline at end of file\n") };
        let [old, new] = [old, new].map(String::from_utf8_lossy);
        hunks += &format!("@@ -{number} +{number} @@\n-{start}{old}{end}+{start}{new}{end}");
    }
    (lines(before).count() == lines(after).count()).then_some(hunks)
}
