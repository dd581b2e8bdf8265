//! The table of languages.

use std::collections::BTreeMap;
use std::path::Path;

use regex::bytes::Regex;
use serde::Deserialize;

const COMPILE_SECONDS: u16 = 30;

/// A row as it is written, in the built-in table or in problem.toml. A key left out keeps its value.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LanguageRow {
    pub extensions: Option<Vec<String>>,
    pub headers: Option<Vec<String>>,
    pub entry: Option<String>,
    pub sample: Option<String>,
    pub needs: Option<Vec<String>>,
    pub compile_time_limit: Option<u16>,
    pub standard: Option<String>,
    pub flags: Option<Vec<String>>,
    pub libraries: Option<Vec<String>>,
    pub compile: Option<Vec<String>>,
    pub static_flags: Option<Vec<String>>,
    pub run: Option<Vec<String>>,
    pub out_of_memory: Option<Vec<String>>,
    pub memory_allowance: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    /// Extensions of files that are included rather than compiled.
    pub headers: Vec<String>,
    /// A pattern found in the file where a program starts.
    pub entry: String,
    /// A program that does nothing. If even this fails, the fault is the toolchain's.
    pub sample: String,
    /// Other tools that the compiler calls.
    pub needs: Vec<String>,
    /// Seconds.
    pub compile_time_limit: u16,
    pub standard: String,
    pub flags: Vec<String>,
    pub libraries: Vec<String>,
    pub compile: Vec<String>,
    /// Flags that link statically, which makes each start cheaper.
    pub static_flags: Vec<String>,
    pub run: Vec<String>,
    /// What the runtime prints on stderr when an allocation is refused.
    pub out_of_memory: Vec<String>,
    /// MiB that the runtime may use on top of the memory limit.
    pub memory_allowance: u32,
}

impl Language {
    fn apply(&mut self, row: LanguageRow) {
        if row.compile.is_some() {
            // These were made for the command that is being replaced.
            (self.sample, self.needs, self.static_flags) = Default::default();
        }
        macro_rules! take {
            ($($key:ident),*) => { $(if let Some(value) = row.$key { self.$key = value; })* };
        }
        take!(extensions, headers, entry, sample, needs, compile_time_limit, standard, flags, libraries);
        take!(compile, static_flags, run, out_of_memory, memory_allowance);
    }

    pub fn is_source(&self, file_name: &str) -> bool {
        has_extension(file_name, &self.extensions)
    }

    pub fn is_header(&self, file_name: &str) -> bool {
        has_extension(file_name, &self.headers)
    }

    pub fn is_c_or_cpp(&self) -> bool {
        ["c", "cpp"].contains(&self.name.as_str())
    }

    pub fn runs_its_source(&self) -> bool {
        self.run.iter().any(|word| word.contains("{main}"))
    }

    pub fn is_entry(&self, source: &[u8]) -> bool {
        !self.entry.is_empty() && Regex::new(&self.entry).is_ok_and(|entry| entry.is_match(source))
    }
}

fn has_extension(file_name: &str, extensions: &[String]) -> bool {
    let extension = Path::new(file_name).extension().unwrap_or_default();
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known.trim_start_matches('.')))
}

#[derive(Clone, Debug)]
pub struct Languages(Vec<Language>);

impl Default for Languages {
    fn default() -> Self {
        let rows: BTreeMap<String, LanguageRow> =
            toml::from_str(include_str!("languages.toml")).expect("the built-in table parses");
        let mut table = Self(Vec::new());
        for (name, row) in rows {
            table.set(&name, row).expect("the built-in rows are complete");
        }
        table
    }
}

impl Languages {
    /// Overrides keys of a row, or adds a row. The error says what the row lacks.
    pub fn set(&mut self, name: &str, row: LanguageRow) -> Result<(), String> {
        if let Some(entry) = &row.entry {
            Regex::new(entry).map_err(|error| format!("`entry` is not a regular expression: {error}"))?;
        }
        let mut language = self.named(name).cloned().unwrap_or_else(|| Language {
            name: name.to_owned(),
            compile_time_limit: COMPILE_SECONDS,
            ..Language::default()
        });
        language.apply(row);
        if language.extensions.is_empty() || language.run.is_empty() {
            let known = self.names().collect::<Vec<_>>().join(", ");
            return Err(format!(
                "the language `{name}` needs `extensions` and `run`; to change a built-in one, name one of {known}"
            ));
        }
        self.0.retain(|other| other.name != name);
        self.0.push(language);
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Language> {
        self.0.iter()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|language| language.name.as_str())
    }

    pub fn named(&self, name: &str) -> Option<&Language> {
        self.iter().find(|language| language.name == name)
    }

    /// The language of a source file, by its extension in any case. A problem's own row wins.
    pub fn of_file(&self, file_name: &str) -> Option<&Language> {
        self.0.iter().rev().find(|language| language.is_source(file_name))
    }
}
