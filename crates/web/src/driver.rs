use std::path::PathBuf;
use std::time::Duration;

use deviate_screen::{
    Action, Belongings, DialogAnswer, Driver, DriverError, Fence, Freshness, Interrupt, Observation, Picture, Selector,
    WidgetId,
};
use serde_json::json;

use crate::browser::Browser;
use crate::chromium::DevTools;
use crate::protocol::Protocol;
use crate::{Access, Device};

#[derive(Clone, Debug)]
pub struct Options {
    pub executable: PathBuf,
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

/// A driver with a browser of its own, which the first reset starts.
pub fn driver(options: Options) -> Box<dyn Driver> {
    Box::new(Web::<DevTools> { options, browser: None })
}

struct Web<Own> {
    options: Options,
    browser: Option<Browser<Own>>,
}

impl<Own> Web<Own> {
    /// After a crash or a hang nothing about the browser can be trusted, so it is ended, and the next reset starts another.
    fn with_browser<T>(
        &mut self,
        work: impl FnOnce(&mut Browser<Own>) -> Result<T, DriverError>,
    ) -> Result<T, DriverError> {
        let browser =
            self.browser.as_mut().ok_or_else(|| DriverError::Broken("the browser is not running".to_owned()))?;
        let outcome = work(browser);
        if matches!(outcome, Err(DriverError::Crashed | DriverError::Hung(_) | DriverError::Broken(_))) {
            self.browser = None;
        }
        outcome
    }
}

impl<Own: Default + Send + 'static> Driver for Web<Own>
where
    Browser<Own>: Protocol,
{
    fn reset(&mut self, freshness: Freshness) -> Result<(), DriverError> {
        let start_over = |browser: &mut Browser<Own>| browser.reset(freshness);
        match self.with_browser(start_over) {
            Ok(()) => Ok(()),
            Err(DriverError::Interrupted) => Err(DriverError::Interrupted),
            Err(_) => {
                self.browser = Some(Browser::launch(&self.options)?);
                self.with_browser(start_over)
            }
        }
    }

    fn act(&mut self, action: &Action) -> Result<(), DriverError> {
        self.with_browser(|browser| {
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
