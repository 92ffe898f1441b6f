use serde::Serialize;

use crate::{
    Finding, Gathering, Healing, Judgement, Picture, Problem, RowOutcome, RowPlan, Sampling, StepRecord, Survey,
    Transfer,
};

/// Takes events from any worker's thread.
pub type Listener<'a> = &'a (dyn Fn(Event) + Sync);

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Phase(Phase),
    Progress(Progress),
    /// Something that the user should know about how the command went.
    Note(String),
    Warning(Problem),
    /// A failed check that the undisturbed flow shows too.
    Noise(Problem),
    FlowPlayed(FlowOutcome),
    /// Comes for every flow that has rows, before any is played.
    RowsPlanned(RowPlan),
    RowPlayed(RowOutcome),
    Finding(Finding),
    /// The finding with this number turned out to share another's cause.
    FindingMerged(usize),
    /// The best genes, the best first.
    Genes(Vec<Gene>),
    /// Comes every few runs, and when the search ends. Each replaces the one before.
    Surveyed(Survey),
    Halted(Halt),
    /// How far a transfer's search has come.
    Carrying(Carrying),
    /// Comes once, when a transfer ends.
    Transferred(Transfer),
    /// Comes before the [`Event::FlowPlayed`] of the healed flow.
    Healed(Healing),
    /// How far the playing of an oracle's samples has come.
    Sampling(Sampling),
    /// Comes for each flow that an oracle judges: without cases before any is played, and again at the end.
    Judged(Judgement),
    /// Comes once, when the gathering of an oracle's samples ends.
    Gathered(Gathering),
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Phase {
    Checking,
    Searching,
    Shrinking,
    PlayingRows,
    Localising,
    Learning,
    Transferring,
    Pruning,
    Sampling,
    Narrowing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Carrying {
    /// The most steps of the flow that one path has got past.
    pub steps_done: usize,
    pub steps: usize,
    pub actions: usize,
    /// How much of the search's time is spent, from 0 to 1.
    pub spent: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Progress {
    pub runs: usize,
    /// Runs that reached the end of the flow with its expectations true.
    pub finished_runs: usize,
    /// Runs that a broken browser or an unreachable server cut short.
    pub lost_runs: usize,
    pub generations: usize,
    pub actions: usize,
    /// The moves that the novice made off the flow, and those of them that went to the same window as the input before.
    pub moves: usize,
    pub moves_in_same_window: usize,
    pub screens: usize,
    /// Distinct pairs of a widget and a kind of input.
    pub inputs: usize,
    /// The app's JavaScript functions that have run.
    pub functions: usize,
    /// The estimated chance that one more run shows something new, once there are enough runs to tell.
    pub chance_of_news: Option<f64>,
    /// How much of the search's budget is spent, from 0 to 1.
    #[serde(skip)]
    pub spent: f64,
}

/// How one flow fared when played as written.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FlowOutcome {
    pub source: String,
    /// The steps that were played, up to the one that failed.
    pub steps: Vec<StepRecord>,
    pub problem: Option<Problem>,
    /// The line of the step that failed.
    pub line: Option<usize>,
    pub seconds: f64,
    /// The screen at the end.
    #[serde(skip)]
    pub picture: Option<Picture>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Gene {
    pub score: u64,
    pub finished: bool,
    /// The text of its flow file.
    pub flow: String,
}

/// Why a command stopped before its end.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Halt {
    pub reason: String,
    /// What the last runs did, any of which may have broken the app's data.
    pub last_strays: Vec<String>,
}
