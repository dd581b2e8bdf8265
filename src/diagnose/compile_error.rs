//! Findings on a program that does not compile.

use super::places::places;
use super::source;
use crate::compile::{CompileFailure, Sources};
use crate::model::{Diagnostic, Kind};
use crate::source::lookalikes;

pub fn explain_compile_error(sources: &Sources, failure: &CompileFailure) -> Vec<Diagnostic> {
    let output = &failure.output;
    let no_main = output.contains("undefined reference to `main'").then(|| Diagnostic::new(Kind::NoMain));
    let gets = (sources.language.is_c_family() && output.contains("gets")).then(|| source::gets(sources)).flatten();
    let causes: Vec<_> = [pasted_character(sources), python2(sources), gets, no_main].into_iter().flatten().collect();
    if causes.is_empty() { Vec::from_iter(first_error(sources, output)) } else { causes }
}

fn pasted_character(sources: &Sources) -> Option<Diagnostic> {
    sources.trees().find_map(|(file, tree)| {
        let first = lookalikes(&tree).into_iter().next()?;
        let diagnostic = Diagnostic::new(Kind::PastedCharacter).with("what", first.kind);
        let diagnostic =
            diagnostic.with("code", format!("U+{:04X}", first.found as u32)).with("meant", first.meant.to_string());
        Some(diagnostic.at(sources.span(&file.name, crate::text::line_at(&file.bytes, first.edit.range.start))))
    })
}

fn python2(sources: &Sources) -> Option<Diagnostic> {
    sources.trees().find_map(|(file, tree)| {
        let statement = tree.nodes().find(|node| node.kind() == "print_statement")?;
        Some(Diagnostic::new(Kind::Python2).at(sources.span(&file.name, statement.line())))
    })
}

/// gcc and javac put the place on the line of the error, rustc on the next, and Python before it.
fn first_error(sources: &Sources, output: &str) -> Option<Diagnostic> {
    let lines: Vec<_> = output.lines().collect();
    let is_error = |line: &&str| {
        line.starts_with("error")
            || line.contains(" error: ")
            || line.split(':').next().is_some_and(|it| it.ends_with("Error"))
    };
    let index = lines.iter().position(is_error)?;
    let nearby = lines[index..].iter().take(2).chain(lines[..index].iter().rev());
    let at = nearby.into_iter().find_map(|line| places(line, sources).next())?;
    let error = lines[index]
        .split_once("error")
        .map_or(lines[index], |(_, rest)| rest.split_once(": ").map_or(rest, |it| it.1));
    Some(Diagnostic::new(Kind::CompileError).with("error", error.trim()).at(Some(at)))
}
