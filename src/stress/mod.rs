//! Finds a small input on which a program fails, from the problem's generator and reference.

mod annotate;
mod reduce;
mod save;
mod schedule;

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

pub use save::{check_name, save};

use crate::compare::split_lines;
use crate::error::{Error, Result};
use crate::judge::{Judge, Solution, Tools, Trial};
use crate::model::{CaseResult, Counterexample, Verdict};
use crate::problem::Case;
use crate::process::{Executor, Program};
use schedule::Attempt;

/// A generated input up to this size is kept, with its answer, for the next program to be tried.
const LARGEST_KEPT: usize = 16 << 10;

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Inputs to generate, shared evenly among the sizes.
    pub inputs: usize,
    /// For the search, and as much again for reducing what it finds.
    pub time: Duration,
}

pub struct Search<'a> {
    judge: &'a Judge<'a>,
    tools: Tools<'a>,
    seed: u64,
    /// How a generated input is run: with stdin closed, and held open.
    cases: [Case; 2],
    kept: Mutex<HashMap<(u32, u64), Vec<Sample>>>,
    key: OnceLock<String>,
}

/// A valid input with the reference's solution.
#[derive(Clone)]
struct Sample {
    input: Vec<u8>,
    held_open: bool,
    answer: Vec<u8>,
    stop_line: Option<usize>,
}

pub struct Failure {
    pub input: Vec<u8>,
    pub held_open: bool,
    pub expected: Vec<u8>,
    pub actual: Vec<u8>,
    pub stop_line: Option<usize>,
    pub result: CaseResult,
}

pub struct Outcome {
    pub tried: usize,
    /// The largest size that was tried.
    pub largest_size: u32,
    pub failure: Option<Failure>,
    /// Why the input may not be the smallest.
    pub caveat: Option<&'static str>,
}

impl<'a> Search<'a> {
    pub fn new(judge: &'a Judge, seed: u64) -> Result<Self> {
        let problem = judge.problem;
        if problem.generator.is_none() || problem.reference.is_none() {
            let message = "a search for inputs needs both `generator = \"FILE\"` and `reference = \"FILE\"` here";
            return Err(Error::invalid(problem.manifest_path(), message));
        }
        if problem.interactor.is_some() {
            return Err(Error::invalid(
                problem.manifest_path(),
                "a search for inputs does not support interactive problems",
            ));
        }
        let case =
            |held_open| Case { held_open, ..Case::new("this input".into(), "".into(), "".into(), problem.policy) };
        Ok(Self {
            judge,
            tools: Tools::build(judge)?,
            seed,
            cases: [false, true].map(case),
            kept: Mutex::default(),
            key: OnceLock::new(),
        })
    }

    /// Unless time runs out, the outcome depends only on the seed and the number of inputs.
    pub fn find(
        &self,
        runner: &mut dyn Executor,
        program: &Program,
        budget: Budget,
        workers: usize,
        tick: &(dyn Fn() + Sync),
    ) -> Result<Outcome> {
        let attempts = schedule::attempts(self.judge.problem.stress.sizes, budget.inputs, self.seed);
        let deadline = Instant::now() + budget.time;
        // The best failure so far, or an error. Attempts that could not beat it are passed over.
        let best: Mutex<Option<(Attempt, Result<Failure>)>> = Mutex::new(None);
        let lock = || best.lock().unwrap_or_else(PoisonError::into_inner);
        let was_tried = self.judge.workshop.map_from(runner, workers, &attempts, |runner, &attempt| {
            tick();
            let can_win = |best: &Option<(Attempt, _)>| {
                best.as_ref().is_none_or(|(other, found): &(_, Result<_>)| found.is_ok() && attempt < *other)
            };
            if !can_win(&lock()) || Instant::now() > deadline {
                return false;
            }
            if let Some(found) = self.try_generated(runner, program, attempt).transpose() {
                let mut best = lock();
                if can_win(&best) {
                    *best = Some((attempt, found));
                }
            }
            true
        });

        let best = lock().take();
        let could_win = |attempt: &Attempt| best.as_ref().is_none_or(|(best, _)| attempt <= best);
        let relevant = || attempts.iter().zip(&was_tried).filter(|(attempt, _)| could_win(attempt));
        let tried = || relevant().filter(|(_, was_tried)| **was_tried).map(|(attempt, _)| attempt.size);
        let mut outcome =
            Outcome { tried: tried().count(), largest_size: tried().max().unwrap_or(0), failure: None, caveat: None };
        if outcome.tried < relevant().count() {
            outcome.caveat = Some(if best.is_some() {
                "Time ran out while looking for a smaller one; --seconds allows more."
            } else {
                "Time ran out before all the inputs were tried; --seconds allows more."
            });
        }
        if let Some((attempt, found)) = best {
            let (failure, caveat) = self.reduce(runner, program, found?, attempt.size, Instant::now() + budget.time)?;
            (outcome.failure, outcome.caveat) = (Some(failure), caveat.or(outcome.caveat));
        }
        Ok(outcome)
    }

