//! The folder of results. It is only ever changed by renaming whole files into place.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use walkdir::WalkDir;

use crate::digest::Digest;
use crate::error::{Error, FileContext, Result};
use crate::files::{self, DRAFT_PREFIX, NamedFile};
use crate::model::{FORMAT_VERSION, Points, Verdict};
use crate::submission;

/// Marks a folder as ours. It is not hidden, since CI artifacts leave hidden files behind.
const MARKER: &str = "dauber.json";
pub const RESULTS: &str = "results.json";
pub const SOURCES: &str = "sources";
/// The teacher's file, which is read from here when no other is named.
pub const ADJUSTMENTS: &str = "adjustments.csv";

/// The final score of each id.
pub type Scores = BTreeMap<String, Option<Points>>;

/// What the folder held before this run.
pub struct Previous {
    pub scores: Scores,
    pub anyone_late: bool,
    pub absent: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Marker {
    format_version: u32,
    problem: String,
    /// Which shard this holds, or `None` for a whole class.
    shard: Option<usize>,
}

pub struct OutFolder {
    pub path: PathBuf,
    /// The marker, locked for as long as this run may write.
    _lock: File,
}

/// A file that is written in full and on the disk, but not yet under its name.
pub struct Draft {
    file: NamedTempFile,
    pub name: &'static str,
}

impl OutFolder {
    /// Takes a folder that is new, empty, or holds earlier results of the same problem and shard.
    pub fn claim(path: &Path, problem: &str, shard: Option<usize>) -> Result<Self> {
        fs::create_dir_all(path).while_trying("create", path)?;
        let (ours, marker) =
            (Marker { format_version: FORMAT_VERSION, problem: problem.to_owned(), shard }, path.join(MARKER));
        if !marker.exists() {
            if let Some(name) = names_in(path)?.into_iter().find(|name| !is_harmless(name)) {
                let message =
                    format!("it holds `{name}`, and is not a folder of results; give --out a new or empty folder");
                return Err(Error::invalid(path, message));
            }
            let draft = draft_in(path, MARKER, |out| Ok(serde_json::to_writer(out, &ours)?))?;
            // If another run got there first, its marker is checked below.
            let _ = draft.file.persist_noclobber(&marker);
        }
        let found: Marker = read_json(&marker)?;
        if found.problem != problem || found.shard != shard {
            let part = found.shard.map_or("the results".into(), |index| format!("shard {index}"));
            return Err(Error::invalid(
                path,
                format!("it holds {part} of `{}`; give --out another folder", found.problem),
            ));
        }
        let lock = File::options().append(true).open(&marker).while_trying("open", &marker)?;
        // Some network file systems have no locks, which is no reason to refuse.
        if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err(Error::invalid(
                path,
                "another dauber is writing here; wait for it, or give --out another folder",
            ));
        }
        for name in names_in(path)?.iter().filter(|name| name.starts_with(DRAFT_PREFIX)) {
            remove(&path.join(name))?;
        }
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    /// `None` on a first run, and when the last results cannot be read: they are about to be replaced.
    pub fn previous(&self) -> Option<Previous> {
        #[derive(Deserialize)]
        struct Document {
            submissions: Vec<Row>,
        }
        #[derive(Deserialize)]
        struct Row {
            id: String,
            score: Option<Points>,
            late_days: Option<u32>,
            verdict: Option<Verdict>,
        }
        let document: Document =
            serde_json::from_reader(BufReader::new(File::open(self.path.join(RESULTS)).ok()?)).ok()?;
        let rows = document.submissions;
        Some(Previous {
            anyone_late: rows.iter().any(|row| row.late_days > Some(0)),
            absent: rows.iter().filter(|row| row.verdict == Some(Verdict::Missing)).map(|row| row.id.clone()).collect(),
            scores: rows.into_iter().map(|row| (row.id, row.score)).collect(),
        })
    }

    /// Writes a file, unless it already holds these bytes.
    pub fn update(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path.join(name);
        if fs::read(&path).is_ok_and(|old| old == bytes) { Ok(()) } else { files::write_atomically(&path, bytes) }
    }

