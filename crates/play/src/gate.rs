//! Lets workers into the app, and resets its data only when nobody is inside.

use std::sync::{Condvar, Mutex, PoisonError};
use std::thread::ThreadId;

use deviate_screen::{DriverError, Interrupt};

use crate::{lock, reset};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Company {
    /// Other workers may use the app at the same time.
    Shared,
    /// Nobody else may, because what happens must be put down to this run alone.
    Alone,
}

#[derive(Debug, Default)]
struct Round {
    inside: usize,
    /// Who has had a run since the last reset.
    served: Vec<ThreadId>,
    is_private: bool,
    waiting_to_be_alone: usize,
}

/// With a reset command, workers go in rounds: one reset, then at most one run each.
#[derive(Debug, Default)]
pub struct Gate {
    reset: Option<String>,
    round: Mutex<Round>,
    emptied: Condvar,
}

/// Proof of being inside. Dropping it leaves.
pub(crate) struct Pass<'gate>(&'gate Gate);

impl Gate {
    pub fn new(reset: Option<String>) -> Self {
        Self { reset, ..Self::default() }
    }

    pub fn resets(&self) -> bool {
        self.reset.is_some()
    }

    pub(crate) fn enter(&self, company: Company, interrupt: &Interrupt) -> Result<Pass<'_>, DriverError> {
        let (me, is_alone) = (std::thread::current().id(), company == Company::Alone);
        let must_wait = |round: &mut Round| {
            let has_had_turn = self.resets() && round.served.contains(&me);
            let yields = !is_alone && round.waiting_to_be_alone > 0;
            yields || (round.inside > 0 && (is_alone || round.is_private || has_had_turn))
        };
        let mut round = lock(&self.round);
        round.waiting_to_be_alone += usize::from(is_alone);
        let mut round = self.emptied.wait_while(round, must_wait).unwrap_or_else(PoisonError::into_inner);
        round.waiting_to_be_alone -= usize::from(is_alone);
        if round.inside == 0 {
            round.served.clear();
            round.is_private = is_alone;
            // The lock is held throughout, which is what keeps everyone else out.
            if let Some(Err(error)) = self.reset.as_ref().map(|command| reset::run(command, interrupt)) {
                self.emptied.notify_all();
                return Err(error);
            }
        }
        if self.resets() {
            round.served.push(me);
        }
        round.inside += 1;
        Ok(Pass(self))
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        lock(&self.0.round).inside -= 1;
        self.0.emptied.notify_all();
    }
}
