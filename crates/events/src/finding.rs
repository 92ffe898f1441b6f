use serde::{Deserialize, Serialize};

use crate::{Blame, Picture, Problem};

/// Whose idea a step was.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    Flow,
    Stray,
    /// It leads back to the flow, or redoes a step of it.
    Return,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StepRecord {
    /// As a flow spells it.
    pub text: String,
    pub origin: Origin,
    /// What the novice was up to.
    pub note: Option<String>,
    /// The screen just before the step.
    #[serde(skip)]
    pub picture: Option<Picture>,
}

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq, Serialize)]
pub struct Replays {
    pub played: u32,
    pub failed: u32,
}

impl Replays {
    pub fn is_flaky(self) -> bool {
        self.failed < self.played
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    /// A later event with the same number replaces this one.
    #[serde(skip)]
    pub number: usize,
    pub problem: Problem,
    /// The happy path that it strayed from, or that a row was filled into.
    pub source: String,
    /// The place where its last step was taken.
    pub window: String,
    /// The entry of the user's ignore list that it matches. It then fails nothing.
    pub ignored_by: Option<String>,
    /// An entry for that list which would match this cause, and as few others as can be.
    pub signature: String,
    pub steps: Vec<StepRecord>,
    pub replays: Replays,
    /// How many runs of the search failed this way.
    pub occurrences: usize,
    /// Whether shrinking ran to its end.
    pub shrunk: bool,
    /// Other strays that were put down to the same cause.
    pub variants: Vec<String>,
    #[serde(flatten)]
    pub blame: Blame,
    /// The text of its flow file.
    pub flow: String,
    /// The screen after the last step.
    #[serde(skip)]
    pub picture: Option<Picture>,
}
