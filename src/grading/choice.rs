//! Checks the guesses that were made in reading a hand-in: when the likeliest reading fails, the others are tried.

use std::collections::HashSet;
use std::sync::OnceLock;

use super::attempt::{Attempt, Attempts};
use crate::error::Result;
use crate::judge::Machine;
use crate::model::Verdict;
use crate::problem::Problem;
use crate::process::Executor;
use crate::submission::{Intake, Reading, other_builds, other_runs};

pub struct Choice {
    pub attempt: Attempt,
    /// Another program in the hand-in that does better. Only the teacher can say which one counts.
    pub rival: Option<Attempt>,
}

pub struct Chooser<'a> {
    pub attempts: Attempts<'a>,
    /// The characters beyond ASCII that the cases hold.
    symbols: OnceLock<HashSet<char>>,
}

/// The reading itself if it compiles, or if no other does.
pub fn first_that_compiles(
    machine: &Machine,
    executor: &mut dyn Executor,
    problem: &Problem,
    reading: Reading,
) -> Result<Reading> {
    if machine.build_submission(executor, problem, &reading.sources)?.err().is_none_or(|failure| failure.hit_a_limit) {
        return Ok(reading);
    }
    for other in other_builds(&reading, &problem.languages) {
        if machine.build_submission(executor, problem, &other.sources)?.is_ok() {
            return Ok(other);
        }
    }
    Ok(reading)
}

impl<'a> Chooser<'a> {
    pub fn new(attempts: Attempts<'a>) -> Self {
        Self { attempts, symbols: OnceLock::new() }
    }

    /// Tries a reading, built in whichever way it compiles.
    pub fn attempt(&self, executor: &mut dyn Executor, reading: Reading) -> Result<Attempt> {
        let Attempts { judge, machine, .. } = self.attempts;
        let first = self.attempts.attempt(executor, reading)?;
        if first.outcome.as_ref().err().is_none_or(|failure| failure.hit_a_limit) {
            return Ok(first);
        }
        let reading = first_that_compiles(machine, executor, judge.problem, first.reading)?;
        self.attempts.attempt(executor, reading)
    }

    pub fn choose(&self, executor: &mut dyn Executor, intake: &Intake, likeliest: &Reading) -> Result<Choice> {
        let mut best = self.attempt(executor, likeliest.clone())?;
        if !best.has_failed() {
            return Ok(Choice { attempt: best, rival: None });
        }
        let mut same_program = intake.in_other_code_pages();
        same_program.retain(|other| self.could_matter(other, &best));
        let always_crashes =
            2 * best.records().iter().filter(|it| it.verdict == Verdict::RuntimeError).count() > best.records().len();
        same_program.extend(other_runs(likeliest, always_crashes).into_iter().filter(|_| best.outcome.is_ok()));
        for reading in same_program {
            let other = best.has_failed().then(|| self.attempt(executor, reading)).transpose()?;
            best = other.filter(|other| other.is_better_than(&best)).unwrap_or(best);
        }

        let mut rival = None;
        for other in intake.other_programs().into_iter().take(if best.has_failed() { usize::MAX } else { 0 }) {
            let attempt = self.attempt(executor, other.reading)?;
            if attempt.passed_cases() == 0 || !attempt.is_better_than(rival.as_ref().unwrap_or(&best)) {
                continue;
            }
            // A test or a library's demonstration may pass a case by luck, such as one with an empty answer.
            let was_no_solution = best.outcome.is_ok() && 4 * best.passed_cases() < attempt.passed_cases();
            if other.is_related && was_no_solution && rival.is_none() {
                best = attempt;
            } else {
                rival = Some(attempt);
            }
        }
        Ok(Choice { attempt: best, rival })
    }

    /// Another code page can help only if it gives characters that the cases hold, or takes a stray backslash away.
    fn could_matter(&self, other: &Reading, best: &Attempt) -> bool {
        let backslashes =
            |it: &Reading| it.sources.code().flat_map(|file| &file.bytes).filter(|&&byte| byte == b'\\').count();
        let symbols = self.symbols.get_or_init(|| {
            let cases = self.attempts.judge.problem.cases.iter();
            let texts = cases
                .flat_map(|case| [case.read_input(), case.read_answer()])
                .flatten()
                .filter(|text| !text.is_ascii());
            texts
                .flat_map(|text| {
                    crate::text::decode(&text).text.chars().filter(|c| !c.is_ascii()).collect::<HashSet<_>>()
                })
                .collect()
        });
        let shared = |it: &Reading| {
            let text: String = it.sources.code().map(|file| String::from_utf8_lossy(&file.bytes)).collect();
            text.chars().filter(|c| symbols.contains(c)).collect::<HashSet<_>>()
        };
        backslashes(other) < backslashes(&best.reading) || !shared(other).is_subset(&shared(&best.reading))
    }
}
