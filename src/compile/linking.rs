//! Whether a program can be linked statically, which makes each start cheaper, and still behave the same.

use super::Sources;
use crate::source::Tree;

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
        let tree = language.syntax.filter(|syntax| syntax.is_c_family()).map(|syntax| Tree::parse(source, syntax));
        !NEEDS_DYNAMIC.iter().any(|word| text.contains(word)) && !tree.is_some_and(|tree| declares_library_name(&tree))
    };
    let has_sanitizer = language.flags.iter().any(|flag| flag.starts_with("-fsanitize"));
    !language.static_flags.is_empty() && !has_sanitizer && sources.code().all(|file| is_safe(&file.bytes))
}

pub fn failed_to_link(output: &str) -> bool {
    LINKER_SIGNS.iter().any(|sign| output.contains(sign))
}

/// Whether such a name stands outside every function body and parameter list.
fn declares_library_name(tree: &Tree) -> bool {
    let is_library_name = |word: &str| {
        let in_family =
            LIBRARY_FAMILIES.iter().any(|family| word.strip_prefix(family).is_some_and(|rest| rest.len() >= 3));
        LIBRARY_NAMES.contains(&word) || in_family
    };
    let mut names = tree.nodes().filter(|node| node.kind() == "identifier" && is_library_name(node.text()));
    tree.is_empty()
        || names.any(|name| !name.ancestors().any(|it| matches!(it.kind(), "compound_statement" | "parameter_list")))
}
