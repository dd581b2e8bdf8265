//! Finds the first run of timeouts that is long enough to skip the cases after it.

use std::sync::{Mutex, PoisonError};

pub struct Timeouts {
    pub most: Option<usize>,
    /// Sorted.
    indexes: Mutex<Vec<usize>>,
}

impl Timeouts {
    pub fn new(most: Option<usize>) -> Self {
        Self { most, indexes: Mutex::default() }
    }

    pub fn record(&self, index: usize) {
        let mut indexes = self.indexes.lock().unwrap_or_else(PoisonError::into_inner);
        indexes.push(index);
        indexes.sort_unstable();
    }

    /// How many timeouts in a row end with this one.
    pub fn in_a_row_up_to(&self, index: usize) -> usize {
        let indexes = self.indexes.lock().unwrap_or_else(PoisonError::into_inner);
        (0..=index).rev().take_while(|earlier| indexes.binary_search(earlier).is_ok()).count()
    }

    pub fn first_skipped(&self) -> usize {
        let Some(most) = self.most else { return usize::MAX };
        let indexes = self.indexes.lock().unwrap_or_else(PoisonError::into_inner);
        indexes.windows(most).find(|run| run[most - 1] - run[0] == most - 1).map_or(usize::MAX, |run| run[0] + most)
    }
}
