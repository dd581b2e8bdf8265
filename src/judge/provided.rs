//! Makes sure of the teacher's own files before any student is blamed for them.

use super::Machine;
use crate::compile::{self, Language, Sources};
use crate::error::{Error, Result};
use crate::files::NamedFile;
use crate::problem::{Framework, Problem};
use crate::process::{Executor, Limits, RunSpec};
use crate::source::Syntax;

pub fn verify_provided(problem: &Problem, machine: &Machine) -> Result<()> {
    if problem.build.provided.is_empty() && problem.suite.is_none() || problem.imported.is_some() {
        return Ok(());
    }
    let executor = &mut machine.executor();
    verify_framework(problem, machine, executor)?;
    for files in problem.build_plans().flat_map(|plan| &plan.provided).map(|set| &set.files) {
        for sources in problem.languages.iter().flat_map(|language| alone(files, language, problem)) {
            match machine.builder().build(executor, &sources) {
                Ok(Err(failure)) => {
                    let blamed = sources
                        .code()
                        .min_by_key(|file| failure.output.find(&format!("{}:", file.name)).unwrap_or(usize::MAX));
                    return Err(Error::invalid(
                        problem.folder.join(blamed.map_or(&sources.main, |file| &file.name)),
                        format!("it does not compile:\n{failure}"),
                    ));
                }
                // Nobody may use that language.
                Ok(Ok(_)) | Err(Error::MissingTool { .. }) => {}
                Err(error) => return Err(error),
            }
        }
    }
    problem.reference.iter().try_for_each(|reference| machine.build_reference(executor, problem, reference).map(drop))
}

/// Builds that hold only provided files, and that fail only if those are wrong.
fn alone(files: &[NamedFile], language: &Language, problem: &Problem) -> Vec<Sources> {
    let has = |name: &str| files.iter().any(|file| std::path::Path::new(&file.name).ends_with(name));
    let imports =
        files.iter().filter(|it| language.is_code(&it.name)).flat_map(|it| language.outline(&it.bytes).imports);
    let needs_student = imports.into_iter().any(|import| import.is_local && !has(&import.name));
    let mut found: Vec<_> = files
        .iter()
        .filter(|it| language.is_source(&it.name))
        .map(|it| Sources::new(language, files.to_vec(), &it.name))
        .collect();
    match language.syntax {
        Some(Syntax::C | Syntax::Cpp) if !needs_student && language.takes_flags() => {
            found.truncate(1);
            for sources in &mut found {
                sources.language = language.with_flags(&["-fsyntax-only"]);
                problem.build.add_to_commands(&mut sources.language, files);
            }
        }
        Some(Syntax::Python) => {}
        // These cannot be compiled without the student's part, so only their syntax tells.
        Some(Syntax::Java | Syntax::Rust) if problem.reference.is_none() => {
            found.retain(|sources| sources.trees().any(|(file, tree)| file.name == sources.main && tree.has_errors()))
        }
        _ => found.clear(),
    }
    found
}

fn verify_framework(problem: &Problem, machine: &Machine, executor: &mut dyn Executor) -> Result<()> {
    let Some(suite) = &problem.suite else { return Ok(()) };
    let (language, request, advice) = match suite.framework {
        Some(Framework::Pytest) => ("a.py", "import pytest\n", "pytest; install it for the `python3` that is on PATH"),
        Some(Framework::Junit) => (
            "a.java",
            "import org.junit.platform.launcher.Launcher; import org.junit.jupiter.api.Test;\n",
            "JUnit 5; install the package junit5, or list junit-platform-console-standalone.jar in `provided`",
        ),
        Some(Framework::Unittest) | None => return Ok(()),
    };
    let Some(mut probe) = problem.languages.of_file(language).and_then(|it| compile::sample(it, request)) else {
        return Ok(());
    };
    let plan = &suite.files[0].plan;
    probe.files.extend(plan.provided_for(&probe.language).iter().filter(|file| file.name.ends_with(".jar")).cloned());
    plan.add_to_commands(&mut probe.language, &[]);
    let works = match machine.builder().build(executor, &probe)? {
        Ok(built) if probe.language.runs_its_source() => {
            executor.run(&RunSpec::new(&built.program, Limits::GENEROUS))?.succeeded()
        }
        built => built.is_ok(),
    };
    if works { Ok(()) } else { Err(Error::Machine(format!("this problem needs {advice}"))) }
}
