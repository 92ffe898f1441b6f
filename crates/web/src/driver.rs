use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use deviate_screen::{
    Action, Belongings, DialogAnswer, Driver, DriverError, Fence, Freshness, Interrupt, Observation, Picture, Selector,
    WidgetId,
};
use serde_json::json;

use crate::browser::Browser;
use crate::chromium::DevTools;
use crate::firefox::Bidi;
use crate::grid::Pool;
use crate::protocol::Protocol;
use crate::{Access, Device, Family, Place, StorageState};

#[derive(Clone, Debug)]
pub struct Options {
    pub family: Family,
    pub place: Place,
    pub headed: bool,
    /// Talks over a WebSocket on loopback even where a pipe would do. Windows always does.
    pub websocket: bool,
    /// How long a page or its server may stay silent before that is a hang.
    pub hang_limit: Duration,
    pub interrupt: Interrupt,
    pub access: Access,
    pub device: Device,
    pub measures_coverage: bool,
}

/// A driver for each of `visitors`, which is what its runs start with. The first reset starts its browser.
pub fn drivers(options: &Options, visitors: Vec<StorageState>) -> Vec<Box<dyn Driver>> {
    match options.family {
        Family::Chrome | Family::Edge => Web::<DevTools>::team(options, visitors),
        Family::Firefox => Web::<Bidi>::team(options, visitors),
    }
}

enum Source<Own> {
    Program(PathBuf),
    Grid(Arc<Pool<Own>>),
}

struct Web<Own> {
    options: Options,
    source: Source<Own>,
    browser: Option<Browser<Own>>,
}

impl<Own: Default + Send + 'static> Web<Own>
where
    Browser<Own>: Protocol,
{
    fn team(options: &Options, visitors: Vec<StorageState>) -> Vec<Box<dyn Driver>> {
        let mut pool = None;
        let member = |storage: StorageState| -> Box<dyn Driver> {
            let source = match &options.place {
                Place::Here(program) => Source::Program(program.clone()),
                Place::Grid(grid) => Source::Grid(Arc::clone(
                    pool.get_or_insert_with(|| Arc::new(Pool::new(grid.clone(), options.clone()))),
                )),
            };
            let options = Options { access: Access { storage, ..options.access.clone() }, ..options.clone() };
            Box::new(Self { options, source, browser: None })
        };
        visitors.into_iter().map(member).collect()
    }

    /// After a crash or a hang nothing about the browser can be trusted, so it is ended, and the next reset starts another.
    fn with_browser<T>(
        &mut self,
        work: impl FnOnce(&mut Browser<Own>) -> Result<T, DriverError>,
    ) -> Result<T, DriverError> {
        let is_remote = matches!(self.source, Source::Grid(_));
        let missing =
            || if is_remote { DriverError::Lost } else { DriverError::Broken("the browser is not running".to_owned()) };
        let browser = self.browser.as_mut().ok_or_else(missing)?;
        let outcome = work(browser);
        let error = match outcome {
            Ok(_) | Err(DriverError::Refused(_) | DriverError::Unreachable(_) | DriverError::Interrupted) => {
                return outcome;
            }
            // A node that goes down looks like a page that crashes or hangs, and must not be blamed on the app.
            Err(_) if is_remote && !browser.is_in_reach() => DriverError::Lost,
            Err(error) => error,
        };
        self.browser = None;
        if let Source::Grid(pool) = &self.source {
            pool.give_back(None);
        }
        Err(if self.options.interrupt.is_raised() { DriverError::Interrupted } else { error })
    }
}

impl<Own> Web<Own> {
    fn end_turn(&mut self) {
        if let (Source::Grid(pool), true) = (&self.source, self.browser.is_some()) {
            pool.give_back(self.browser.take());
        }
    }
}

impl<Own> Drop for Web<Own> {
    fn drop(&mut self) {
        self.end_turn();
    }
}

impl<Own: Default + Send + 'static> Driver for Web<Own>
where
    Browser<Own>: Protocol,
{
    fn reset(&mut self, freshness: Freshness) -> Result<(), DriverError> {
        loop {
            let is_new_turn = self.browser.is_none();
            if is_new_turn {
                let browser = match &self.source {
                    Source::Program(program) => Browser::launch(program, &self.options)?,
                    Source::Grid(pool) => pool.take()?,
                };
                self.browser.insert(browser).options.access.storage.clone_from(&self.options.access.storage);
            }
            let has_served = self.browser.as_ref().is_some_and(|browser| browser.context.is_some());
            match self.with_browser(|browser| browser.reset(freshness)) {
                // In the middle of a job, others may be waiting for this worker while they hold the only browsers.
                Err(DriverError::Lost) if !is_new_turn => return Err(DriverError::Lost),
                // A browser may have died since its last run. One that fails at its first is not tried for ever.
                Err(error) if has_served && error != DriverError::Interrupted => {}
                outcome => return outcome,
            }
        }
    }

    fn rest(&mut self) {
        self.end_turn();
    }

    fn act(&mut self, action: &Action) -> Result<(), DriverError> {
        self.with_browser(|browser| {
            browser.heed_fence()?;
            browser.traffic.begin_action();
            match action {
                Action::Open(address) => browser.open(address),
                Action::Click(widget) => browser.click(*widget, false),
                Action::DoubleClick(widget) => browser.click(*widget, true),
                Action::Hover(widget) => browser.hover(*widget),
                Action::Fill(widget, text) => browser.enter_text(*widget, text, false),
                Action::Type(widget, text) => browser.enter_text(*widget, text, true),
                Action::Choose(widget, option) => browser.choose(*widget, *option),
                Action::Upload(widget, file) => browser.upload(*widget, file),
                Action::Scroll => browser.scroll("scrollToEnds", json!([])),
                Action::Seek { is_first } => browser.scroll("tour", json!([is_first])),
                Action::Press(chord) => browser.press(chord),
                Action::Back => browser.travel(-1),
                Action::Forward => browser.travel(1),
                Action::Reload => browser.reload(),
            }
        })
    }

    fn observe(&mut self, selector: Option<&Selector>) -> Result<Observation, DriverError> {
        self.with_browser(|browser| browser.observe(selector))
    }

    fn wait_for_change(&mut self, limit: Duration) -> Result<(), DriverError> {
        self.with_browser(|browser| browser.wait_for_change(limit))
    }

    fn screenshot(&mut self, widget: Option<WidgetId>, secrets: &[String]) -> Result<Picture, DriverError> {
        self.with_browser(|browser| browser.screenshot(widget, secrets))
    }

    fn coverage(&mut self) -> Result<Vec<u64>, DriverError> {
        self.with_browser(Browser::coverage)
    }

    fn belongings(&mut self) -> Result<Option<Belongings>, DriverError> {
        self.with_browser(|browser| Ok(Some(Belongings(browser.storage()?.to_string()))))
    }

    fn inherit(&mut self, belongings: &Belongings) -> Result<(), DriverError> {
        let state = serde_json::from_str(&belongings.0).map_err(|error| DriverError::Broken(error.to_string()))?;
        self.with_browser(|browser| browser.fill_storage(&state))
    }

    fn confine(&mut self, fence: Fence) {
        if let Some(browser) = &mut self.browser {
            browser.fence = Some(fence);
        }
    }

    fn answer_dialogs(&mut self, answer: DialogAnswer) {
        if let Some(browser) = &mut self.browser {
            browser.dialog_answer = answer;
        }
    }
}
