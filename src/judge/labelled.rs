//! Runs a package's own submissions, to time them and to compare them with their labels.

use std::collections::BTreeMap;

use super::Judge;
use super::submission::Subject;
use crate::compile::{Build, NotOneProgram};
use crate::error::{Error, Result};
use crate::model::CaseResult;
use crate::problem::kattis::{Labelled, Package, Unusable};
use crate::process::{Executor, Program};

pub enum Readiness {
    Ready(Program),
    /// It cannot be built on this machine, for this reason.
    Skipped(String),
    /// It is no program at all.
    Stray,
    /// With the compiler's words.
    Broken(String),
}

/// One submission's results so far, by the index of the case.
pub type Record = BTreeMap<usize, CaseResult>;

impl Judge<'_> {
    pub fn prepare_labelled(
        &self,
        runner: &mut dyn Executor,
        package: &Package,
        labelled: &Labelled,
    ) -> Result<Readiness> {
        let loaded = package.load_program(
            &labelled.path,
            labelled.language.as_deref(),
            labelled.entrypoint.as_deref(),
            &self.problem.languages,
        );
        let sources = match loaded? {
            Ok(sources) => sources,
            Err(Unusable::NotOneProgram(NotOneProgram::NoSource { .. })) => return Ok(Readiness::Stray),
            Err(unusable) => return Ok(Readiness::Skipped(unusable.to_string())),
        };
        match self.prepare(runner, Subject::Sources(&sources)) {
            Ok(Build::Ready(program)) => Ok(Readiness::Ready(program)),
            Ok(Build::Failed(words)) => Ok(Readiness::Broken(words)),
            Err(Error::MissingTool { tool }) => Ok(Readiness::Skipped(format!("`{tool}` is not installed"))),
            Err(error) => Err(error),
        }
    }

    /// Runs the case unless the record has it.
    pub fn recorded<'r>(
        &self,
        runner: &mut dyn Executor,
        program: &Program,
        record: &'r mut Record,
        index: usize,
    ) -> &'r CaseResult {
        record.entry(index).or_insert_with(|| CaseResult {
            evidence: None,
            ..self.judge_case(runner, program, &self.problem.cases[index])
        })
    }
}
