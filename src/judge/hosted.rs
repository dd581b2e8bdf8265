//! Runs a case in a host, where the runtime has already started. Only a clear pass there ever counts.
//!
//! A message is a list of fields, each with its length before it in four bytes. Numbers are written out.
//! - The question: `held` or `file`, the most bytes of output, the input, and then each argument.
//! - The answer: `ended`, the exit status, the microseconds and the bytes of memory used, stdout and stderr.
//!   It is `unclear` if the run may differ from one in a fresh process, and `declined` if every run may.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use super::CaseRecord;
use crate::error::{Error, Result};
use crate::model::Verdict;
use crate::problem::Case;
use crate::process::{AfterInput, Dialogue, Ending, Execution, Executor, Limits, MIB, Program, RunSpec, Usage};

/// With a larger input or output, the start of a runtime is no longer the main cost.
const MOST_BYTES: u64 = MIB;
/// This much fits in any pipe.
const MOST_HELD_BYTES: usize = 4 << 10;
/// Each costs a start of the host, and perhaps a wait.
const MOST_SETBACKS: u32 = 2;
/// A host is slow at first, while it warms up.
const MOST_SLOW: u32 = 3;
/// A fresh process may use this part of the time limit, and a hosted case this part. The rest is the margin
/// for a runtime that is cold.
const FRESH_SHARE: u32 = 4;
const HOSTED_SHARE: u32 = 10;
/// With fewer cases left than this, starting a host does not pay.
const FEWEST_CASES: usize = 3;
const UNLIMITED: Duration = Duration::from_secs(1 << 20);

/// The host of one submission, and what has been learnt about using it.
pub struct Host {
    program: Program,
    limits: Limits,
    /// The last case that had a fresh process passed, well inside the limits.
    is_promising: AtomicBool,
    setbacks: AtomicU32,
    slow_in_a_row: AtomicU32,
}

impl Host {
    pub fn is_worth_starting(cases_left: usize) -> bool {
        cases_left > FEWEST_CASES
    }

    pub fn new(program: Program, limits: Limits) -> Self {
        Self {
            program,
            limits,
            is_promising: AtomicBool::new(false),
            setbacks: AtomicU32::new(0),
            slow_in_a_row: AtomicU32::new(0),
        }
    }

    /// Hears of a case that was judged in a fresh process.
    pub fn observe(&self, fresh: &CaseRecord) {
        let is_quick = Duration::from_millis(fresh.cpu_ms) <= self.limits.cpu / FRESH_SHARE;
        let is_small = fresh.memory_kib << 10 <= (self.limits.memory + self.program.memory_allowance) / 2;
        self.is_promising.store(fresh.verdict == Verdict::Accepted && is_quick && is_small, Relaxed);
    }

    /// `judge` gets an executor that runs the submission in the host, and everything else as usual.
    pub fn try_case(
        &self,
        executor: &mut dyn Executor,
        case: &Case,
        judge: impl FnOnce(&mut dyn Executor) -> Result<CaseRecord>,
    ) -> Option<CaseRecord> {
        let expected = &case.expected;
        let is_plain = case.invocation.files.is_none() && expected.files.is_none() && expected.stderr.is_none();
        let is_spent = self.setbacks.load(Relaxed) >= MOST_SETBACKS || self.slow_in_a_row.load(Relaxed) >= MOST_SLOW;
        if !is_plain || is_spent || !self.is_promising.load(Relaxed) || case.expects_failure() {
            return None;
        }
        judge(&mut Hosting { host: self, executor }).ok().filter(|record| record.verdict == Verdict::Accepted)
    }

    fn run(&self, executor: &mut dyn Executor, spec: &RunSpec) -> Option<Execution> {
        let is_held = matches!(spec.after_input, AfterInput::HoldOpen { .. });
        if spec.input.len() > if is_held { MOST_HELD_BYTES } else { MOST_BYTES as usize } {
            return None;
        }
        let room = (self.limits.output / 2).min(MOST_BYTES).to_string();
        let fields = [if is_held { &b"held"[..] } else { b"file" }, room.as_bytes(), spec.input];
        let fields = fields.into_iter().chain(spec.args.iter().map(String::as_bytes));
        let question: Vec<u8> = fields.flat_map(|it| [&(it.len() as u32).to_be_bytes(), it].concat()).collect();
        // With half the memory, whatever fits here also fits in a fresh process.
        let limits = Limits {
            cpu: UNLIMITED,
            wall: UNLIMITED,
            memory: self.limits.memory / 2,
            output: 2 * MOST_BYTES,
            ..self.limits
        };
        let resident = RunSpec { files: spec.files, ..RunSpec::new(&self.program, limits) };
        let reply = executor.ask(&resident, &question, self.limits.wall.min(self.limits.cpu) / 2).unwrap_or_default();
        let execution = match fields_of(&reply)[..] {
            [b"ended", status, ..] if status != b"0" => return None,
            [b"ended", _, time, memory, stdout, stderr] => number(time).zip(number(memory)).map(|(time, memory)| {
                let usage = Usage { cpu: Duration::from_micros(time), memory };
                Execution { usage, stderr: stderr.to_vec(), ..Execution::of(Ending::Exited(0), stdout) }
            }),
            [b"declined"] => {
                self.setbacks.store(MOST_SETBACKS, Relaxed);
                None
            }
            _ => None,
        };
        if execution.is_none() {
            self.setbacks.fetch_add(1, Relaxed);
            executor.dismiss();
        }
        let execution = execution?;
        let is_clear = execution.usage.cpu <= self.limits.cpu / HOSTED_SHARE && execution.usage.memory <= limits.memory;
        self.slow_in_a_row.store(if is_clear { 0 } else { self.slow_in_a_row.load(Relaxed) + 1 }, Relaxed);
        is_clear.then_some(execution)
    }
}

fn fields_of(mut message: &[u8]) -> Vec<&[u8]> {
    let next = || {
        let (length, rest) = message.split_first_chunk()?;
        let field;
        (field, message) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        Some(field)
    };
    std::iter::from_fn(next).collect()
}

fn number(field: &[u8]) -> Option<u64> {
    str::from_utf8(field).ok()?.parse().ok()
}

struct Hosting<'a> {
    host: &'a Host,
    executor: &'a mut dyn Executor,
}

fn not_clear() -> Error {
    Error::Machine("this case needs a fresh process".into())
}

impl Executor for Hosting<'_> {
    fn run(&mut self, spec: &RunSpec) -> Result<Execution> {
        if spec.program.folder != self.host.program.folder {
            return self.executor.run(spec);
        }
        self.host.run(self.executor, spec).ok_or_else(not_clear)
    }

    fn converse(&mut self, _: &RunSpec, _: &RunSpec, _: &dyn Fn(&Execution) -> bool) -> Result<Dialogue> {
        Err(not_clear())
    }

    fn obstacle(&self, limits: &Limits, failed: &Execution) -> Option<Error> {
        self.executor.obstacle(limits, failed)
    }
}
