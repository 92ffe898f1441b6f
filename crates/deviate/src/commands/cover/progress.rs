//! Shows that long work is alive: a bar on a terminal, and a line now and then in a log.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use deviate_cover::{Progress, Watcher};
use deviate_screen::Interrupt;
use indicatif::{ProgressBar, ProgressStyle};

use crate::console;
use crate::figures::count;
use crate::interrupt::interrupt;

/// Usual models are done by then.
const TIME_BEFORE_BAR: Duration = Duration::from_millis(1500);
const TIME_BETWEEN_FRAMES: Duration = Duration::from_millis(120);
const TIME_BETWEEN_LINES: Duration = Duration::from_secs(10);
const TEMPLATE: &str = "{spinner:.cyan} {prefix:.bold} {bar:16.cyan/dim} {elapsed:.dim} {wide_msg}";

struct Watch {
    interrupt: Interrupt,
    latest: Mutex<Option<Progress>>,
}

/// Does the work with progress shown and Ctrl-C heeded.
pub fn watched<T>(work: impl FnOnce(&dyn Watcher) -> T) -> T {
    let watch = &Watch { interrupt: interrupt(), latest: Mutex::new(None) };
    thread::scope(|scope| {
        let (_working, ended) = mpsc::channel();
        scope.spawn(move || if io::stderr().is_terminal() { watch.draw(&ended) } else { watch.log(&ended) });
        work(watch)
    })
}

impl Watcher for Watch {
    fn is_interrupted(&self) -> bool {
        self.interrupt.is_raised()
    }

    fn progress(&self, progress: Progress) {
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(progress);
    }
}

impl Watch {
    fn draw(&self, ended: &Receiver<()>) {
        if !goes_on(ended, TIME_BEFORE_BAR) {
            return;
        }
        let style = ProgressStyle::with_template(TEMPLATE).unwrap_or_else(|_| ProgressStyle::default_spinner());
        let bar = ProgressBar::new(100).with_style(style.progress_chars("━╸─")).with_elapsed(TIME_BEFORE_BAR);
        while goes_on(ended, TIME_BETWEEN_FRAMES) {
            let (title, share, figures) = self.state();
            bar.set_position((share * 100.0) as u64);
            bar.set_prefix(title);
            bar.set_message(figures);
            bar.tick();
        }
        bar.finish_and_clear();
    }

    fn log(&self, ended: &Receiver<()>) {
        let start = Instant::now();
        while goes_on(ended, TIME_BETWEEN_LINES) {
            let (title, _, figures) = self.state();
            let colon = if figures.is_empty() { "" } else { ": " };
            console::tell(&format!("[{}s] {title}{colon}{figures}", start.elapsed().as_secs()));
        }
    }

    fn state(&self) -> (&'static str, f64, String) {
        match *self.latest.lock().unwrap_or_else(PoisonError::into_inner) {
            None => ("Checking", 0.0, String::new()),
            Some(Progress::Building { share }) => ("Building", share, format!("{:.0}%", share * 100.0)),
            Some(Progress::Shrinking { rows, share }) => {
                ("Shrinking", share, format!("{} so far, which Ctrl-C prints", count(rows, "row")))
            }
            Some(Progress::Ordering) => ("Ordering", 1.0, String::new()),
        }
    }
}

fn goes_on(ended: &Receiver<()>, wait: Duration) -> bool {
    ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout)
}
