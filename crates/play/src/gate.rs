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

/// With a reset command, the workers of one copy of the app go in rounds: one reset, then at most one run each.
#[derive(Debug, Default)]
struct Door {
    reset: Option<String>,
    round: Mutex<Round>,
    emptied: Condvar,
}

/// A door for each copy of the app, or one for them all.
#[derive(Debug)]
pub struct Gate(Vec<Door>);

/// Proof of being inside. Dropping it leaves.
pub(crate) struct Pass<'gate>(&'gate Door);

impl Default for Gate {
    fn default() -> Self {
        Self::new(None)
    }
}

impl Gate {
    pub fn new(reset: Option<String>) -> Self {
        Self::for_copies(vec![reset])
    }

    /// There must be at least one.
    pub fn for_copies(resets: Vec<Option<String>>) -> Self {
        Self(resets.into_iter().map(|reset| Door { reset, ..Door::default() }).collect())
    }

    pub fn resets(&self) -> bool {
        self.0[0].resets()
    }

    /// For a run whose verdict is reported. With a reset command, it has the restored data to itself.
    pub fn company_for_verdicts(&self) -> Company {
        if self.resets() { Company::Alone } else { Company::Shared }
    }

    pub(crate) fn enter(&self, copy: usize, company: Company, interrupt: &Interrupt) -> Result<Pass<'_>, DriverError> {
        self.0[copy % self.0.len()].enter(company, interrupt)
    }
}

impl Door {
    fn resets(&self) -> bool {
        self.reset.is_some()
    }

    fn enter(&self, company: Company, interrupt: &Interrupt) -> Result<Pass<'_>, DriverError> {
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

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_data_is_never_reset_while_a_worker_is_inside() {
        let folder = tempfile::tempdir().unwrap();
        let (inside, resets) = (folder.path().join("inside"), folder.path().join("resets"));
        fs::create_dir(&inside).unwrap();
        // `rmdir` fails unless the folder is empty, and a failed reset fails `enter`.
        let gate = Gate::new(Some(format!("rmdir {inside:?} && mkdir {inside:?} && echo >> {resets:?}")));
        std::thread::scope(|scope| {
            for worker in 0..4 {
                let (gate, mark) = (&gate, inside.join(worker.to_string()));
                scope.spawn(move || {
                    for run in 0..8 {
                        let company = if run == worker { Company::Alone } else { Company::Shared };
                        let _pass = gate.enter(0, company, &Interrupt::default()).unwrap();
                        fs::write(&mark, "").unwrap();
                        std::thread::sleep(Duration::from_millis(1 + worker));
                        let others = fs::read_dir(mark.parent().unwrap()).unwrap().count() - 1;
                        assert!(company == Company::Shared || others == 0);
                        fs::remove_file(&mark).unwrap();
                    }
                });
            }
        });
        assert!(fs::read_to_string(resets).unwrap().len() >= 8);
    }
}
