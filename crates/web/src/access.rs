//! What gets a visitor through the app's door: a password, headers and what is in storage. Other sites get none of it.

use deviate_screen::{Signal, origin};
use serde_json::Value;

use crate::StorageState;
use crate::browser::Browser;
use crate::protocol::Protocol;

#[derive(Clone, Debug, Default)]
pub struct Access {
    /// The origins that may have the password and the headers.
    pub origins: Vec<String>,
    /// A user name and password, for HTTP authentication.
    pub credentials: Option<(String, String)>,
    pub headers: Vec<(String, String)>,
    /// What every visitor starts with.
    pub storage: StorageState,
    pub accepts_any_certificate: bool,
}

impl Access {
    pub(crate) fn covers(&self, address: &str) -> bool {
        origin(address).is_some_and(|origin| self.origins.contains(&origin))
    }

    /// Whether the app's requests must be paused, for a password or for headers.
    pub(crate) fn changes_requests(&self) -> bool {
        self.credentials.is_some() || !self.headers.is_empty()
    }

    /// A request's own headers with the given ones, if any are to be added.
    pub(crate) fn headers_for(
        &self,
        address: &str,
        own: impl Iterator<Item = (String, String)>,
    ) -> Option<Vec<(String, String)>> {
        let kept = own.filter(|(name, _)| !self.headers.iter().any(|(given, _)| given.eq_ignore_ascii_case(name)));
        (!self.headers.is_empty() && self.covers(address)).then(|| kept.chain(self.headers.iter().cloned()).collect())
    }
}

impl<Own> Browser<Own>
where
    Self: Protocol,
{
    /// The user name and password for a request that was asked for them, if it may have them.
    pub(crate) fn credentials_for(
        &mut self,
        request: String,
        address: &str,
        is_page: bool,
    ) -> Option<(String, String)> {
        // A wrong password would be asked for again and again.
        let is_first = self.challenged.insert(request);
        let access = &self.options.access;
        let credentials = access.credentials.clone().filter(|_| is_first && access.covers(address));
        let is_first_page = is_page && !self.has_seen_a_page;
        if let Some(origin) = origin(address).filter(|_| credentials.is_none() && is_first_page) {
            self.note(Signal::Challenged(origin), Value::Null);
        }
        credentials
    }
}
