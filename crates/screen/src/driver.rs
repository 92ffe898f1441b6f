use std::sync::Arc;
use std::time::Duration;

use crate::{Action, Bounds, DialogAnswer, Refusal, Screen, Selector, Signal, WidgetId};

/// A settled screen, and what happened since the last look.
#[derive(Clone, Debug, Default)]
pub struct Observation {
    pub screen: Screen,
    pub signals: Vec<Signal>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub jpeg: Vec<u8>,
    pub width: u32,
    pub height: u32,
    /// Where the widget of interest is.
    pub outline: Option<Bounds>,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Freshness {
    /// Nothing that the app stored is left, but caches may be warm.
    Cleared,
    /// As on the user's first visit. Findings are confirmed this way.
    New,
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub enum DriverError {
    #[error("{0}")]
    Refused(Refusal),
    #[error("the page crashed")]
    Crashed,
    /// The app stopped responding. The text says which part of it did.
    #[error("{0}")]
    Hung(String),
    /// The app can't be reached.
    #[error("{0}")]
    Unreachable(String),
    /// The driver itself failed, through no fault of the app. A reset starts it afresh.
    #[error("{0}")]
    Broken(String),
    /// The machine that the driver's app or browser ran on has gone. After a reset, the run can be played on another.
    #[error("the grid keeps losing its browsers")]
    Lost,
    #[error("interrupted")]
    Interrupted,
}

impl DriverError {
    /// A refusal that waiting won't change. `reason` goes on from the name of what refused.
    pub fn impossible(reason: &str) -> Self {
        Self::Refused(Refusal::Impossible(reason.to_owned()))
    }
}

/// What must be stopped after an input has been sent, since only then does the app show its hand.
#[derive(Clone)]
pub struct Fence {
    /// Visits to any other origin are stopped.
    pub origins: Vec<String>,
    /// Whether a native dialog that asks this must be dismissed.
    pub declines: Arc<dyn Fn(&str) -> bool + Send + Sync>,
}

/// What an app has stored with its visitor, such as a session. Only the kind of driver that made it can read it.
#[derive(Clone)]
pub struct Belongings(pub String);

/// One isolated user of the app. Calls block, and each worker has a driver of its own.
pub trait Driver: Send + 'static {
    /// Starts over as a new visitor, recovering from any earlier error.
    fn reset(&mut self, freshness: Freshness) -> Result<(), DriverError>;

    /// Whether the app is on the screen after a reset, with no address to open first.
    fn opens_itself(&self) -> bool {
        false
    }

    /// Says that no run is under way, so that what the driver shares with others can serve them until its next reset.
    fn rest(&mut self) {}

    /// Which of the app's copies it uses, counted from 0.
    fn copy(&self) -> usize {
        0
    }

    /// Sends one input, without waiting for its effects.
    fn act(&mut self, action: &Action) -> Result<(), DriverError>;

    /// Waits for the app to settle and reads the screen. What matches `selector` is marked as selected.
    fn observe(&mut self, selector: Option<&Selector>) -> Result<Observation, DriverError>;

    /// Returns when the screen may have changed, or after `limit`.
    fn wait_for_change(&mut self, limit: Duration) -> Result<(), DriverError>;

    /// Takes a picture with `widget` in view and every one of `secrets` masked.
    fn screenshot(&mut self, widget: Option<WidgetId>, secrets: &[String]) -> Result<Picture, DriverError>;

    /// Names each of the app's functions that has run since the last call or reset. A name holds from run to run.
    fn coverage(&mut self) -> Result<Vec<u64>, DriverError>;

    /// There are none if the driver can't carry them over to another run.
    fn belongings(&mut self) -> Result<Option<Belongings>, DriverError>;

    /// Gives a new visitor an earlier one's belongings.
    fn inherit(&mut self, belongings: &Belongings) -> Result<(), DriverError>;

    /// The fence stands until the next call or reset.
    fn confine(&mut self, fence: Fence);

    /// Sets the answer to native dialogs, until the next call.
    fn answer_dialogs(&mut self, answer: DialogAnswer);
}
