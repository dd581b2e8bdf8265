//! How a package's time limit follows from its submissions.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// From the slowest right submission to the time limit.
    pub multiplier: f64,
    /// From the time limit to the fastest too-slow submission.
    pub margin: f64,
    pub resolution: Duration,
}

impl Timing {
    pub fn limit_for(self, slowest: Duration) -> Duration {
        // The slack keeps binary noise from adding a step.
        let steps = (slowest.div_duration_f64(self.resolution) * self.multiplier - 1e-9).ceil();
        self.resolution * (steps as u32).max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_limit_is_rounded_up_to_a_step() {
        for (slowest, multiplier, step, limit) in
            [(700, 5.0, 1000, 4000), (700, 2.0, 1000, 2000), (0, 5.0, 1000, 1000), (100, 3.0, 100, 300)]
        {
            let timing = Timing { multiplier, margin: 2.0, resolution: Duration::from_millis(step) };
            assert_eq!(timing.limit_for(Duration::from_millis(slowest)), Duration::from_millis(limit));
        }
    }
}
