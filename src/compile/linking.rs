//! Whether a program can be linked statically, which makes each start cheaper, and still behave the same.

use super::Sources;
use crate::code::{Syntax, only_code};

/// Static C libraries handle code that mentions any of these badly.
const NEEDS_DYNAMIC: [&str; 6] = ["thread", "async", "dlopen", "iconv", "locale", "getpw"];
/// Functions that the C library calls itself. Linked statically, it would get the student's own.
const LIBRARY_NAMES: [&str; 12] =
    ["abort", "bsearch", "calloc", "exit", "fclose", "fflush", "free", "getenv", "malloc", "qsort", "realloc", "time"];
const LIBRARY_FAMILIES: [&str; 5] = ["mem", "stp", "str", "wcs", "wmem"];
const LINKER_SIGNS: [&str; 3] = ["ld returned", "linker", "linking with"];

pub fn may_be_static(sources: &Sources) -> bool {
    let language = &sources.language;
    let is_safe = |source: &[u8]| {
        let text = String::from_utf8_lossy(source);
        let is_c_family = Syntax::of(&language.name) == Some(Syntax::Braces);
        !(NEEDS_DYNAMIC.iter().any(|word| text.contains(word)) || (is_c_family && declares_library_name(source)))
    };
    let has_sanitizer = language.flags.iter().any(|flag| flag.starts_with("-fsanitize"));
    !language.static_flags.is_empty() && !has_sanitizer && sources.code().all(|file| is_safe(&file.bytes))
}

pub fn failed_to_link(words: &str) -> bool {
    LINKER_SIGNS.iter().any(|sign| words.contains(sign))
}

/// Whether such a name stands outside every function body and parameter list.
fn declares_library_name(source: &[u8]) -> bool {
    let is_library_name = |word: &str| {
        let in_family =
            LIBRARY_FAMILIES.iter().any(|family| word.strip_prefix(family).is_some_and(|rest| rest.len() >= 3));
        LIBRARY_NAMES.contains(&word) || (in_family && !["struct", "string"].contains(&word))
    };
    let code = String::from_utf8_lossy(&only_code(source, Syntax::Braces)).into_owned();
    let is_separator = |c: char| !c.is_alphanumeric() && c != '_';
    let mut depth = 0_i32;
    let mut pieces = code
        .lines()
        .filter(|line| !line.trim_start().starts_with('#'))
        .flat_map(|line| line.split_inclusive(is_separator));
    pieces.any(|piece| {
        let is_declared = depth == 0 && is_library_name(piece.trim_end_matches(is_separator));
        depth += i32::from(piece.ends_with(['{', '('])) - i32::from(piece.ends_with(['}', ')']));
        is_declared
    })
}
