//! Keeps the last result of slow work, since a page is drawn again each time that anything changes.

use std::sync::Mutex;

use deviate_play::lock;

pub struct Memo<T>(Mutex<Option<(String, T)>>);

impl<T: Clone> Memo<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(None))
    }

    /// The key holds all that the result depends on.
    pub fn get(&self, key: String, work: impl FnOnce() -> T) -> T {
        let mut kept = lock(&self.0);
        kept.take_if(|(known, _)| *known != key);
        kept.get_or_insert_with(|| (key, work())).1.clone()
    }
}
