//! A step of the new flow, and where it comes from.

use deviate_events::{Candidate, Fate};
use deviate_flow::Step;

#[derive(Clone, Debug)]
pub(crate) struct Deed {
    /// With its variables.
    pub step: Step,
    pub fate: Fate,
    /// The lessons that it stands for. It is several where the target has one field for them.
    pub lessons: Vec<usize>,
    pub confidence: Option<f64>,
    pub note: Option<String>,
    pub runners_up: Vec<Candidate>,
    /// It only looks around, or types what is not sent yet, so opening an earlier address undoes it.
    pub is_harmless: bool,
    /// Pruning may try the flow without it.
    pub is_optional: bool,
}

impl Deed {
    pub fn matched(step: Step, lesson: usize, confidence: f64) -> Self {
        Self { lessons: vec![lesson], confidence: Some(confidence.min(1.0)), ..Self::new(step, Fate::Matched) }
    }

    pub fn added(step: Step, why: &str) -> Self {
        Self { note: Some(why.to_owned()), is_optional: true, ..Self::new(step, Fate::Added) }
    }

    pub fn new(step: Step, fate: Fate) -> Self {
        let is_harmless = !step.is_action() || matches!(step, Step::Open(_) | Step::Hover(_) | Step::Fill(..));
        Self {
            step,
            fate,
            lessons: Vec::new(),
            confidence: None,
            note: None,
            runners_up: Vec::new(),
            is_harmless,
            is_optional: false,
        }
    }

    pub fn noting(self, note: &str) -> Self {
        Self { note: Some(note.to_owned()), ..self }
    }
}
