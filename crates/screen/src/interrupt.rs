use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// The user's request to stop. Everything that waits looks at it, so Ctrl-C takes effect at once.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// How long a wait may go without looking.
    pub const GLANCE: Duration = Duration::from_millis(50);

    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn sleep(&self, length: Duration) {
        let start = Instant::now();
        while let Some(left) = length.checked_sub(start.elapsed()).filter(|_| !self.is_raised()) {
            std::thread::sleep(left.min(Self::GLANCE));
        }
    }
}
