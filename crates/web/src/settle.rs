//! Waits for the app to finish reacting, on events and never on sleeps.

use std::time::{Duration, Instant};

use deviate_screen::{DriverError, Observation, Selector, Signal};
use serde_json::json;

use crate::browser::Browser;
use crate::protocol::Protocol;
use crate::tab::Load;

/// A page that keeps starting new work is read as it is after this long.
const LONGEST_SETTLE: Duration = Duration::from_secs(6);

impl<Own> Browser<Own>
where
    Self: Protocol,
{
    pub(crate) fn observe(&mut self, selector: Option<&Selector>) -> Result<Observation, DriverError> {
        let start = Instant::now();
        loop {
            self.wait_for_loads()?;
            let before = self.activity();
            for context in self.contexts()? {
                let mut settled = self.evaluate(context, "settle", json!([self.timer_loops]))?.unwrap_or_default();
                if settled.is_object() {
                    self.timer_loops = settled["loops"].take();
                    self.traffic.has_worked |= settled["hasWaited"] == true;
                }
            }
            let is_quiet = |browser: &Self| browser.activity() == before && !browser.is_loading();
            if is_quiet(self) || start.elapsed() > LONGEST_SETTLE {
                let screen = self.read(selector)?;
                if let Some(screen) = screen.filter(|_| is_quiet(self) || start.elapsed() > LONGEST_SETTLE) {
                    self.traffic.learn_long_polls();
                    return Ok(Observation { screen, signals: self.take_signals()? });
                }
                self.pump(Duration::from_millis(5))?;
            }
            if start.elapsed() > LONGEST_SETTLE + self.options.hang_limit {
                return Err(DriverError::Hung("the page never stopped loading".to_owned()));
            }
        }
    }

    /// Changes whenever something happens that the page may go on to react to.
    fn activity(&self) -> (u64, u64, usize) {
        (self.documents, self.traffic.awaited_so_far, self.tabs.len())
    }

    fn is_loading(&self) -> bool {
        self.tabs.last().is_some_and(|tab| tab.is_loading(self.options.hang_limit)) || self.traffic.has_awaited()
    }

    fn wait_for_loads(&mut self) -> Result<(), DriverError> {
        self.pump_while(self.options.hang_limit, Self::is_loading)?;
        let load = self.tab()?.load;
        match load {
            Load::Fetching if self.traffic.unanswered_page().is_some() => return Err(self.hang()),
            Load::Fetching => self.tab()?.load = Load::Done,
            _ => {}
        }
        // A pop-up that only led to a download never gets a page, and a real browser closes it.
        if self.tabs.len() > 1 && self.tab()?.main_context().is_none() {
            self.close_tab()?;
        }
        Ok(())
    }

    pub(crate) fn wait_for_change(&mut self, limit: Duration) -> Result<(), DriverError> {
        // Only the main frame's own changes end the wait, so it is kept short for the sake of all others.
        let limit = limit.min(Duration::from_millis(150));
        match self.tab()?.main_context() {
            Some(context) => self.evaluate(context, "changed", json!([limit.as_millis()])).map(drop),
            None => self.pump_while(limit, |_| true),
        }
    }

    pub(crate) fn take_signals(&mut self) -> Result<Vec<Signal>, DriverError> {
        let mut signals = Vec::from_iter(std::mem::take(&mut self.traffic.has_worked).then_some(Signal::Worked));
        for mut noted in std::mem::take(&mut self.signals) {
            if let Signal::ErrorStatus { status: 500.., body, .. } = &mut noted.signal {
                *body = self.body_of(&noted.handle)?;
            }
            signals.push(noted.signal);
        }
        Ok(signals)
    }
}
