//! Moving between pages.

use std::time::Instant;

use deviate_screen::{DriverError, Refusal};
use serde_json::json;
use url::Url;

use crate::browser::{Browser, ROOT, text};
use crate::tab::Load;

fn impossible(reason: &str) -> DriverError {
    DriverError::Refused(Refusal::Impossible(reason.to_owned()))
}

impl Browser {
    pub(crate) fn close_tab(&mut self) -> Result<(), DriverError> {
        let Some(tab) = self.tabs.pop() else { return Ok(()) };
        self.traffic.forget(|request| request.session == tab.session);
        self.send(ROOT, "Target.closeTarget", json!({"targetId": tab.target})).map(drop)
    }

    pub(crate) fn open(&mut self, address: &str) -> Result<(), DriverError> {
        // A page whose own address holds a password can't fetch relative ones, so the browser is told when it asks.
        let mut url = Url::parse(address).map_err(|_| impossible("is not an address that a browser can open"))?;
        if self.options.access.credentials.is_some() && self.options.access.covers(address) {
            let _ = (url.set_username(""), url.set_password(None));
        }
        let reply = self.call("Page.navigate", json!({"url": url.as_str()}))?;
        reply.map(drop).map_err(|_| impossible("is not an address that a browser can open"))
    }

    pub(crate) fn reload(&mut self) -> Result<(), DriverError> {
        self.tab()?.load = Load::Asked(Instant::now());
        self.call("Page.reload", json!({})).map(drop)
    }

    /// Goes one entry back or forward. Back from a pop-up's first page closes it, and never leaves the run's history.
    pub(crate) fn travel(&mut self, offset: i64) -> Result<(), DriverError> {
        let history =
            self.call("Page.getNavigationHistory", json!({}))?.map_err(|_| DriverError::Refused(Refusal::Gone))?;
        let index = usize::try_from(history["currentIndex"].as_i64().unwrap_or_default() + offset).ok();
        let entry =
            index.map(|index| &history["entries"][index]).filter(|entry| text(&entry["url"]).starts_with("http"));
        match entry {
            Some(entry) if self.is_fenced_off(&text(&entry["url"])) => Err(impossible("would leave the app")),
            Some(entry) => {
                self.tab()?.load = Load::Asked(Instant::now());
                self.call("Page.navigateToHistoryEntry", json!({"entryId": entry["id"]})).map(drop)
            }
            None if offset < 0 && self.tabs.len() > 1 => self.close_tab(),
            None => Err(impossible("has no page to go to")),
        }
    }
}
