//! How long an app is waited for. Full patience with each of hundreds of wrong answers would take minutes.

use std::time::Duration;

use deviate_play::Patience;

/// An answer that the last action leaves as it was may be late, or may have been right already.
const MOST_WAITS_IN_VAIN: usize = 2;

#[derive(Clone, Copy, Default)]
pub(crate) struct Waits {
    /// Of any step that got what it waited for. Until that is known, every step has its whole timeout.
    longest: Option<Duration>,
    in_vain: usize,
}

impl Waits {
    pub fn for_step(self) -> Patience {
        self.longest.map_or(Patience::Full, Patience::learned)
    }

    pub fn for_answer(self) -> Patience {
        self.longest.map_or(Patience::Full, |wait| Patience::WhileBusy(wait * 2))
    }

    pub fn for_change(self) -> Patience {
        if self.in_vain < MOST_WAITS_IN_VAIN { Patience::Full } else { self.for_answer() }
    }

    pub fn note(&mut self, wait: Duration) {
        self.longest = self.longest.max(Some(wait));
    }

    pub fn note_in_vain(&mut self) {
        self.in_vain += 1;
    }
}
