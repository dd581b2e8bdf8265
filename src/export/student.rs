//! The kit that students test with at home: the statement and the visible cases.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::copy::ProblemCopy;
use super::{Exported, destination};
use crate::course::Assignment;
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::messages::{Message, listed, message};
use crate::problem::{Case, PICTURES, Problem, STATEMENT_FOLDERS};
use crate::{files, text};

const DOCUMENTS: [&str; 7] = ["md", "txt", "html", "pdf", "tex", "rst", "docx"];

/// A zip holds the problem's folder; any other `out` is that folder.
pub fn export(assignment: &Assignment, out: &Path) -> Result<Exported> {
    let problem = assignment.problem;
    if problem.cases.iter().all(|case| problem.is_hidden(case)) {
        let message = "every case is hidden, so students would have nothing to test with; add a group that is not";
        return Err(Error::invalid(&problem.folder, message));
    }
    destination::deliver(out, |top| {
        let folder = if destination::is_zip(out) { top.join(&problem.name) } else { top.to_owned() };
        let mut copy = ProblemCopy::start(problem, &folder, true)?;
        let statement = statement_files(problem)?;
        statement.iter().try_for_each(|file| copy.take(file))?;
        let left_out = copy.left_out()?;
        let kit = copy.finish()?;
        refuse_hidden_inputs(problem, &kit)?;
        files::write(&folder.join("README.md"), readme(assignment, &kit).as_bytes())?;
        // A kit is often handed out as a git repository, which must not convert the cases' line ends.
        files::write(&folder.join(".gitattributes"), b"* -text\n")?;

        let mut notes = Vec::from_iter(hidden_cases(problem, &kit).map(|sentence| sentence.to_string()));
        if statement.is_empty() {
            notes.push("There is no statement; name it statement.md or statement.pdf to have it included.".into());
        }
        if kit.judge_programs().next().is_some() {
            let role = if kit.interactor.is_some() { "interactor" } else { "checker" };
            notes.push(format!(
                "Testing needs the {role}, so students can read it: see that it gives no solution away."
            ));
        }
        if !left_out.is_empty() {
            notes.push(format!("Left out: {}.", listed(&left_out)));
        }
        Ok(Exported { cases: kit.cases.len(), notes })
    })
}

/// A folder that is copied whole, such as a checker's, may hold a copy of a hidden input.
fn refuse_hidden_inputs(problem: &Problem, kit: &Problem) -> Result<()> {
    let digest = |path: &Path| {
        let bytes = files::read(path).ok().filter(|bytes| !bytes.trim_ascii().is_empty())?;
        Some(Digest::default().with(bytes).finish())
    };
    let hidden = problem.cases.iter().filter(|case| problem.is_hidden(case));
    let mut secret: BTreeMap<_, _> = hidden.filter_map(|it| Some((digest(&it.invocation.stdin)?, &it.name))).collect();
    // An input that is also a visible case's is no secret.
    for shown in kit.cases.iter().filter_map(|case| digest(&case.invocation.stdin)) {
        secret.remove(&shown);
    }
    let of_cases: BTreeSet<_> = kit.cases.iter().flat_map(Case::own_paths).collect();
    for name in files::list(&kit.folder)? {
        let path = kit.folder.join(&name);
        if !of_cases.contains(&path)
            && let Some(case) = digest(&path).and_then(|digest| secret.get(&digest))
        {
            let message = format!(
                "the kit would hold `{}`, which is the input of the hidden case `{case}`; remove that file",
                name.display()
            );
            return Err(Error::invalid(&problem.folder, message));
        }
    }
    Ok(())
}

/// Only files that are known to be for students: anything else in the folder may be a solution.
fn statement_files(problem: &Problem) -> Result<Vec<PathBuf>> {
    let names = files::list(&problem.folder)?;
    let has_extension = |name: &Path, known: &[&str]| {
        name.extension().is_some_and(|extension| known.iter().any(|known| extension.eq_ignore_ascii_case(known)))
    };
    let is_statement = |name: &&PathBuf| {
        let path = name.to_string_lossy().to_lowercase();
        match path.split_once('/') {
            // Packages keep the slides that explain the solution beside the statement.
            Some((top, rest)) => STATEMENT_FOLDERS.contains(&top) && !rest.contains("solution"),
            None => {
                let stem = path.split('.').next().unwrap_or_default();
                ["statement", "problem"].contains(&stem) && has_extension(name, &DOCUMENTS)
            }
        }
    };
    let mut found: Vec<_> = names.iter().filter(is_statement).map(|name| problem.folder.join(name)).collect();
    let mut words = String::new();
    for document in found.iter().filter(|file| has_extension(file, &["md", "html", "tex", "rst"])) {
        words += &text::decode(&files::read(document)?).text;
    }
    let is_shown = |name: &&PathBuf| has_extension(name, &PICTURES) && words.contains(&*name.to_string_lossy());
    found.extend(names.iter().filter(is_shown).map(|name| problem.folder.join(name)));
    Ok(found)
}

fn hidden_cases(problem: &Problem, kit: &Problem) -> Option<Message> {
    let hidden = problem.cases.len() - kit.cases.len();
    // Where other rules give the score, the kit's points are no part of the whole.
    let share = match problem.scoring {
        None => message!("kit-worth", points = kit.max_score().value(), total = problem.max_score().value()),
        Some(_) => message!("kit-is-no-grade"),
    };
    (hidden > 0)
        .then(|| message!("two-sentences", first = message!("kit-hidden-cases", cases = hidden), second = share))
}

fn readme(assignment: &Assignment, kit: &Problem) -> String {
    let Assignment { problem, languages, .. } = assignment;
    let opening =
        message!("kit-readme", title = &problem.title, cases = kit.cases.len(), version = env!("CARGO_PKG_VERSION"));
    let languages = (!languages.is_empty()).then(|| message!("kit-languages", languages = languages.join(", ")));
    let paragraphs = [opening].into_iter().chain(hidden_cases(problem, kit)).chain(languages);
    paragraphs.map(|paragraph| format!("{paragraph}\n")).collect::<Vec<_>>().join("\n")
}