    /// Makes a student's folder of sources hold these files and no others.
    pub fn keep_sources(&self, id: &str, sources: &[NamedFile]) -> Result<()> {
        let folder = format!("{SOURCES}/{}", file_stem(id));
        let path = self.path.join(&folder);
        let present = WalkDir::new(&path).into_iter().flatten().filter(|entry| !entry.file_type().is_dir());
        let mut present = present.map(|entry| entry.relative_path().to_owned());
        if sources.is_empty() || present.any(|name| !sources.iter().any(|file| name == Path::new(&file.name))) {
            remove(&path)?;
        }
        sources.iter().try_for_each(|file| self.update(&format!("{folder}/{}", file.name), &file.bytes))
    }

    /// Removes from one of our subfolders whatever belongs to nobody in the class now.
    pub fn prune(&self, folder: &str, kept: &HashSet<String>) -> Result<()> {
        let folder = self.path.join(folder);
        fs::create_dir_all(&folder).while_trying("create", &folder)?;
        names_in(&folder)?.iter().filter(|name| !kept.contains(*name)).try_for_each(|name| remove(&folder.join(name)))
    }

    pub fn draft(
        &self,
        name: &'static str,
        fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> Result<Draft> {
        draft_in(&self.path, name, fill)
    }

    /// Removes the `stale` files, then renames the drafts in order. None of this needs space on the disk.
    pub fn commit(&self, stale: &[&str], drafts: Vec<Draft>) -> Result<()> {
        stale.iter().try_for_each(|name| remove(&self.path.join(name)))?;
        for Draft { file, name } in drafts {
            let path = self.path.join(name);
            file.persist(&path).while_trying("write", &path)?;
        }
        // Not every file system can sync a folder, and the files themselves are safe.
        let _ = File::open(&self.path).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// An id as a file name that every system allows. Different ids give different names.
pub fn file_stem(id: &str) -> String {
    let allowed = |c: char| c.is_alphanumeric() || " _-.~()[]@,+".contains(c);
    let safe = submission::safe_component(&id.replace(|c| !allowed(c), "_"));
    let safe = safe.trim_matches(['.', '-', ' ']);
    if safe == id && !id.is_empty() { id.to_owned() } else { format!("{safe}_{}", &Digest::of(id)[..8]) }
}

/// Reads one of the folder's documents, which this release or any earlier one may have written.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format_version: u32,
    }
    fn parse<T: DeserializeOwned>(path: &Path) -> Result<T> {
        serde_json::from_reader(BufReader::new(File::open(path).while_trying("open", path)?))
            .map_err(|error| Error::invalid(path, format!("it is damaged ({error}); grade into a new folder")))
    }
    if parse::<Versioned>(path)?.format_version > FORMAT_VERSION {
        return Err(Error::invalid(path, "a newer dauber wrote it; upgrade, or use another folder"));
    }
    parse(path)
}

fn draft_in(
    folder: &Path,
    name: &'static str,
    fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<Draft> {
    let attempt = || {
        let file = files::new_draft(folder)?;
        let mut out = BufWriter::with_capacity(1 << 16, file.as_file());
        fill(&mut out)?;
        out.into_inner()?.sync_all()?;
        io::Result::Ok(Draft { file, name })
    };
    attempt().while_trying("write", &folder.join(name))
}

/// What may lie in a folder that is as good as empty.
fn is_harmless(name: &str) -> bool {
    name.starts_with(DRAFT_PREFIX) || matches!(name, MARKER | ADJUSTMENTS | ".DS_Store" | ".gitkeep" | "lost+found")
}

fn names_in(folder: &Path) -> Result<Vec<String>> {
    let names =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(files::name_of(&entry?.path()))).collect());
    names.while_trying("list", folder)
}

fn remove(path: &Path) -> Result<()> {
    match fs::symlink_metadata(path) {
        Ok(file) if file.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
    .while_trying("remove", path)
}
