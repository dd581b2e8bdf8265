//! Keeps one copy of each piece of evidence. Students fail in the same ways, so a large class needs few.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use crate::model::{Evidence, SubmissionResult};

#[derive(Default)]
pub struct EvidencePool(Mutex<HashSet<Arc<Evidence>>>);

impl EvidencePool {
    pub fn share(&self, result: &mut SubmissionResult) {
        result.parts.iter_mut().for_each(|part| self.share(&mut part.result));
        let mut pool = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for evidence in result.cases.iter_mut().filter_map(|case| case.evidence.as_mut()) {
            match pool.get(evidence) {
                Some(shared) => *evidence = Arc::clone(shared),
                None => drop(pool.insert(Arc::clone(evidence))),
            }
        }
        result.cases.shrink_to_fit();
    }
}
