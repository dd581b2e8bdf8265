//! Reads a problem in whichever format it has, and does the work that only that format asks for.

use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::judge::{Machine, Progress, Tools};
use crate::kattis::{self, Package};
use crate::model::{Fault, ProblemCheck};
use crate::problem::{ASSIGNMENT, Problem, find_manifest, is_assignment, load_folder};

pub struct LoadedProblem {
    pub problem: Problem,
    package: Option<Package>,
}

/// The problem may lack cases or answers: `check` reports that, and judging refuses it.
pub fn load(folder: &Path, inherited: &[PathBuf]) -> Result<LoadedProblem> {
    if kattis::is_package(folder) {
        return kattis::load(folder, inherited)
            .map(|(problem, package)| LoadedProblem { problem, package: Some(package) });
    }
    Ok(LoadedProblem { problem: load_folder(folder, inherited)?, package: None })
}

/// Whether some file says that this folder is a problem or an assignment.
pub fn has_manifest(folder: &Path) -> bool {
    find_manifest(folder).is_file() || is_assignment(folder) || kattis::is_package(folder)
}

pub fn is_manifest(file: &Path) -> bool {
    file.is_file()
        && (file.ends_with(kattis::METADATA)
            || file.ends_with(ASSIGNMENT)
            || find_manifest(&file.with_file_name("")).file_name() == file.file_name())
}

impl LoadedProblem {
    /// The problem, with whatever limits it leaves to be measured on this machine.
    pub fn calibrated(mut self, machine: &Machine, progress: Progress) -> Result<Problem> {
        if let Some(package) = &self.package {
            kattis::calibrate(&mut self.problem, package, machine, progress)?;
        }
        Ok(self.problem)
    }

    /// What was passed over while it was read.
    pub fn notes(&self) -> &[String] {
        self.package.as_ref().map_or(&[], |package| &package.notes)
    }

    /// Runs the tests that it brings for its validators.
    pub fn check_validators(&self, tools: &Tools, machine: &Machine) -> Result<Vec<Fault>> {
        self.package.as_ref().map_or(Ok(Vec::new()), |package| kattis::check_validators(package, tools, machine))
    }

    /// Runs the submissions that it brings, and keeps the limits that follow from them.
    pub fn check_submissions(&mut self, machine: &Machine, check: &mut ProblemCheck, progress: Progress) -> Result<()> {
        let Self { problem, package } = self;
        package.iter().try_for_each(|package| kattis::check_labels(problem, package, machine, check, progress))
    }
}
