//! What `test` and `check` leave for a CI service: JUnit XML, and GitHub's annotations and step summary.

use std::env;
use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::output::{self, on_github};
use super::{Format, Options};
use crate::error::{FileContext, Result};
use crate::files;
use crate::model::{ProblemCheck, Results};
use crate::report::github::{self, Annotation};
use crate::report::junit;

#[derive(clap::Args)]
#[group(id = "ci")]
#[command(about = None, long_about = None)]
pub struct Args {
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Args {
    /// `source` finds one of the submission's files on disk by its name, or without a name its main file.
    pub fn report_test(
        &self,
        results: &Results,
        source: &dyn Fn(Option<&str>) -> Option<PathBuf>,
        options: &Options,
    ) -> Result<()> {
        self.write_junit(|| junit::of_results(results))?;
        for submission in results.submissions.iter().filter(|_| on_github()) {
            let annotations = submission.programs().flat_map(|(part, program)| {
                github::annotate_submission(part.map_or(&results.problem, |part| &part.problem), program, source)
            });
            let annotations = annotations.collect();
            tell_github(annotations, &github::summarise_submission(&results.title, submission), options);
        }
        Ok(())
    }

    pub fn report_check(&self, checks: &[ProblemCheck], options: &Options) -> Result<()> {
        self.write_junit(|| junit::of_checks(checks))?;
        if on_github() {
            tell_github(github::annotate_checks(checks), &github::summarise_checks(checks), options);
        }
        Ok(())
    }

    fn write_junit(&self, xml: impl FnOnce() -> String) -> Result<()> {
        self.junit.as_ref().map_or(Ok(()), |path| files::write_atomically(path, xml().as_bytes()))
    }
}

/// The verdict stands even if GitHub cannot be told of it.
fn tell_github(mut annotations: Vec<Annotation>, summary: &str, options: &Options) {
    for file in annotations.iter_mut().filter_map(|annotation| annotation.file.as_mut()) {
        *file = in_workspace(file);
    }
    // These are the only workflow commands, so they go past `output`, which would defuse them.
    // The runner reads both streams, and stdout may be one JSON document.
    let commands = github::commands(&annotations);
    let _ = match options.format {
        Format::Text => io::stdout().write_all(commands.as_bytes()),
        Format::Json => io::stderr().write_all(commands.as_bytes()),
    };
    let Some(path) = env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return;
    };
    let file = OpenOptions::new().append(true).create(true).open(&path);
    let written = file.and_then(|mut file| file.write_all(summary.as_bytes()));
    if let Err(error) = written.while_trying("write", Path::new(&path)) {
        output::notice(&format!("There is no step summary: {error}."));
    }
}

/// GitHub finds a file by its path from the top of the checkout.
fn in_workspace(file: &Path) -> PathBuf {
    let from_top = || {
        let here = env::current_dir().ok()?;
        let top = env::var_os("GITHUB_WORKSPACE").map_or(here.clone(), PathBuf::from).canonicalize().ok()?;
        Some(files::join_tidily(&here, file).strip_prefix(top).ok()?.to_owned())
    };
    from_top().unwrap_or_else(|| file.to_owned())
}
