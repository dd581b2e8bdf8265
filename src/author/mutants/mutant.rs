//! One change to one file of the reference.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::compile::Sources;
use crate::diagnose::stress::Failure;
use crate::files::NamedFile;
use crate::model::Survivor;
use crate::source::{self, Edit, is_test_name, mutations};
use crate::text;

pub struct Mutant {
    /// Its name among the sources.
    file: String,
    path: PathBuf,
    source: Arc<[u8]>,
    edit: Edit,
}

impl Mutant {
    /// `path` is the file or the folder that the sources came from.
    pub fn all(path: &Path, sources: &Sources, provided: &[NamedFile]) -> Vec<Self> {
        let mut all = Vec::new();
        for (file, tree) in sources.trees().filter(|(file, _)| file.name == sources.main || !is_test_name(&file.name)) {
            if provided.iter().any(|it| it.name == file.name) {
                continue;
            }
            let path = if path.is_dir() { path.join(&file.name) } else { path.with_file_name(&file.name) };
            let source: Arc<[u8]> = file.bytes[..].into();
            let mutant = |edit| Self { file: file.name.clone(), path: path.clone(), source: source.clone(), edit };
            all.extend(mutations(&tree).into_iter().map(mutant));
        }
        all
    }

    pub fn applied_to(&self, sources: &Sources) -> Sources {
        let mut mutated = sources.clone();
        mutated.edit(&self.file, std::slice::from_ref(&self.edit));
        mutated
    }

    pub fn as_survivor(&self, failure: Option<&Failure>) -> Survivor {
        let at = self.edit.range.start;
        let line_start = self.source[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1);
        let lossy = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let line_of = |source: &[u8]| lossy(&source[line_start..]).lines().next().unwrap_or_default().trim().to_owned();
        Survivor {
            file: self.path.clone(),
            line: text::line_at(&self.source, at),
            column: lossy(&self.source[line_start..at]).chars().count() + 1,
            original: line_of(&self.source),
            mutated: line_of(&source::apply(&self.source, std::slice::from_ref(&self.edit))),
            input: failure.map(|failure| lossy(&failure.sample.input)),
            expected: failure.map(|failure| lossy(&failure.sample.answer)),
        }
    }
}
