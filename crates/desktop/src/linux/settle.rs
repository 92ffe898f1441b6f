//! Waits until the program has done with an input. No toolkit has a signal for that.

use std::time::{Duration, Instant};

use deviate_screen::DriverError;

use super::program::Program;
use super::system::Activity;

/// Longer than a frame, after which a toolkit lays out and draws what has changed.
const QUIET: Duration = Duration::from_millis(22);
const GLANCE: Duration = Duration::from_millis(4);
const LONGEST_WAIT: Duration = Duration::from_millis(1500);
/// For a program that never rests, such as one with a spinner or a video.
const WAIT_WHILE_RESTLESS: Duration = Duration::from_millis(200);

impl Program<'_> {
    /// Returns once nothing has been drawn and no thread has run for a moment, or when that takes too long.
    pub fn settle(&mut self) -> Result<(), DriverError> {
        self.display.deliver()?;
        let activity = Activity::of(self.run.session.group(), self.display.server.process());
        let limit = if self.run.is_restless { WAIT_WHILE_RESTLESS } else { LONGEST_WAIT };
        let (start, mut last_stir) = (Instant::now(), Instant::now());
        while last_stir.elapsed() < QUIET && start.elapsed() < limit {
            if self.options.interrupt.is_raised() {
                return Err(DriverError::Interrupted);
            }
            if self.display.attend(GLANCE)? || activity.is_at_work() {
                last_stir = Instant::now();
            }
        }
        self.run.is_restless = last_stir.elapsed() < QUIET;
        (self.run.is_unsettled, self.run.last_read) = (false, None);
        Ok(())
    }
}
