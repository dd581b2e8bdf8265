//! Loads one student's files and opens their archives, within limits.

use std::collections::HashSet;
use std::io::Cursor;
use std::path::Path;

use super::kind::{self, Kind};
use super::names;
use super::tree::{self, Entry, Tree};
use crate::compile::Languages;
use crate::error::Result;
use crate::files::NamedFile;
use crate::messages::{Argument, Message, message};

const MAX_MIB: u64 = 32;
const MAX_FILES: usize = 1_000;
const MAX_NESTING: usize = 3;
/// Entries in one archive or folder, counting clutter such as `.git`.
const MAX_LISTED: usize = 20_000;

/// A hand-in with its archives opened.
#[derive(Clone, Default)]
pub struct Unpacked {
    /// Sources, headers and data, under names that do not clash.
    pub files: Vec<NamedFile>,
    /// Documents, binaries, backups and archives that we cannot open.
    pub left_out: Vec<(String, Kind)>,
    /// Links and devices.
    pub not_files: Vec<String>,
    /// Why unpacking stopped short. Part of a hand-in is never graded.
    pub failure: Option<Message>,
    /// The folder that each archive was opened into.
    pub archive_folders: Vec<String>,
}

impl Unpacked {
    /// Reads one submission. The error is for a path that cannot be opened.
    pub fn read(path: &Path, languages: &Languages) -> Result<Self> {
        let tree = if path.is_dir() { Tree::of_folder(path, &[], MAX_LISTED)? } else { Tree::of_file(path)? };
        Ok(Self::gather(&tree, tree.entries(), languages))
    }

    pub fn gather(tree: &Tree, entries: &[Entry], languages: &Languages) -> Self {
        let mut unpacker = Unpacker {
            languages,
            bytes_left: MAX_MIB << 20,
            files_left: MAX_FILES,
            file_names: HashSet::new(),
            folder_names: HashSet::new(),
            found: Self::default(),
        };
        let failure = unpacker.add_entries(tree, entries, "", 0).err();
        Self { failure, ..unpacker.found }
    }

    /// About what was left out although it might hold the real work.
    pub fn doubts(&self) -> Vec<Message> {
        let sealed = self.left_out.iter().filter_map(|(name, kind)| match kind {
            Kind::Sealed(format) => Some(message!("sealed-archive", name = name, format = *format)),
            _ => None,
        });
        let links =
            (!self.not_files.is_empty()).then(|| message!("not-files", names = Argument::names(&self.not_files)));
        sealed.chain(links).collect()
    }

    /// The names of what was left out and is no loss, such as a report or a backup.
    pub fn unused(&self) -> Vec<String> {
        self.left_out
            .iter()
            .filter(|(_, kind)| !matches!(kind, Kind::Sealed(_)))
            .map(|(name, _)| name.clone())
            .collect()
    }
}

struct Unpacker<'a> {
    languages: &'a Languages,
    bytes_left: u64,
    files_left: usize,
    file_names: HashSet<String>,
    folder_names: HashSet<String>,
    found: Unpacked,
}

/// The error is for the teacher and the student.
type Step = Result<(), Message>;

