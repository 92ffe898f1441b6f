//! Results on one stream, progress and diagnostics on the other. Nothing here fails when the reader has gone.

mod progress;
pub(crate) mod summary;
pub(crate) mod transfer;

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

use deviate_events::Phase;
use indicatif::ProgressDrawTarget;

use self::progress::Meter;
use crate::text::{printable, printable_diff};

pub(crate) struct Terminal {
    results: Stream,
    diagnostics: Stream,
    is_live: bool,
    meter: Option<Meter>,
}

impl Terminal {
    pub fn standard() -> Self {
        let is_live = !ProgressDrawTarget::stderr().is_hidden();
        Self { is_live, ..Self::plain(Box::new(io::stdout()), Box::new(io::stderr())) }
    }

    pub fn plain(results: Box<dyn Write + Send>, diagnostics: Box<dyn Write + Send>) -> Self {
        Self { results: Stream::new(results), diagnostics: Stream::new(diagnostics), is_live: false, meter: None }
    }

    pub fn say(&self, lines: &[String]) {
        self.around_meter(|| lines.iter().for_each(|line| self.results.write_line(line)));
    }

    pub fn say_diff(&self, diff: &str) {
        self.around_meter(|| self.results.write(&printable_diff(diff)));
    }

    pub fn tell(&self, line: &str) {
        self.around_meter(|| self.diagnostics.write_line(line));
    }

    pub fn enter(&mut self, phase: Phase) {
        let start = || if self.is_live { Meter::live() } else { Meter::plain(self.diagnostics.clone()) };
        self.meter.get_or_insert_with(start).enter(phase);
    }

    pub fn advance(&self, spent: f64, figures: String) {
        if let Some(meter) = &self.meter {
            meter.advance(spent, figures);
        }
    }

    pub fn stop_progress(&mut self) {
        self.meter = None;
    }

    fn around_meter(&self, write: impl FnOnce()) {
        match &self.meter {
            Some(Meter::Live(bar)) => bar.suspend(write),
            _ => write(),
        }
    }
}

#[derive(Clone)]
struct Stream(Arc<Mutex<Box<dyn Write + Send>>>);

impl Stream {
    fn new(writer: Box<dyn Write + Send>) -> Self {
        Self(Arc::new(Mutex::new(writer)))
    }

    /// Every line but a diff's passes through here, so no caller can forget to escape the app's text.
    fn write_line(&self, line: &str) {
        self.write(&(printable(line) + "\n"));
    }

    fn write(&self, text: &str) {
        let mut writer = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let _ = writer.write_all(text.as_bytes()).and_then(|()| writer.flush());
    }
}
