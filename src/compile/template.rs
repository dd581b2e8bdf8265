//! Fills the placeholders in a language's commands.

use std::collections::HashSet;

use super::Sources;

/// The compile command. `extra` goes with the row's own flags.
pub fn compile_command(sources: &Sources, extra: &[String]) -> Vec<String> {
    fill(&sources.language.compile, sources, &as_operand(&sources.main), extra)
}

/// The run command. The launcher fills `{dir}`, `{memory}` and `{stack}`.
pub fn run_command(sources: &Sources) -> Vec<String> {
    fill(&sources.language.run, sources, &sources.main, &[])
}

fn fill(template: &[String], sources: &Sources, main: &str, extra: &[String]) -> Vec<String> {
    let language = &sources.language;
    let fill_word = |word: &String| match word.as_str() {
        "{flags}" => [&language.flags[..], extra].concat(),
        "{libraries}" => language.libraries.clone(),
        "{sources}" => compiled_files(sources).into_iter().map(as_operand).collect(),
        _ => vec![word.replace("{standard}", &language.standard).replace("{main}", main)],
    };
    template.iter().flat_map(fill_word).collect()
}

/// The source files, less any that another one includes whole, as beginners do.
fn compiled_files(sources: &Sources) -> Vec<&str> {
    let texts: Vec<_> = sources.code().map(|file| String::from_utf8_lossy(&file.bytes)).collect();
    let directives = texts.iter().flat_map(|text| text.lines()).filter(|line| line.trim_start().starts_with('#'));
    let included: HashSet<&str> = directives.filter_map(|line| line.split('"').nth(1)?.rsplit('/').next()).collect();
    let is_compiled =
        |name: &&str| *name == sources.main || !name.rsplit('/').next().is_some_and(|name| included.contains(name));
    sources
        .files
        .iter()
        .map(|file| file.name.as_str())
        .filter(|name| sources.language.is_source(name))
        .filter(is_compiled)
        .collect()
}

/// Keeps a file's name from being read as an option, or as a file of options.
fn as_operand(name: &str) -> String {
    if name.starts_with(['-', '@']) { format!("./{name}") } else { name.to_owned() }
}
