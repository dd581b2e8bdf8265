//! Repeats a run that failed while something outside it interfered.

use std::time::Duration;

use crate::error::{Error, Result};
use crate::process::ending::{Crash, Ending, Resource};
use crate::process::spec::Limits;

/// After this many runs that were each paused, we give up.
const MOST_PAUSED_RUNS: usize = 4;

pub struct Attempt<T> {
    pub result: T,
    /// The endings that someone would be blamed for.
    pub failures: Vec<Ending>,
    /// For how long the worker or a launcher was stopped.
    pub paused: Duration,
}

/// Counts the kills of the kernel's out-of-memory (OOM) killer.
///
/// The count is slow to read, so it is read only after a failure. An old kill then costs one needless rerun.
pub struct OomWatch<F = fn() -> u64> {
    read: F,
    count: u64,
}

impl<F: FnMut() -> u64> OomWatch<F> {
    pub fn new(mut read: F) -> Self {
        Self { count: read(), read }
    }

    fn has_acted(&mut self) -> bool {
        let count = (self.read)();
        std::mem::replace(&mut self.count, count) != count
    }
}

/// Calls `attempt` until its result can be trusted. Its argument says that this is a rerun, which must be alone.
pub fn until_undisturbed<T>(
    limits: &Limits,
    oom: &mut OomWatch<impl FnMut() -> u64>,
    mut attempt: impl FnMut(bool) -> Result<Attempt<T>>,
) -> Result<T> {
    let (mut errors, mut oom_kills, mut kills, mut pauses) = (0, 0, 0, 0);
    loop {
        let Attempt { result, mut failures, paused } = match attempt(errors + oom_kills + kills + pauses > 0) {
            Ok(attempt) => attempt,
            // The launcher may be the one that was killed.
            Err(_) if errors == 0 => {
                errors += 1;
                continue;
            }
            Err(error) => return Err(error),
        };
        failures.retain(|&ending| can_come_from_outside(ending));
        if failures.is_empty() {
            return Ok(result);
        }
        if oom.has_acted() {
            oom_kills += 1;
            if oom_kills > 1 {
                return Err(Error::Machine(
                    "this machine ran out of memory, even with one program running; close other programs or give it \
                     more memory, and run the command again"
                        .into(),
                ));
            }
        } else if kills == 0 && failures.contains(&Ending::Crashed(Crash::Killed)) {
            // If it happens again, the program kills itself.
            kills += 1;
        } else if paused > limits.cpu.min(limits.wall) / 10 {
            // A paused virtual machine can count the pause as CPU time, and a program's own timers run on.
            pauses += 1;
            if pauses == MOST_PAUSED_RUNS {
                return Err(Error::Machine(
                    "dauber was paused each time that it tried to time a program; run the command again when this \
                     machine is less busy"
                        .into(),
                ));
            }
        } else {
            return Ok(result);
        }
    }
}

fn can_come_from_outside(ending: Ending) -> bool {
    match ending {
        Ending::Exited(code) => code != 0,
        Ending::Crashed(_) | Ending::Exceeded(Resource::Cpu | Resource::Wall) => true,
        Ending::Exceeded(Resource::Memory | Resource::Output | Resource::Scratch | Resource::Processes) => false,
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use super::*;

    const PASSED: Ending = Ending::Exited(0);
    const KILLED: Ending = Ending::Crashed(Crash::Killed);
    const LATE: Ending = Ending::Exceeded(Resource::Wall);

    /// Each run is its ending, its OOM kills and its seconds of pause. All must be used. `None` is an error.
    fn settle(runs: &[(Ending, u64, u64)]) -> Option<Ending> {
        let (count, mut used) = (AtomicU64::new(7), 0);
        let result = until_undisturbed(&Limits::default(), &mut OomWatch::new(|| count.load(Relaxed)), |is_rerun| {
            assert_eq!(is_rerun, used > 0);
            let (ending, kills, seconds) = runs[used];
            used += 1;
            count.fetch_add(kills, Relaxed);
            Ok(Attempt { result: ending, failures: vec![ending], paused: Duration::from_secs(seconds) })
        });
        assert_eq!(used, runs.len());
        result.ok()
    }

    #[test]
    fn the_oom_killer_is_never_the_programs_fault() {
        assert_eq!(settle(&[(Ending::Exited(1), 1, 0), (PASSED, 0, 0)]), Some(PASSED));
        assert_eq!(settle(&[(LATE, 1, 0), (LATE, 0, 0)]), Some(LATE));
        assert_eq!(settle(&[(KILLED, 1, 0), (KILLED, 1, 0)]), None);
        let hog = Ending::Exceeded(Resource::Memory);
        assert_eq!(settle(&[(hog, 1, 0)]), Some(hog));
    }

    #[test]
    fn a_kill_stands_the_second_time() {
        assert_eq!(settle(&[(KILLED, 0, 0), (KILLED, 0, 0)]), Some(KILLED));
    }

    #[test]
    fn no_failure_in_a_paused_run_stands() {
        assert_eq!(settle(&[(PASSED, 0, 9)]), Some(PASSED));
        assert_eq!(settle(&[(LATE, 0, 9), (LATE, 0, 9), (LATE, 0, 0)]), Some(LATE));
        assert_eq!(settle(&[(LATE, 0, 9); MOST_PAUSED_RUNS]), None);
    }
}
