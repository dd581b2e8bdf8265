//! Keeps one copy of each outcome of a case. Students pass and fail in the same ways, so a large class needs few.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use crate::model::{CaseOutcome, SubmissionResult};

#[derive(Default)]
pub struct OutcomePool(Mutex<HashSet<Arc<CaseOutcome>>>);

impl OutcomePool {
    pub fn share(&self, result: &mut SubmissionResult) {
        result.parts.iter_mut().for_each(|part| self.share(&mut part.result));
        let mut pool = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for outcome in result.cases.iter_mut().map(|case| &mut case.outcome) {
            match pool.get(outcome) {
                Some(shared) => *outcome = Arc::clone(shared),
                None => drop(pool.insert(Arc::clone(outcome))),
            }
        }
        result.cases.shrink_to_fit();
    }
}
