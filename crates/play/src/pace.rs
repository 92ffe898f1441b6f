use std::sync::Mutex;
use std::time::{Duration, Instant};

use deviate_screen::Interrupt;

use crate::lock;

/// Caps the actions a second of all workers together. By default there is no cap.
#[derive(Debug, Default)]
pub struct Pace {
    interval: Duration,
    next_free: Mutex<Option<Instant>>,
}

impl Pace {
    pub fn every(interval: Duration) -> Self {
        Self { interval, next_free: Mutex::default() }
    }

    pub(crate) fn wait_for_turn(&self, interrupt: &Interrupt) {
        let now = Instant::now();
        let mut next_free = lock(&self.next_free);
        let turn = next_free.map_or(now, |free| free.max(now));
        *next_free = Some(turn + self.interval);
        drop(next_free);
        if turn > now {
            interrupt.sleep(turn - now);
        }
    }
}
