//! Findings on a program that does not compile.

use super::missing_definition::missing_definition;
use super::places::places;
use super::source;
use crate::compile::{CompileFailure, Sources};
use crate::model::{Diagnostic, Kind};
use crate::problem::Problem;
use crate::source::{Node, Syntax, lookalikes};

pub fn explain_compile_error(problem: &Problem, sources: &Sources, failure: &CompileFailure) -> Vec<Diagnostic> {
    let output = &failure.output;
    let no_main = output.contains("undefined reference to `main'").then(|| Diagnostic::new(Kind::NoMain));
    let gets = (sources.language.is_c_family() && output.contains("gets")).then(|| source::gets(sources)).flatten();
    let causes: Vec<_> = [
        pasted_character(sources),
        python2(sources),
        newer_version(sources, output),
        gets,
        no_main,
        missing_definition(problem, sources, output),
    ]
    .into_iter()
    .flatten()
    .collect();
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

/// Code that is right from Python 3.12 or Java 25 on.
fn newer_version(sources: &Sources, output: &str) -> Option<Diagnostic> {
    sources.trees().filter(|(_, tree)| !tree.has_errors()).find_map(|(file, tree)| {
        let is_newer = |node: &Node| match (tree.syntax, node.kind()) {
            (Syntax::Python, "interpolation") => {
                let quote = node.parent().and_then(|string| string.text().chars().last());
                output.contains("f-string") && quote.is_some_and(|quote| node.text().contains([quote, '\\']))
            }
            (Syntax::Java, "method_declaration") => {
                let is_main = node.field("name").is_some_and(|name| name.text() == "main");
                is_main && (output.is_empty() || node.parent_kind() == "program")
            }
            _ => false,
        };
        Some(Diagnostic::new(Kind::NewerVersion).at(sources.span(&file.name, tree.nodes().find(is_newer)?.line())))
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
