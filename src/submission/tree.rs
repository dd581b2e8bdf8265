//! A folder or a zip, listed at once and read one file at a time.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use jiff::civil::DateTime;
use walkdir::WalkDir;
use zip::ZipArchive;
use zip::result::ZipError;

use super::{kind, names};
use crate::error::{Error, FileContext, Result};

pub trait Archive: Read + Seek + Send {}
impl<T: Read + Seek + Send> Archive for T {}

pub struct Tree {
    /// Sorted by name, without clutter.
    entries: Vec<Entry>,
    zip: Option<Mutex<ZipArchive<Box<dyn Archive>>>>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// A safe relative path.
    pub name: String,
    /// As stated: an archive may lie.
    pub size: u64,
    pub modified: Option<Modified>,
    place: Place,
}

#[derive(Clone, Copy, Debug)]
pub enum Modified {
    At(SystemTime),
    /// A zip records the clock on the wall, without a zone.
    Local(DateTime),
}

#[derive(Clone, Debug)]
enum Place {
    Disk(PathBuf),
    Zip(usize),
    /// A link, a device or a pipe, which is never opened.
    NotAFile,
    /// Stands in a folder that holds nothing else, so that a student with an empty folder is still seen.
    Placeholder,
    Unreadable(String),
}

impl Entry {
    /// The same file under another name, which is made safe.
    pub fn renamed(&self, name: &str) -> Self {
        let name = Some(names::safe_path(name)).filter(|name| !name.is_empty()).unwrap_or_else(|| "_".into());
        Self { name, ..self.clone() }
    }

    pub fn is_file(&self) -> bool {
        !matches!(self.place, Place::NotAFile)
    }

    pub fn is_placeholder(&self) -> bool {
        matches!(self.place, Place::Placeholder)
    }

    fn placeholder(folder: &str) -> Self {
        Self { name: format!("{folder}/_"), size: 0, modified: None, place: Place::Placeholder }
    }

    fn on_disk(name: String, path: &Path, metadata: io::Result<fs::Metadata>) -> Self {
        match metadata {
            Ok(file) if file.is_dir() => Self::placeholder(&name),
            Ok(file) => Self {
                name,
                size: file.len(),
                modified: file.modified().ok().map(Modified::At),
                place: if file.is_file() { Place::Disk(path.to_owned()) } else { Place::NotAFile },
            },
            Err(error) => Self { name, size: 0, modified: None, place: Place::Unreadable(error.to_string()) },
        }
    }
}

impl Tree {
    /// One file that the user named, so a link is followed.
    pub fn of_file(path: &Path) -> Result<Self> {
        let metadata = fs::metadata(path).while_trying("open", path)?;
        let name = names::decode_all(&[path.file_name().unwrap_or_default().as_bytes()]).concat();
        Ok(Self { entries: vec![Entry::on_disk(name, path, Ok(metadata))], zip: None })
    }

