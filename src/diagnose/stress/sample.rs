//! Tries a program on an input that no case holds.

use crate::compile::Executable;
use crate::diagnose::judge_and_explain;
use crate::error::{Error, Result};
use crate::judge::{CaseRecord, LoadedCase, Solution, Tools};
use crate::model::Verdict;
use crate::problem::Case;
use crate::process::Executor;

/// A valid input with the reference's solution.
#[derive(Clone)]
pub struct Sample {
    pub input: Vec<u8>,
    pub held_open: bool,
    pub answer: Vec<u8>,
    pub stop_line: Option<usize>,
}

pub struct Failure {
    pub sample: Sample,
    pub actual: Vec<u8>,
    pub record: CaseRecord,
}

pub struct Sampler<'a> {
    pub tools: Tools<'a>,
    /// How a generated input is run: with stdin closed, and held open.
    cases: [Case; 2],
}

impl<'a> Sampler<'a> {
    pub fn new(tools: Tools<'a>) -> Self {
        let mut cases =
            [(); 2].map(|()| Case::new("this input".into(), "".into(), "".into(), tools.judge.problem.policy));
        cases.iter_mut().for_each(|case| case.expected.ignored = tools.judge.problem.ignored.clone());
        cases[1].invocation.held_open = true;
        Self { tools, cases }
    }

    pub fn case(&self, held_open: bool) -> &Case {
        &self.cases[usize::from(held_open)]
    }

    pub fn sample(&self, input: Vec<u8>, held_open: bool, solution: Solution) -> Sample {
        Sample { stop_line: self.tools.stop_line(&input, &solution), input, held_open, answer: solution.answer }
    }

    pub fn try_sample(
        &self,
        executor: &mut dyn Executor,
        executable: &Executable,
        sample: Sample,
    ) -> Result<Option<Failure>> {
        let Sample { input, held_open, answer, stop_line } = sample;
        let loaded = LoadedCase { case: self.case(held_open), input, answer, stop_line };
        let (record, actual) = judge_and_explain(self.tools.judge, executor, executable, &loaded)?;
        let sample = Sample { input: loaded.input, held_open, answer: loaded.answer, stop_line };
        match record.verdict {
            Verdict::Accepted => Ok(None),
            Verdict::JudgeError => Err(Error::Machine(record.details().trim().to_owned())),
            _ => Ok(Some(Failure { sample, actual, record })),
        }
    }
}
