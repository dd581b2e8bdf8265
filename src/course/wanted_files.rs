//! The names by which one problem of an assignment asks for its files.

use globset::{GlobBuilder, GlobMatcher};

use crate::table::tidy;

#[derive(Default)]
pub struct WantedFiles {
    pub patterns: Vec<Pattern>,
    /// The teacher listed none, so they follow from the problem's name.
    pub is_implied: bool,
}

pub struct Pattern {
    pub written: String,
    matcher: GlobMatcher,
}

impl WantedFiles {
    /// The error is a message.
    pub fn new(written: &[String], problem: &str) -> Result<Self, String> {
        let implied = [format!("{problem}.*"), format!("{problem}/")];
        let patterns = if written.is_empty() { &implied[..] } else { written };
        let patterns = patterns.iter().map(|pattern| Pattern::new(pattern)).collect::<Result<_, _>>()?;
        Ok(Self { patterns, is_implied: written.is_empty() })
    }

    /// Empty unless every pattern names just one file.
    pub fn plain_names(&self) -> impl Iterator<Item = &str> {
        let is_plain =
            self.patterns.iter().all(|pattern| !pattern.is_folder() && !pattern.written.contains(['*', '?']));
        self.patterns.iter().filter(move |_| is_plain).map(|pattern| pattern.written.as_str())
    }

    /// What to tell a student to hand in.
    pub fn names(&self) -> Vec<&str> {
        let shown = if self.is_implied { 1 } else { self.patterns.len() };
        self.patterns.iter().take(shown).map(|pattern| pattern.written.as_str()).collect()
    }
}

impl Pattern {
    fn new(written: &str) -> Result<Self, String> {
        let written = tidy(written).replace('\\', "/").trim_start_matches("./").to_owned();
        if !written.contains(['.', '*', '/']) || written.starts_with('/') || written.contains("..") {
            return Err(format!(
                "`{written}` under `files` is no file's name; write it as in `add.c`, `add.*` or `add/`"
            ));
        }
        let literal = globset::escape(&written).replace("[*]", "*").replace("[?]", "?");
        let glob = format!("**/{literal}{}", if written.ends_with('/') { "**" } else { "" });
        let glob = GlobBuilder::new(&glob.to_lowercase()).literal_separator(true).build();
        Ok(Self { matcher: glob.map_err(|error| error.to_string())?.compile_matcher(), written })
    }

    pub fn is_folder(&self) -> bool {
        self.written.ends_with('/')
    }

    /// In any folder of the hand-in, whatever the capitals.
    pub fn fits(&self, path: &str) -> bool {
        self.matcher.is_match(tidy(path).to_lowercase())
    }
}