    /// Everything under a folder but the `excluded` files and folders. No link inside it is followed.
    pub fn of_folder(folder: &Path, excluded: &[&Path], limit: usize) -> Result<Self> {
        fs::read_dir(folder).while_trying("open", folder)?;
        let identity = |path: &Path| fs::symlink_metadata(path).ok().map(|file| (file.dev(), file.ino()));
        let excluded: Vec<_> = excluded.iter().filter_map(|path| identity(&path.canonicalize().ok()?)).collect();
        let walk = WalkDir::new(folder).min_depth(1).into_iter().filter_entry(|entry| {
            let is_excluded = || identity(entry.path()).is_some_and(|file| excluded.contains(&file));
            entry.depth() == 0 || !(kind::is_ignored(&entry.file_name().to_string_lossy()) || is_excluded())
        });
        let mut found = Vec::new();
        for entry in walk {
            match entry {
                Ok(entry) if entry.file_type().is_dir() && !is_hollow(entry.path()) => {}
                Ok(entry) => found.push((entry.path().to_owned(), fs::symlink_metadata(entry.path()))),
                Err(error) => {
                    let path = error.path().unwrap_or(folder).to_owned();
                    found.push((path, Err(error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into()))));
                }
            }
            if found.len() > limit {
                return Err(Error::invalid(folder, format!("it holds more than {limit} files; name a smaller folder")));
            }
        }
        let raw: Vec<_> =
            found.iter().map(|(path, _)| path.strip_prefix(folder).unwrap_or(path).as_os_str().as_bytes()).collect();
        let named = names::decode_all(&raw).into_iter().zip(found);
        Ok(Self::sorted(named.map(|(name, (path, metadata))| Entry::on_disk(name, &path, metadata)), None))
    }

    pub fn of_zip_file(path: &Path, limit: usize) -> Result<Self> {
        let file = File::open(path).while_trying("open", path)?;
        Self::of_zip(BufReader::new(file), limit).map_err(|reason| {
            Error::invalid(path, format!("cannot open it as a zip ({reason}); download it again, or give a folder"))
        })
    }

    /// The error is the reason, as a clause.
    pub fn of_zip(archive: impl Archive + 'static, limit: usize) -> Result<Self, String> {
        let zip = ZipArchive::new(Box::new(archive) as Box<dyn Archive>).map_err(|error| reason(&error))?;
        if zip.len() > limit {
            return Err(format!("it has more than {limit} entries"));
        }
        // The reader would show only the last of them.
        if zip.has_duplicate_names() {
            return Err("it holds two files of the same name".into());
        }
        let raw: Vec<_> = zip.file_names_raw().collect();
        let (mut entries, mut folders) = (Vec::new(), HashSet::new());
        for (index, name) in names::decode_all(&raw).into_iter().enumerate() {
            let file = zip.by_index_data(index).map_err(|error| reason(&error))?;
            if file.is_dir() || kind::is_ignored(&name) {
                let own: Vec<_> = name.split('/').take_while(|part| !kind::is_ignored(part)).collect();
                folders.insert(own.join("/"));
            } else {
                let place = if file.is_symlink() { Place::NotAFile } else { Place::Zip(index) };
                entries.push(Entry { name, size: file.size(), modified: file.last_modified().and_then(local), place });
            }
        }
        folders.remove("");
        for name in entries.iter().map(|entry| &entry.name) {
            name.match_indices('/').for_each(|(end, _)| _ = folders.remove(&name[..end]));
        }
        entries.extend(folders.iter().map(|folder| Entry::placeholder(folder)));
        Ok(Self::sorted(entries.into_iter(), Some(Mutex::new(zip))))
    }

    fn sorted(entries: impl Iterator<Item = Entry>, zip: Option<Mutex<ZipArchive<Box<dyn Archive>>>>) -> Self {
        let mut entries: Vec<_> = entries.filter(|entry| !entry.name.is_empty()).collect();
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Self { entries, zip }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Reads at most `limit` bytes of a file. The error is the reason, as a clause.
    pub fn read(&self, entry: &Entry, limit: u64) -> Result<Vec<u8>, String> {
        match (&entry.place, &self.zip) {
            (Place::Disk(path), _) => read_up_to(File::open(path).map_err(|error| error.to_string())?, limit),
            (Place::Zip(index), Some(zip)) => {
                let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
                read_up_to(zip.by_index(*index).map_err(|error| reason(&error))?, limit)
            }
            (Place::Unreadable(reason), _) => Err(reason.clone()),
            _ => Err("it is not a file".into()),
        }
    }
}

fn is_hollow(folder: &Path) -> bool {
    let is_ignored = |entry: fs::DirEntry| kind::is_ignored(&entry.file_name().to_string_lossy());
    fs::read_dir(folder).is_ok_and(|entries| entries.flatten().all(is_ignored))
}

pub fn read_up_to(file: impl Read, limit: u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    file.take(limit).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}

fn reason(error: &ZipError) -> String {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => "it needs a password".into(),
        ZipError::InvalidArchive(_) => "it is damaged, or is not a zip".into(),
        other => other.to_string(),
    }
}

/// A zip that records no time says 1980.
fn local(time: zip::DateTime) -> Option<Modified> {
    let [month, day, hour, minute, second] =
        [time.month(), time.day(), time.hour(), time.minute(), time.second()].map(u8::cast_signed);
    let time = DateTime::new(time.year().cast_signed(), month, day, hour, minute, second, 0).ok()?;
    (time.year() > 1980).then_some(Modified::Local(time))
}