    fn try_generated(&self, runner: &mut dyn Executor, program: &Program, attempt: Attempt) -> Result<Option<Failure>> {
        let kept = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept().get(&(attempt.size, attempt.seed)).cloned();
        let samples = known.map_or_else(|| self.generate(runner, attempt), Ok)?;
        if samples.iter().all(|sample| sample.input.len() + sample.answer.len() <= LARGEST_KEPT) {
            kept().entry((attempt.size, attempt.seed)).or_insert_with(|| samples.clone());
        }
        for sample in samples {
            let Some(failure) = self.try_sample(runner, program, sample)? else { continue };
            // Only an input that is about to be blamed on a student has to be proved valid.
            return match self.tools.validate(runner, self.case(failure.held_open), &failure.input)? {
                Ok(()) => Ok(Some(failure)),
                Err(_) if failure.held_open => Ok(None),
                Err(reason) => Err(self.broken(attempt, &format!("its input is invalid: {reason}"))),
            };
        }
        Ok(None)
    }

    /// The generated input and, where the reference stops early on it, the same cut there and held open.
    fn generate(&self, runner: &mut dyn Executor, attempt: Attempt) -> Result<Vec<Sample>> {
        let input =
            self.tools.generate(runner, &attempt.args())?.map_err(|how| self.broken(attempt, &format!("it {how}")))?;
        let solution = self
            .tools
            .solve(runner, self.case(false), &input)?
            .map_err(|how| self.broken(attempt, &format!("the reference {how}")))?;
        let holds_open = self.judge.problem.early_stop.as_ref().is_some_and(|stop| !stop.hold_open.written.is_empty());
        let cut = |line| Sample {
            input: split_lines(&input).take(line).flatten().copied().collect(),
            held_open: true,
            answer: solution.answer.clone(),
            stop_line: None,
        };
        let open = solution.last_line_read.filter(|_| holds_open).map(cut);
        Ok([self.sample(input, false, solution)].into_iter().chain(open).collect())
    }

    fn sample(&self, input: Vec<u8>, held_open: bool, solution: Solution) -> Sample {
        Sample { stop_line: self.tools.stop_line(&input, &solution), input, held_open, answer: solution.answer }
    }

    fn try_sample(&self, runner: &mut dyn Executor, program: &Program, sample: Sample) -> Result<Option<Failure>> {
        let trial = Trial {
            case: self.case(sample.held_open),
            input: sample.input,
            answer: sample.answer,
            stop_line: sample.stop_line,
        };
        let judged = self.judge.judge_trial(runner, program, &trial)?;
        match judged.result.verdict {
            Verdict::Accepted => Ok(None),
            Verdict::JudgeError => Err(Error::Machine(judged.result.message.unwrap_or_default())),
            _ => Ok(Some(Failure {
                input: trial.input,
                held_open: sample.held_open,
                expected: trial.answer,
                actual: judged.execution.stdout,
                stop_line: trial.stop_line,
                result: judged.result,
            })),
        }
    }

    fn case(&self, held_open: bool) -> &Case {
        &self.cases[usize::from(held_open)]
    }

    fn broken(&self, attempt: Attempt, what: &str) -> Error {
        let generator = self.judge.problem.generator.clone().unwrap_or_default();
        Error::invalid(generator, format!("with the arguments `{}`, {what}", attempt.args().join(" ")))
    }
}

impl Failure {
    pub fn counterexample(&self) -> Counterexample {
        let result = &self.result;
        Counterexample {
            verdict: result.verdict,
            message: result.message.clone(),
            evidence: result.evidence.clone().unwrap_or_default(),
        }
    }
}
