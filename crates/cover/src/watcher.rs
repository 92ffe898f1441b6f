//! How long work reports to its caller, and learns that it should stop.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// No suite is complete yet. The share runs from 0 to 1, for each part of the model in turn.
    Building {
        share: f64,
    },
    /// A suite of this many rows is complete. The share is that of the effort.
    Shrinking {
        rows: usize,
        share: f64,
    },
    Ordering,
}

/// Called often, and from any thread.
pub trait Watcher: Sync {
    fn is_interrupted(&self) -> bool;
    fn progress(&self, progress: Progress);
}

pub struct Unwatched;

impl Watcher for Unwatched {
    fn is_interrupted(&self) -> bool {
        false
    }

    fn progress(&self, _: Progress) {}
}
