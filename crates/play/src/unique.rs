//! The value of `${unique}`.

use std::borrow::Cow;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use regex::Regex;

use crate::pattern;

static VALUE: LazyLock<Regex> = LazyLock::new(|| pattern(r"[0-9]{12,}"));

/// Twelve digits, since more fields take those than anything else. They count hundredths of a second, so that a later
/// command gets other ones, and start from the process's id, so that one beside this one does too.
pub(crate) fn next() -> String {
    const LOWEST: u64 = 100_000_000_000;
    static LAST: LazyLock<AtomicU64> = LazyLock::new(|| {
        let hundredths = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64 / 10;
        AtomicU64::new(hundredths + u64::from(std::process::id()) * 1_000_000_007)
    });
    (LOWEST + LAST.fetch_add(1, Ordering::Relaxed) % (9 * LOWEST)).to_string()
}

/// Text as it is in any run.
pub fn without_unique(text: &str) -> Cow<'_, str> {
    VALUE.replace_all(text, "")
}
