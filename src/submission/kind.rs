//! What a handed-in file is, by its name and by its first bytes.

use super::names::{extension, file_name, without_extension};
use crate::compile::Languages;
use crate::files;
use crate::source::Syntax;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Source,
    /// A header, or anything else that a program may include.
    Data,
    Zip,
    Tar,
    Gzip,
    /// An archive that we cannot open, with the name of its format.
    Sealed(&'static str),
    Document,
    /// Built on the student's machine, perhaps from other source.
    Binary,
    Backup,
}

impl Kind {
    pub fn by_name(path: &str, languages: &Languages) -> Self {
        let name = file_name(path);
        if name.ends_with('~') || (name.starts_with('#') && name.ends_with('#')) || name.starts_with("~$") {
            return Self::Backup;
        }
        // An editor's extension writes the selected lines to this file to run them.
        if name.starts_with("tempCodeRunnerFile.") {
            return Self::Backup;
        }
        if languages.of_file(without_txt(name, languages)).is_some() {
            return Self::Source;
        }
        match extension(name).as_str() {
            "ipynb" => Self::Source,
            "zip" => Self::Zip,
            "tar" => Self::Tar,
            "gz" | "tgz" => Self::Gzip,
            "rar" => Self::Sealed("RAR"),
            "7z" => Self::Sealed("7-Zip"),
            "xz" | "bz2" | "zst" => Self::Sealed("compressed"),
            "pdf" | "doc" | "docx" | "odt" | "rtf" | "pages" | "ppt" | "pptx" | "xls" | "xlsx" | "html" | "htm"
            | "png" | "jpg" | "jpeg" | "heic" | "gif" | "bmp" | "mp4" | "mov" => Self::Document,
            "exe" | "o" | "obj" | "class" | "jar" | "pyc" | "dll" | "pdb" | "ilk" | "idb" | "gch" | "pch" => {
                Self::Binary
            }
            "bak" | "swp" | "swo" | "orig" | "save" => Self::Backup,
            _ if name == "a.out" => Self::Binary,
            _ => Self::Data,
        }
    }

    /// The kind that the bytes show, whatever the name claims.
    pub fn by_content(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'P', b'K', 3, 4, ..] => Some(Self::Zip),
            [0x1F, 0x8B, 8, ..] => Some(Self::Gzip),
            [b'R', b'a', b'r', b'!', 0x1A, ..] => Some(Self::Sealed("RAR")),
            [b'7', b'z', 0xBC, 0xAF, ..] => Some(Self::Sealed("7-Zip")),
            [b'%', b'P', b'D', b'F', b'-', ..] | [b'{', b'\\', b'r', b't', b'f', ..] => Some(Self::Document),
            [0xD0, 0xCF, 0x11, 0xE0, ..] | [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] => {
                Some(Self::Document)
            }
            [0x7F, b'E', b'L', b'F', ..] | [b'M', b'Z', _, 0, ..] => Some(Self::Binary),
            [0xCF, 0xFA, 0xED, 0xFE, ..] | [0xCA, 0xFE, 0xBA, 0xBE, ..] => Some(Self::Binary),
            _ if bytes.get(257..263).is_some_and(|mark| matches!(mark, b"ustar\0" | b"ustar ")) => Some(Self::Tar),
            _ => None,
        }
    }

    /// Whether the file is a program, or may hold one.
    pub fn may_hold_program(self) -> bool {
        matches!(self, Self::Source | Self::Zip | Self::Tar | Self::Gzip | Self::Sealed(_))
    }
}

/// Whether a path lies in what file managers, editors and build tools keep for themselves.
/// Some of those folders hold programs of their own, such as CMake's compiler probes.
pub fn is_ignored(path: &str) -> bool {
    ignored_from(path).is_some()
}

/// The index of the first part of the path that is ignored. A folder is known for a tool's by what it holds.
pub fn ignored_from(path: &str) -> Option<usize> {
    let parts: Vec<_> = path.split('/').collect();
    (0..parts.len()).find(|&at| {
        let (above, part) = (at.checked_sub(1).map_or("", |above| parts[above]), parts[at]);
        let is_environment = ["venv", "env"].contains(&above)
            && ["lib", "lib64", "bin", "scripts", "include", "share", "pyvenv.cfg"]
                .contains(&part.to_lowercase().as_str());
        (files::is_clutter(part) && !is_hidden_work(part))
            || is_environment
            || (above == "target" && ["debug", "release"].contains(&part))
            || matches!(part, "CMakeFiles" | "node_modules" | "site-packages")
            || part.starts_with("cmake-build-")
            || part.ends_with(".dSYM")
    })
}

/// A name such as `.109062002.c` or `.hw.zip`, whose dot is a slip. The files of editors and of macOS are not.
fn is_hidden_work(name: &str) -> bool {
    let is_program = Syntax::of_file(name).is_some() || ["zip", "rar", "7z"].contains(&extension(name).as_str());
    let is_number = name.trim_start_matches('.').bytes().all(|byte| byte.is_ascii_digit());
    (is_program || is_number) && !name.starts_with("._") && !name.starts_with(".#")
}

/// Notepad saves `main.c` as `main.c.txt`.
pub fn without_txt<'a>(path: &'a str, languages: &Languages) -> &'a str {
    let inner = without_extension(path);
    if extension(path) == "txt" && languages.is_code(inner) { inner } else { path }
}

/// The name that a file has once it is read as code.
pub fn built_name(path: &str, languages: &Languages) -> String {
    match extension(path).as_str() {
        "ipynb" => format!("{}.py", without_extension(path)),
        _ => without_txt(path, languages).to_owned(),
    }
}
