//! The grammars that dauber has.

use std::path::Path;
use std::sync::LazyLock;

use serde::Deserialize;
use tree_sitter::Language;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Syntax {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

static GRAMMARS: LazyLock<[Language; 5]> = LazyLock::new(|| {
    [
        tree_sitter_c::LANGUAGE,
        tree_sitter_cpp::LANGUAGE,
        tree_sitter_java::LANGUAGE,
        tree_sitter_python::LANGUAGE,
        tree_sitter_rust::LANGUAGE,
    ]
    .map(Language::new)
});

impl Syntax {
    /// The syntax that a file's extension usually means.
    pub fn of_file(name: &str) -> Option<Self> {
        Some(match Path::new(name).extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "py" | "py3" => Self::Python,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    pub fn is_c_family(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    pub(super) fn grammar(self) -> &'static Language {
        &GRAMMARS[self as usize]
    }
}