impl Unpacker<'_> {
    fn add_entries(&mut self, tree: &Tree, entries: &[Entry], folder: &str, depth: usize) -> Step {
        for entry in entries.iter().filter(|entry| !entry.is_placeholder()) {
            let name = format!("{folder}{}", entry.name);
            if entry.is_file() {
                self.add(name, entry.size, depth, |limit| tree.read(entry, limit))?;
            } else {
                self.count_file()?;
                self.found.not_files.push(name);
            }
        }
        Ok(())
    }

    fn count_file(&mut self) -> Step {
        let too_many = || message!("too-many-files", limit = MAX_FILES);
        self.files_left = self.files_left.checked_sub(1).ok_or_else(too_many)?;
        Ok(())
    }

    fn add(
        &mut self,
        name: String,
        size: u64,
        depth: usize,
        read: impl FnOnce(u64) -> Result<Vec<u8>, Message>,
    ) -> Step {
        self.count_file()?;
        let by_name = Kind::by_name(&name, self.languages);
        if matches!(by_name, Kind::Document | Kind::Binary | Kind::Backup) {
            self.found.left_out.push((name, by_name));
            return Ok(());
        }
        let bytes = self.load(&name, size, read)?;
        let kind = Kind::by_content(&bytes).unwrap_or(by_name);
        let folder = format!("{}/", names::stem(&name));
        self.found.archive_folders.extend(matches!(kind, Kind::Zip | Kind::Tar | Kind::Gzip).then(|| folder.clone()));
        match kind {
            Kind::Source | Kind::Data => self.keep(&name, bytes),
            Kind::Zip | Kind::Tar | Kind::Gzip if depth == MAX_NESTING => {
                return Err(message!("nested-too-deeply", name = name, limit = MAX_NESTING));
            }
            Kind::Zip => {
                let zip = Tree::of_zip(Cursor::new(bytes), MAX_LISTED).map_err(|reason| unreadable(&name, reason))?;
                self.add_entries(&zip, zip.entries(), &folder, depth + 1)?;
            }
            Kind::Tar => self.add_tar(&name, &bytes, &folder, depth + 1)?,
            Kind::Gzip => {
                let decoder = flate2::read::MultiGzDecoder::new(&bytes[..]);
                let inner = self.load(&name, 0, |limit| tree::read_up_to(decoder, limit))?;
                if Kind::by_content(&inner) == Some(Kind::Tar) {
                    self.add_tar(&name, &inner, &folder, depth + 1)?;
                } else {
                    let read: Box<dyn FnOnce(u64) -> _> = Box::new(|_| Ok(inner));
                    self.add(names::without_extension(&name).to_owned(), 0, depth + 1, read)?;
                }
            }
            Kind::Sealed(_) | Kind::Document | Kind::Binary | Kind::Backup => self.found.left_out.push((name, kind)),
        }
        Ok(())
    }

    /// Refuses on the stated size before reading, and on the real size while reading.
    fn load(
        &mut self,
        name: &str,
        size: u64,
        read: impl FnOnce(u64) -> Result<Vec<u8>, Message>,
    ) -> Result<Vec<u8>, Message> {
        let too_large = || message!("too-large", name = name, mib = MAX_MIB);
        if size > self.bytes_left {
            return Err(too_large());
        }
        let bytes = read(self.bytes_left + 1).map_err(|reason| unreadable(name, reason))?;
        self.bytes_left = self.bytes_left.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
        Ok(bytes)
    }

    fn add_tar(&mut self, name: &str, bytes: &[u8], folder: &str, depth: usize) -> Step {
        let damaged = |_| unreadable(name, message!("because-damaged"));
        for entry in tar::Archive::new(bytes).entries().map_err(damaged)? {
            let entry = entry.map_err(damaged)?;
            let inner = names::decode_all(&[entry.path_bytes()]).concat();
            let entry_type = entry.header().entry_type();
            if entry_type.is_dir() || entry_type.is_pax_global_extensions() || kind::is_ignored(&inner) {
                continue;
            }
            if entry_type.is_file() && !inner.is_empty() {
                self.add(format!("{folder}{inner}"), entry.size(), depth, |limit| tree::read_up_to(entry, limit))?;
            } else {
                self.count_file()?;
                self.found.not_files.push(format!("{folder}{inner}"));
            }
        }
        Ok(())
    }

    /// An archive can give two files one name, or use a file's name for a folder. The later one gets a prefix.
    fn keep(&mut self, name: &str, bytes: Vec<u8>) {
        // The names of nested archives are safe one by one, but too long together.
        let name = names::safe_path(name);
        let mut path = String::new();
        let mut parts = name.split('/').peekable();
        while let Some(part) = parts.next() {
            let is_folder = parts.peek().is_some();
            let is_taken =
                |path: &str| self.file_names.contains(path) || (!is_folder && self.folder_names.contains(path));
            let mut free = format!("{path}{part}");
            for copy in 2.. {
                if !is_taken(&free) {
                    break;
                }
                free = format!("{path}{copy}_{part}");
            }
            path = free;
            if is_folder {
                self.folder_names.insert(path.clone());
                path.push('/');
            }
        }
        self.file_names.insert(path.clone());
        self.found.files.push(NamedFile { name: path, bytes });
    }
}

fn unreadable(name: &str, reason: Message) -> Message {
    message!("unreadable", name = name, reason = reason)
}
