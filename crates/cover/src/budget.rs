//! How much searching may be done, and how it is shared out.

use std::time::{Duration, Instant};

/// The search counts its work in steps of about a nanosecond.
const USUAL_WORK: f64 = 8e8;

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

    /// About how much work is left.
    pub fn work(self) -> f64 {
        match self {
            Self::Nothing => 0.0,
            Self::Work(work) => work,
            Self::Until(end) => end.saturating_duration_since(Instant::now()).as_nanos() as f64,
        }
    }

    /// The share that is gone, for a search that began at `start` and has done this much work.
    pub fn spent(self, start: Instant, work: u64) -> f64 {
        match self {
            Self::Nothing => 1.0,
            Self::Work(most) => work as f64 / most.max(1.0),
            Self::Until(end) => {
                start.elapsed().as_secs_f64() / end.saturating_duration_since(start).as_secs_f64().max(1e-9)
            }
        }
    }
}
