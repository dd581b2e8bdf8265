//! The search among generated inputs, from small to large.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::reduce::reduce;
use super::sample::{Failure, Sample, Sampler};
use super::schedule::{self, Attempt};
use crate::compare::split_lines;
use crate::compile::Executable;
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::judge::{Judge, Machine, Tools};
use crate::messages::{Message, message};
use crate::problem::Problem;
use crate::process::Executor;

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
    problem: &'a Problem,
    machine: &'a Machine,
    sampler: Sampler<'a>,
    seed: u64,
    kept: Mutex<HashMap<(u32, u64), Vec<Sample>>>,
    /// Of everything on the problem's side that decides what a search finds.
    pub key: String,
}

pub struct SearchResult {
    pub tried: usize,
    /// The largest size that was tried.
    pub largest_size: u32,
    pub failure: Option<Failure>,
    /// Why the input may not be the smallest.
    pub caveat: Option<Message>,
    /// With more time it might have found more, so this result is not worth keeping.
    pub ran_out_of_time: bool,
}

impl<'a> Search<'a> {
    pub fn new(judge: &'a Judge, machine: &'a Machine, seed: u64) -> Result<Self> {
        let problem = judge.problem;
        if let Some(obstacle) = problem.obstacle_to_search() {
            return Err(Error::invalid(&problem.folder, format!("no input can be searched for, because {obstacle}")));
        }
        if problem.generator.is_none() || problem.reference.is_none() {
            let message = "a search for inputs needs both `generator = \"FILE\"` and `reference = \"FILE\"` here";
            return Err(Error::invalid(problem.manifest_path.clone(), message));
        }
        let tools = Tools::build(judge, machine)?;
        let holds_open = problem.early_stop.as_ref().map(|stop| &stop.hold_open.written);
        let key = Digest::default()
            .with_settings((tools.key()?, seed, &problem.stress, problem.policy, &problem.ignored, holds_open))
            .finish();
        Ok(Self { problem, machine, sampler: Sampler::new(tools), seed, kept: Mutex::default(), key })
    }

    /// Unless time runs out, the result depends only on the seed and the number of inputs.
    pub fn find(
        &self,
        executor: &mut dyn Executor,
        executable: &Executable,
        budget: Budget,
        workers: usize,
        tick: &(dyn Fn() + Sync),
    ) -> Result<SearchResult> {
        let attempts = schedule::attempts(self.problem.stress.sizes, budget.inputs, self.seed);
        let deadline = Instant::now() + budget.time;
        // The best failure so far, or an error. Attempts that could not beat it are passed over.
        let best: Mutex<Option<(Attempt, Result<Failure>)>> = Mutex::new(None);
        let lock = || best.lock().unwrap_or_else(PoisonError::into_inner);
        let was_tried = self.machine.map_from(executor, workers, &attempts, |executor, &attempt| {
            tick();
            let can_win = |best: &Option<(Attempt, _)>| {
                best.as_ref().is_none_or(|(other, found): &(_, Result<_>)| found.is_ok() && attempt < *other)
            };
            if !can_win(&lock()) || Instant::now() > deadline {
                return false;
            }
            if let Some(found) = self.try_generated(executor, executable, attempt).transpose() {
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
        let mut result = SearchResult {
            tried: tried().count(),
            largest_size: tried().max().unwrap_or(0),
            failure: None,
            caveat: None,
            ran_out_of_time: false,
        };
        if result.tried < relevant().count() {
            result.ran_out_of_time = true;
            result.caveat = Some(if best.is_some() {
                message!("stress-no-time-for-smaller")
            } else {
                message!("stress-no-time-for-all")
            });
        }
        if let Some((attempt, found)) = best {
            let failure = result.failure.insert(found?);
            if self.problem.validators.is_empty() {
                result.caveat = Some(message!("stress-no-validator"));
            } else if !reduce(&self.sampler, executor, executable, failure, attempt.size, Instant::now() + budget.time)?
            {
                (result.caveat, result.ran_out_of_time) = (Some(message!("stress-no-time-to-reduce")), true);
            }
        }
        Ok(result)
    }

    fn try_generated(
        &self,
        executor: &mut dyn Executor,
        executable: &Executable,
        attempt: Attempt,
    ) -> Result<Option<Failure>> {
        let kept = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept().get(&(attempt.size, attempt.seed)).cloned();
        let samples = known.map_or_else(|| self.generate(executor, attempt), Ok)?;
        if samples.iter().all(|sample| sample.input.len() + sample.answer.len() <= LARGEST_KEPT) {
            kept().entry((attempt.size, attempt.seed)).or_insert_with(|| samples.clone());
        }
        for sample in samples {
            let Some(failure) = self.sampler.try_sample(executor, executable, sample)? else { continue };
            // Only an input that is about to be blamed on a student has to be proved valid.
            return match self.sampler.tools.validate(
                executor,
                self.sampler.case(failure.sample.held_open),
                &failure.sample.input,
            )? {
                Ok(()) => Ok(Some(failure)),
                Err(_) if failure.sample.held_open => Ok(None),
                Err(reason) => Err(self.broken(attempt, &format!("its input is invalid: {reason}"))),
            };
        }
        Ok(None)
    }

    /// The generated input and, where the reference stops early on it, the same cut there and held open.
    fn generate(&self, executor: &mut dyn Executor, attempt: Attempt) -> Result<Vec<Sample>> {
        let input = self
            .sampler
            .tools
            .generate(executor, &attempt.args())?
            .map_err(|how| self.broken(attempt, &format!("it {how}")))?;
        let solution = self
            .sampler
            .tools
            .solve(executor, self.sampler.case(false), &input)?
            .map_err(|how| self.broken(attempt, &format!("the reference {how}")))?;
        let holds_open = self.problem.early_stop.as_ref().is_some_and(|stop| !stop.hold_open.written.is_empty());
        let cut = |line| Sample {
            input: split_lines(&input).take(line).flatten().copied().collect(),
            held_open: true,
            answer: solution.answer.clone(),
            stop_line: None,
        };
        let open = solution.last_line_read.filter(|_| holds_open).map(cut);
        Ok([self.sampler.sample(input, false, solution)].into_iter().chain(open).collect())
    }

    fn broken(&self, attempt: Attempt, what: &str) -> Error {
        let generator = self.problem.generator.as_ref().map(|it| it.path.clone()).unwrap_or_default();
        Error::invalid(generator, format!("with the arguments `{}`, {what}", attempt.args().join(" ")))
    }
}
