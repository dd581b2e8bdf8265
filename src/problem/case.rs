//! Cases, and the groups that give them their points.

use std::path::PathBuf;

use super::kattis::Words;
use crate::compare::{Policy, with_unix_line_ends};
use crate::error::{Error, Result};
use crate::files::{self, NamedFile};
use crate::model::Leniency;

const BOM: &[u8] = b"\xEF\xBB\xBF";

#[derive(Clone, Debug)]
pub struct Case {
    /// Its path within the problem, without the extension.
    pub name: String,
    /// An index into the problem's groups.
    pub group: usize,
    pub input: PathBuf,
    /// Where the answer is, or where `generate` will write it.
    pub answer: PathBuf,
    pub has_answer: bool,
    /// An interactor may need no answer.
    pub needs_answer: bool,
    /// The generator's arguments, for an input that `generate` makes.
    pub made_by: Option<Vec<String>>,
    /// Stdin stays open after the input's last byte.
    pub held_open: bool,
    /// Whether the file at `stop_path` exists.
    pub has_stop_line: bool,
    pub policy: Policy,
    /// Command-line arguments for the submission.
    pub args: Vec<String>,
    /// A folder whose files are put in the submission's working directory.
    pub files: Option<PathBuf>,
    pub checker_args: Words,
    pub validator_args: Words,
    pub checker_score: CheckerScore,
    /// For a student who fails this case.
    pub hint: Option<String>,
}

/// What a score from the checker means for a case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CheckerScore {
    /// The share of the case's points, out of the checker's `full_score`.
    Share,
    /// Points, up to this many.
    UpTo(f64),
    /// Points, with no bound.
    Open {
        required: bool,
    },
    Ignored,
    /// The case is pass-fail, so a score shows that the checker expects other rules.
    Forbidden,
}

#[derive(Clone, Debug)]
pub struct Group {
    /// Empty for cases that lie in no folder.
    pub name: String,
    pub points: f64,
    pub all_or_nothing: bool,
    pub hidden: bool,
    pub counted: bool,
}

impl Case {
    /// An ordinary case of the first group, whose answer exists.
    pub fn new(name: String, input: PathBuf, answer: PathBuf, policy: Policy) -> Self {
        Self {
            name,
            group: 0,
            input,
            answer,
            has_answer: true,
            needs_answer: true,
            made_by: None,
            held_open: false,
            has_stop_line: false,
            policy,
            args: Vec::new(),
            files: None,
            checker_args: Words::default(),
            validator_args: Words::default(),
            checker_score: CheckerScore::Share,
            hint: None,
        }
    }

    /// The input as a program gets it. Unless the problem is byte-exact, that is with LF and no BOM,
    /// because right programs that read characters or lines break on either.
    pub fn read_input(&self) -> Result<Vec<u8>> {
        let bytes = self.without_bom(files::read(&self.input)?);
        Ok(if self.is_byte_exact() || !bytes.contains(&b'\r') {
            bytes
        } else {
            with_unix_line_ends(&bytes).into_owned()
        })
    }

    pub fn read_answer(&self) -> Result<Vec<u8>> {
        if !self.has_answer && !self.needs_answer {
            return Ok(Vec::new());
        }
        files::read(&self.answer).map(|bytes| self.without_bom(bytes))
    }

    /// Its input is for `generate` to write, which has not happened yet.
    pub fn is_unmade(&self) -> bool {
        self.made_by.is_some() && !self.input.exists()
    }

    pub fn lacks_answer(&self) -> bool {
        self.needs_answer && !self.has_answer
    }

    /// The files that a program finds in its working directory.
    pub fn read_files(&self) -> Result<Vec<NamedFile>> {
        self.files.as_deref().map_or(Ok(Vec::new()), files::load)
    }

    pub fn stop_path(&self) -> PathBuf {
        self.input.with_extension("stop")
    }

    /// The last input line that a right program reads, where the input goes on past it.
    pub fn read_stop_line(&self) -> Result<Option<usize>> {
        if !self.has_stop_line {
            return Ok(None);
        }
        let path = self.stop_path();
        let line = crate::text::decode(&files::read(&path)?).text.trim().parse();
        line.map(Some).map_err(|_| {
            Error::invalid(path, "it should hold one line number; run `dauber generate` to write it again")
        })
    }

    pub fn is_byte_exact(&self) -> bool {
        self.policy.leniency == Leniency::Exact
    }

    fn without_bom(&self, bytes: Vec<u8>) -> Vec<u8> {
        let is_utf16 = bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF");
        if self.is_byte_exact() {
            bytes
        } else if is_utf16 {
            // What `>` writes in Windows PowerShell.
            crate::text::decode(&bytes).text.into_bytes()
        } else {
            bytes.strip_prefix(BOM).map(<[u8]>::to_vec).unwrap_or(bytes)
        }
    }
}
