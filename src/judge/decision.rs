//! A verdict on one run, with its reasons.

use crate::compare::Comparison;
use crate::messages::{Message, message};
use crate::model::{OtherOutput, Verdict};

#[derive(Clone)]
pub struct Decision {
    pub verdict: Verdict,
    pub credit: f64,
    pub message: Option<Message>,
    /// What a checker wrote for staff, or how it failed.
    pub staff_message: Option<String>,
    pub checker_score: Option<f64>,
    /// How the output stands against the answer, whatever the verdict. `None` when a checker decides.
    pub comparison: Option<Comparison>,
    pub other_outputs: Vec<OtherOutput>,
}

impl Decision {
    pub fn of(verdict: Verdict, credit: f64) -> Self {
        Self {
            verdict,
            credit,
            message: None,
            staff_message: None,
            checker_score: None,
            comparison: None,
            other_outputs: Vec::new(),
        }
    }

    pub fn add_sentence(&mut self, sentence: Message) {
        let first = self.message.take();
        self.message =
            Some(first.map_or(sentence.clone(), |first| message!("two-sentences", first = first, second = sentence)));
    }

    pub fn output_is_right(&self) -> bool {
        self.comparison.is_some_and(|comparison| comparison.mismatch().is_none())
    }

    pub fn is_outright_rejection(&self) -> bool {
        self.verdict != Verdict::Accepted && self.credit == 0.0
    }
}
