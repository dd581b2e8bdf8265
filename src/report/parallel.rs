//! Spreads the writing of reports over the processors.

use std::{panic, thread};

/// The results are in the order of the items.
pub fn in_parallel<T: Sync, R: Send>(items: &[T], jobs: usize, job: impl Fn(&T) -> R + Sync) -> Vec<R> {
    thread::scope(|scope| {
        let shares = items.chunks(items.len().div_ceil(jobs).max(1));
        let workers: Vec<_> = shares.map(|share| scope.spawn(|| share.iter().map(&job).collect::<Vec<_>>())).collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .collect()
    })
}
