//! The zip that a teacher uploads.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Visibility, binary};
use crate::course::{Assignment, Part};
use crate::diagnose::known_mistakes;
use crate::error::{Error, Result};
use crate::export::Exported;
use crate::export::assignment::{start_copy, write_settings};
use crate::export::destination::{self, write_script};
use crate::files;
use crate::problem::{Framework, Problem};
use crate::text::count;

/// The Ubuntu packages for each language. Rust has none here, as Ubuntu 22.04's is too old for the
/// edition that dauber asks for, and its complaints would be taken for the student's compile errors.
const PACKAGES: [(&str, &[&str]); 4] =
    [("c", &["gcc", "libc6-dev"]), ("cpp", &["g++"]), ("java", &["openjdk-17-jdk-headless"]), ("python", &["python3"])];

const DEFAULT_TIMEOUT_MINUTES: f64 = 10.0;

pub struct Settings<'a> {
    /// The dauber to carry, if not the running one.
    pub binary: Option<&'a Path>,
    /// A script for setup.sh to run last.
    pub setup: Option<&'a Path>,
    pub show_hidden: Visibility,
}

pub fn export(assignment: &Assignment, settings: &Settings, out: &Path) -> Result<Exported> {
    if let Some(problem) =
        assignment.problems().find(|it| it.scoring.as_ref().is_some_and(|scoring| scoring.is_open_ended))
    {
        let message =
            "the package sets no highest score, which Gradescope needs; give its groups a `max_score` or a `range`";
        return Err(Error::invalid(&problem.folder, message));
    }
    let (packages, unknown): (Vec<_>, Vec<_>) = assignment.parts.iter().map(packages).unzip();
    let packages: BTreeSet<_> = packages.into_iter().flatten().collect();
    let unknown = Vec::from_iter(unknown.into_iter().flatten().collect::<BTreeSet<_>>());
    destination::deliver(out, |folder| {
        binary::install(settings.binary, &folder.join("bin"))?;
        let top = folder.join("problem").join(&assignment.name);
        for part in &assignment.parts {
            let mut copy = start_copy(assignment, part, &top, false)?;
            copy.take(&known_mistakes::path(&part.problem))?;
            copy.finish()?;
        }
        write_settings(assignment, &assignment.parts.iter().map(|part| (part, part.points)).collect::<Vec<_>>(), &top)?;

        let run = include_str!("../templates/run_autograder").replace("after-published", &settings.show_hidden.flag());
        write_script(&folder.join("run_autograder"), &run)?;
        write_script(&folder.join("setup.sh"), include_str!("../templates/setup.sh"))?;
        files::write(
            &folder.join("packages.txt"),
            packages.iter().map(|name| format!("{name}\n")).collect::<String>().as_bytes(),
        )?;
        if let Some(setup) = settings.setup {
            write_script(&folder.join("extra-setup.sh"), &crate::text::decode(&files::read(setup)?).text)?;
        }
        let cases = assignment.problems().map(|problem| problem.cases.len()).sum();
        Ok(Exported { cases, notes: notes(assignment, settings, &unknown) })
    })
}

/// The packages for the languages that students or the problem's judges use, and the languages that have none.
fn packages(part: &Part) -> (BTreeSet<&'static str>, Vec<String>) {
    let problem = &part.problem;
    let mut languages: BTreeSet<String> = part.allowed_languages.iter().cloned().collect();
    if languages.is_empty() {
        languages.extend(problem.build.languages.iter().cloned());
    }
    if languages.is_empty() {
        languages.extend(problem.languages.names().map(str::to_owned));
    }
    for judge in problem.judge_programs() {
        languages.extend(judge.program.load(&problem.languages).map(|sources| sources.language.name));
    }
    let known = PACKAGES.into_iter().filter(|(language, _)| languages.remove(*language));
    let mut packages: BTreeSet<_> = known.flat_map(|(_, packages)| packages.iter().copied()).collect();
    packages.extend(match problem.suite.as_ref().and_then(|suite| suite.framework) {
        Some(Framework::Pytest) => &["python3", "python3-pytest"][..],
        Some(Framework::Junit) => &["junit5"],
        Some(Framework::Unittest) | None => &[],
    });
    packages.extend(
        problem.languages.iter().any(|it| it.compile.first().is_some_and(|tool| tool == "make")).then_some("make"),
    );
    (packages, languages.into_iter().collect())
}

fn notes(assignment: &Assignment, settings: &Settings, unknown_languages: &[String]) -> Vec<String> {
    let mut notes =
        vec![format!("On Gradescope, set the assignment's autograder points to {}.", assignment.automatic_points())];
    notes.extend(
        assignment.manual.iter().map(|item| {
            format!("Add `{}` there as a manually graded question of {} points.", item.name, item.max_score)
        }),
    );
    if settings.setup.is_none() && !unknown_languages.is_empty() {
        notes.push(format!(
            "setup.sh installs nothing for {}, so work that needs it will not be graded. Give --setup a script that \
             installs it, or list the course's languages under [submissions] in problem.toml.",
            unknown_languages.join(" or ")
        ));
    }
    let seconds = |problem: &Problem| {
        problem.limits.wall.as_secs_f64()
            * problem.skip_after_timeouts.unwrap_or(usize::MAX).min(problem.cases.len()) as f64
    };
    let slowest: f64 = assignment.problems().map(seconds).sum();
    if slowest > DEFAULT_TIMEOUT_MINUTES * 60.0 {
        notes.push(format!(
            "A program that never ends can take {}, and by default Gradescope gives up after {DEFAULT_TIMEOUT_MINUTES} with a score of 0. \
             Raise its timeout, or set `skip_after_timeouts` in problem.toml.",
            count((slowest / 60.0).ceil() as usize, "minute")
        ));
    }
    notes
}
