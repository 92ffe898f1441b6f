//! How much searching may be done, and how it is shared out.

use std::time::{Duration, Instant};

use crate::Watcher;

/// Work is counted in steps of one or two nanoseconds.
const USUAL_WORK: f64 = 5e8;

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub enum Effort {
    /// A fixed amount of work, so that the suite is the same on every run and for any number of threads.
    #[default]
    Usual,
    /// This long, the first pass included, which always runs to its end. Zero is the first pass alone.
    Time(Duration),
}

#[derive(Clone, Copy, Debug)]
pub enum Budget {
    Nothing,
    Work(f64),
    Until(Instant),
}

impl Budget {
    pub fn new(effort: Effort) -> Self {
        match effort {
            Effort::Usual => Self::Work(USUAL_WORK),
            Effort::Time(Duration::ZERO) => Self::Nothing,
            Effort::Time(time) => Self::Until(Instant::now() + time.min(Duration::from_secs(u32::MAX.into()))),
        }
    }

    /// Takes this share of what is left.
    pub fn take(&mut self, share: f64) -> Self {
        let share = if share.is_nan() { 1.0 } else { share.clamp(0.0, 1.0) };
        match self {
            Self::Nothing => Self::Nothing,
            Self::Work(left) => {
                let taken = *left * share;
                *left -= taken;
                Self::Work(taken)
            }
            Self::Until(end) => {
                let now = Instant::now();
                Self::Until(now + end.saturating_duration_since(now).mul_f64(share))
            }
        }
    }

    /// Keeps time back for this much work that must follow, though never more than half.
    pub fn reserve(&mut self, work: f64) {
        if let Self::Until(_) = self {
            *self = self.take(1.0 - (work / self.work()).min(0.5));
        }
    }

    /// About how much work is left.
    pub fn work(self) -> f64 {
        match self {
            Self::Nothing => 0.0,
            Self::Work(work) => work,
            Self::Until(end) => end.saturating_duration_since(Instant::now()).as_nanos() as f64,
        }
    }

    pub fn meter(self, watcher: &dyn Watcher) -> Meter<'_> {
        Meter { budget: self, watcher, start: Instant::now(), work: 0 }
    }
}

/// What one search has spent of a budget.
pub struct Meter<'a> {
    budget: Budget,
    watcher: &'a dyn Watcher,
    start: Instant,
    pub work: u64,
}

impl Meter<'_> {
    /// Counts the work, and says whether the search may go on.
    pub fn allows(&mut self, work: u64) -> bool {
        self.work += work;
        self.share() < 1.0 && !self.watcher.is_interrupted()
    }

    pub fn share(&self) -> f64 {
        let (spent, all) = match self.budget {
            Budget::Nothing => (0.0, 0.0),
            Budget::Work(most) => (self.work as f64, most),
            Budget::Until(end) => {
                (self.start.elapsed().as_secs_f64(), end.saturating_duration_since(self.start).as_secs_f64())
            }
        };
        if spent < all { spent / all } else { 1.0 }
    }
}
