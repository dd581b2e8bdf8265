//! Names the function, class or file that the teacher's code needs and a hand-in lacks.

use std::sync::LazyLock;

use regex::Regex;

use crate::compile::Sources;
use crate::model::{Diagnostic, Kind};
use crate::problem::Problem;
use crate::source::definitions;

/// How each linker, compiler and interpreter says it.
static COMPLAINT: LazyLock<Regex> = LazyLock::new(|| {
    let starts = [
        r"undefined reference to [`'‘](?:\w+::)*",
        r"symbol: +(?:method|class|variable) ",
        r"cannot find (?:function|type|value|struct)[^`\n]*`|unresolved import `(?:\w+::)*|file not found for module `",
        r"cannot import name '|module '[\w.]+' has no attribute '|object has no attribute '|No module named '|NameError: name '",
        r"has no member named [‘']",
    ];
    Regex::new(&format!(r"(?:{})(\w+)", starts.join("|"))).expect("the pattern is valid")
});

/// `said` is what the compiler or the program printed. Only a name that the teacher's code holds is believed.
pub fn missing_definition(problem: &Problem, sources: &Sources, said: &str) -> Option<Diagnostic> {
    let language = &sources.language;
    let provided: Vec<_> = problem
        .build_plans()
        .flat_map(|plan| plan.provided_for(language))
        .filter(|file| language.is_code(&file.name))
        .collect();
    // Most runs end here, without the cost of compiling the pattern.
    if provided.is_empty() || said.is_empty() {
        return None;
    }
    let is_needed =
        |name: &&str| *name != "main" && provided.iter().any(|file| language.outline(&file.bytes).uses.contains(*name));
    let name = COMPLAINT.captures_iter(said).filter_map(|found| Some(found.get(1)?.as_str())).find(is_needed)?;

    let own = || sources.code().filter(|file| sources.originals.contains_key(&file.name));
    let defined: Vec<_> =
        own().flat_map(|file| language.syntax.map(|syntax| definitions(&file.bytes, syntax))).flatten().collect();
    // An error about one of the student's own variables is no missing definition.
    if !language.is_c_family()
        && defined.iter().all(|it| it != name)
        && own().any(|file| language.outline(&file.bytes).uses.contains(name))
    {
        return None;
    }
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    let is_near =
        |other: &&String| *other != name && strsim::damerau_levenshtein(&plain(other), &plain(name)) <= name.len() / 4;
    let other = defined.iter().find(is_near).map_or("none", String::as_str);
    Some(Diagnostic::new(Kind::MissingDefinition).with("name", name).with("other", other))
}
