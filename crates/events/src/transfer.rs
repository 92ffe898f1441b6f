use serde::Serialize;

use crate::Picture;

/// How a flow was carried to another app.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Transfer {
    /// The flow that was carried.
    pub source: String,
    /// The address of the app that it was written for.
    pub from: String,
    /// Where the new flow is written, if it is.
    pub file: Option<String>,
    /// The text of the new flow.
    pub flow: String,
    /// Why it is not whole and passing. There is none if it is.
    pub failure: Option<String>,
    /// In the order of the new flow, with the source's steps that have no counterpart in their places.
    pub steps: Vec<Pairing>,
    /// What the target app was sent until the search reached its goal or gave up, replays included.
    pub actions: usize,
    /// How often the search began again from a fresh start.
    pub restarts: usize,
}

/// A step of the source, a step of the new flow, or both.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pairing {
    pub fate: Fate,
    /// Of the source's step.
    pub line: Option<usize>,
    pub source: Option<String>,
    pub target: Option<String>,
    /// From 0 to 1.
    pub confidence: Option<f64>,
    /// Why it was added, dropped or stopped at.
    pub note: Option<String>,
    /// The runners-up or, where the transfer stopped, the best candidates. The likeliest is first.
    pub candidates: Vec<Candidate>,
    /// The screens just before the step.
    #[serde(skip)]
    pub source_picture: Option<Picture>,
    #[serde(skip)]
    pub target_picture: Option<Picture>,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Matched,
    /// The target needs it, and the source has no such step.
    Added,
    /// The user wrote it into an unfinished transfer.
    Given,
    /// The target has no counterpart, or needs none.
    Dropped,
    /// The transfer got no further.
    Stopped,
    NotReached,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Candidate {
    /// As a flow spells it.
    pub step: String,
    pub confidence: f64,
}

/// A flow that passed only after a change.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Healing {
    pub source: String,
    /// In the unified format.
    pub diff: String,
    /// Whether the flow's file now has the change.
    pub written: bool,
}
