//! Shares the cores among tests that drive apps, however many threads the harness has.
//!
//! With many threads, the tests that need quiet wait together until the others have run out, and no core stands idle
//! while a long test ends.

use std::sync::{Condvar, Mutex, PoisonError};

/// Whether those under way need quiet, and how many there are.
static UNDER_WAY: (Mutex<(bool, usize)>, Condvar) = (Mutex::new((false, 0)), Condvar::new());

pub struct Turn;

impl Turn {
    /// A quiet one has a core to itself. The others mostly wait for their apps, so a few more of them fit.
    pub fn take(needs_quiet: bool) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let room = if needs_quiet { cores } else { cores + 1 };
        let must_wait =
            |(is_quiet, count): &mut (bool, usize)| *count >= room || (*count > 0 && *is_quiet != needs_quiet);
        let state = UNDER_WAY.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut state = UNDER_WAY.1.wait_while(state, must_wait).unwrap_or_else(PoisonError::into_inner);
        *state = (needs_quiet, state.1 + 1);
        Self
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        UNDER_WAY.0.lock().unwrap_or_else(PoisonError::into_inner).1 -= 1;
        UNDER_WAY.1.notify_all();
    }
}
