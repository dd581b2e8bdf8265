//! Loads one of a problem's own programs: a reference, a validator, a generator or a checker.

use std::path::Path;

use super::Problem;
use crate::compile::{Language, Sources};
use crate::error::{Error, Result};
use crate::files::{self, NamedFile};

/// `run` is copied, because only plain files are kept of a build.
const BUILD: &str = "chmod -R u+x . && { [ ! -f build ] || ./build; } && cp -L run .run && mv -f .run run";

impl Problem {
    pub fn load_tool(&self, path: &Path) -> Result<Sources> {
        if let Some(script) = ["build", "run"].into_iter().find(|script| path.join(script).is_file()) {
            let files = self.package.as_ref().map_or_else(|| files::load(path), |package| package.load_files(path))?;
            return Ok(Sources { language: scripted(), files, main: script.into() });
        }
        let mut sources = match &self.package {
            Some(package) => package
                .load_program(path, None, None, &self.languages)?
                .map_err(|reason| Error::invalid(path, reason.to_string()))?,
            None => Sources::load(path, &self.languages)?,
        };
        if path.is_file() {
            add_headers(&mut sources, path)?;
        }
        Ok(sources)
    }
}

/// The row for a program that brings its own `build` and `run` scripts.
fn scripted() -> Language {
    Language {
        name: "script".into(),
        compile: ["sh", "-c", BUILD].map(String::from).into(),
        run: vec!["{dir}/run".into()],
        compile_time_limit: 120,
        ..Language::default()
    }
}

/// Adds the headers beside a file that it names, such as testlib.h, and those that they name.
fn add_headers(sources: &mut Sources, path: &Path) -> Result<()> {
    let mut next = 0;
    while let Some(file) = sources.files.get(next) {
        let text = String::from_utf8_lossy(&file.bytes).into_owned();
        let directives = text.lines().filter(|line| line.trim_start().starts_with('#'));
        for name in directives.filter_map(|line| line.split(['"', '<', '>']).nth(1)) {
            let is_new = sources.files.iter().all(|file| file.name != name);
            if is_new && sources.language.is_header(name) && !name.contains('/') {
                let bytes = files::read_if_present(&path.with_file_name(name))?;
                sources.files.extend(bytes.map(|bytes| NamedFile { name: name.to_owned(), bytes }));
            }
        }
        next += 1;
    }
    Ok(())
}
