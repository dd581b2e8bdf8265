//! A clock that leaves out the time in which this process was stopped.

use std::time::{Duration, Instant};

/// Its owner must call `tick` at least this often.
pub const HEARTBEAT: Duration = Duration::from_millis(25);
/// A longer step between two ticks counts as only this much.
const LONGEST_STEP: Duration = Duration::from_millis(50);
/// A step this long is a pause. A busy machine causes shorter ones.
const PAUSE: Duration = Duration::from_millis(250);

pub struct Stopwatch {
    last_tick: Instant,
    pub running: Duration,
    pub paused: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { last_tick: Instant::now(), running: Duration::ZERO, paused: Duration::ZERO }
    }

    pub fn tick(&mut self) {
        let step = self.last_tick.elapsed();
        self.last_tick += step;
        self.running += step.min(LONGEST_STEP);
        if step >= PAUSE {
            self.paused += step;
        }
    }
}
