//! Moving between pages.

use std::time::Instant;

use deviate_screen::DriverError;
use serde_json::Value;
use url::Url;

use crate::browser::Browser;
use crate::protocol::Protocol;
use crate::tab::{LONGEST_TAB_CHANGE, Load};

impl<Own> Browser<Own>
where
    Self: Protocol,
{
    /// Waits until a tab that has just been opened is the one in front, and takes calls.
    pub(crate) fn await_tab(&mut self, id: &Value) -> Result<(), DriverError> {
        let is_ready = |browser: &Self| {
            browser.tabs.last().is_some_and(|last| *id == last.target && last.main_context().is_some())
        };
        self.pump_while(LONGEST_TAB_CHANGE, |browser| !is_ready(browser))?;
        if !is_ready(self) {
            return Err(self.host.loss("opened no tab"));
        }
        self.tab()?.load = Load::Done;
        Ok(())
    }

    pub(crate) fn close_tab(&mut self) -> Result<(), DriverError> {
        let Some(tab) = self.tabs.pop() else { return Ok(()) };
        self.traffic.forget(|request| request.session == tab.session);
        self.close(&tab.target)
    }

    pub(crate) fn open(&mut self, address: &str) -> Result<(), DriverError> {
        let not_an_address = || DriverError::impossible("is not an address that a browser can open");
        // A page whose own address holds a password can't fetch relative ones, so the browser is told when it asks.
        let mut url = Url::parse(address).map_err(|_| not_an_address())?;
        if self.options.access.credentials.is_some() && self.options.access.covers(address) {
            let _ = (url.set_username(""), url.set_password(None));
        }
        self.navigate(url.as_str())?.then_some(()).ok_or_else(not_an_address)
    }

    pub(crate) fn reload(&mut self) -> Result<(), DriverError> {
        self.tab()?.load = Load::Asked(Instant::now());
        self.load_again()
    }

    /// Goes one entry back or forward. Back from a pop-up's first page closes it, and never leaves the run's history.
    pub(crate) fn travel(&mut self, offset: i64) -> Result<(), DriverError> {
        match self.traverse(offset)? {
            true => Ok(()),
            false if offset < 0 && self.tabs.len() > 1 => self.close_tab(),
            false => Err(DriverError::impossible("has no page to go to")),
        }
    }
}
