//! Finds the tables that a teacher keeps in the results folder, even under a name that is not quite right.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files;
use crate::table::Table;
use crate::table::headers::{ID, NAME};

/// Windows hides extensions, so an editor may add a second one unseen.
const READABLE: [&str; 7] = ["csv", "xlsx", "ods", "csv.txt", "csv.csv", "csv.xlsx", "csv.ods"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OwnTable {
    Adjustments,
    Manual,
    Comments,
}

impl OwnTable {
    pub const ALL: [Self; 3] = [Self::Adjustments, Self::Manual, Self::Comments];

    pub const fn file_name(self) -> &'static str {
        match self {
            Self::Adjustments => "adjustments.csv",
            Self::Manual => "manual.csv",
            Self::Comments => "comments.csv",
        }
    }

    fn stem(self) -> &'static str {
        self.file_name().trim_end_matches(".csv")
    }

    pub fn is_named_like(self, name: &str) -> bool {
        let stem = name.split('.').next().unwrap_or_default().to_lowercase();
        stem.starts_with(&self.stem()[..6]) || strsim::damerau_levenshtein(&stem, self.stem()) <= self.stem().len() / 4
    }

    /// The file to read: the one that the teacher named, or else the one in `out`. Each other near name gets a notice.
    pub fn find(self, named: Option<&Path>, out: &Path, notices: &mut Vec<String>) -> Option<PathBuf> {
        let usual = self.file_name();
        let entries = fs::read_dir(out).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut names: Vec<_> = entries.filter(|path| !path.is_dir()).map(|path| files::name_of(&path)).collect();
        names.retain(|name| self.is_named_like(name));
        names.sort_by_key(|name| (name != usual, name.clone()));
        let is_readable =
            |name: &String| READABLE.iter().any(|end| name.to_lowercase() == format!("{}.{end}", self.stem()));
        // The teacher may have saved the blank manual.csv in another format, and filled that in.
        if names.iter().filter(|name| is_readable(name)).count() > 1 {
            names.retain(|name| name != usual || !is_blank(&out.join(name)));
        }
        let chosen =
            named.map(Path::to_owned).or(names.iter().find(|name| is_readable(name)).map(|name| out.join(name)));
        for name in &names {
            let is_chosen =
                chosen.as_ref().is_some_and(|path| path.canonicalize().ok() == out.join(name).canonicalize().ok());
            notices.extend(match &chosen {
                _ if is_chosen => (named.is_none() && name != usual).then(|| format!("{name} was read as {usual}.")),
                Some(path) => Some(format!("{name} in the results folder was not read, only {}.", path.display())),
                None => Some(format!("{name} was not read. To use it, save it as a CSV file named {usual}.")),
            });
        }
        chosen
    }
}

/// Whether it holds nothing but who the students are.
fn is_blank(path: &Path) -> bool {
    Table::read(path, &[ID, NAME]).is_ok_and(|table| {
        let is_identity = |column| [ID, NAME].iter().any(|headers| table.column(headers) == Some(column));
        (0..table.header.len()).all(|column| is_identity(column) || table.cells(column).all(str::is_empty))
    })
}
