//! One change to one file of the reference.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::exclusions::is_test_file;
use super::lexer::Syntax;
use super::mutations::{Mutation, mutations};
use crate::compile::Sources;
use crate::model::Survivor;
use crate::stress::Failure;
use crate::{code, text};

pub struct Mutant {
    /// An index into the files of the sources.
    file: usize,
    path: PathBuf,
    source: Arc<str>,
    mutation: Mutation,
}

impl Mutant {
    /// `path` is the file or the folder that the sources came from.
    pub fn all(path: &Path, sources: &Sources) -> Vec<Self> {
        let mut all = Vec::new();
        for (index, file) in sources.files.iter().enumerate() {
            let is_code = sources.code().any(|code| code.name == file.name);
            let is_solution = file.name == sources.main || (is_code && !is_test_file(&file.name));
            let Some(syntax) = Syntax::of_file(&file.name).filter(|_| is_solution) else { continue };
            let path = if path.is_dir() { path.join(&file.name) } else { path.with_file_name(&file.name) };
            let source: Arc<str> = text::decode(&file.bytes).text.into();
            let mutant = |mutation| Self { file: index, path: path.clone(), source: source.clone(), mutation };
            all.extend(mutations(&source, syntax).into_iter().map(mutant));
        }
        all
    }

    pub fn applied_to(&self, sources: &Sources) -> Sources {
        let mut mutated = sources.clone();
        mutated.files[self.file].bytes = self.mutation.apply(&self.source).into_bytes();
        mutated
    }

    pub fn as_survivor(&self, failure: Option<&Failure>) -> Survivor {
        let at = self.mutation.span.start;
        let line_start = self.source[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let line_of = |source: &str| source[line_start..].lines().next().unwrap_or_default().trim().to_owned();
        let lossy = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Survivor {
            file: self.path.clone(),
            line: code::line_at(self.source.as_bytes(), at),
            column: self.source[line_start..at].chars().count() + 1,
            original: line_of(&self.source),
            mutated: line_of(&self.mutation.apply(&self.source)),
            input: failure.map(|failure| lossy(&failure.input)),
            expected: failure.map(|failure| lossy(&failure.expected)),
        }
    }
}
