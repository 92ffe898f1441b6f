//! Scrolls in search of what a step names, since a long list may make its rows only as they come into view.

use std::time::{Duration, Instant};

use deviate_flow::{Claim, Step};
use deviate_screen::{Action, DriverError};

use crate::{Player, Stop};

/// Most of what is missing is only late, and scrolling might close the menu that it is about to appear in.
const FIRST_WAIT: Duration = Duration::from_millis(300);
const FIRST_WAIT_WHILE_BUSY: Duration = Duration::from_millis(1500);
/// An endless list is given up on after this many timeouts.
const MOST_TIMEOUTS: u32 = 6;

#[derive(Default)]
pub(crate) struct Seeking {
    views: usize,
    is_over: bool,
    /// The time that went into bringing out more rows, which doesn't count as waiting.
    pub well_spent: Duration,
}

impl Seeking {
    /// Returns whether it scrolled.
    pub fn go_on(&mut self, player: &mut Player, step: &Step, waited: Duration) -> Result<bool, Stop> {
        let is_early = waited < if player.screen.busy { FIRST_WAIT_WHILE_BUSY } else { FIRST_WAIT };
        if self.is_over || (is_early && self.views == 0) {
            return Ok(false);
        }
        let is_missing = match (step, step.target()) {
            (Step::Expect { negated: true, .. }, _) => false,
            (Step::Select(..), _) => true,
            (_, Some((target, need))) => player.look_up(target, need)?.matches.is_empty(),
            _ => matches!(step, Step::Expect { claim: Claim::Text(_), .. }),
        };
        if !is_missing {
            return Ok(false);
        }
        let (start, before) = (Instant::now(), player.screen.text());
        match player.driver.act(&Action::Seek { is_first: self.views == 0 }) {
            Err(DriverError::Refused(_)) => self.is_over = true,
            outcome => outcome.map_err(|error| player.stop_for(error)).and_then(|()| player.look())?,
        }
        self.views += 1;
        if player.screen.text() != before {
            self.well_spent = (self.well_spent + start.elapsed()).min(player.setup.timeout * MOST_TIMEOUTS);
        }
        Ok(!self.is_over)
    }
}
