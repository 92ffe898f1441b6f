//! Cookies and web storage, in the form of Playwright's `storageState` file.

use deviate_screen::{DriverError, origin};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

use crate::browser::Browser;
use crate::protocol::Protocol;
use crate::tab::Tab;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct StorageState {
    #[serde(default)]
    pub cookies: Vec<Cookie>,
    #[serde(default)]
    pub origins: Vec<Store>,
}

impl StorageState {
    /// The same for a copy of the app at another address.
    pub fn moved(&self, from: &Url, to: &Url) -> Self {
        let mut moved = self.clone();
        let is_own = |address: &String| origin(address) == origin(from.as_str());
        for cookie in &mut moved.cookies {
            cookie.url.iter_mut().filter(|url| is_own(url)).for_each(|url| *url = to.origin().ascii_serialization());
            if cookie.domain.is_some() && cookie.domain.as_deref() == from.host_str() {
                cookie.domain = to.host_str().map(str::to_owned);
            }
        }
        for store in moved.origins.iter_mut().filter(|store| is_own(&store.origin)) {
            store.origin = to.origin().ascii_serialization();
        }
        moved
    }
}

/// The DevTools protocol has the same fields. A cookie needs an address, or else a domain.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Cookie {
    pub name: String,
    pub value: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub domain: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// In seconds since 1970, or negative for one that ends with the session.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires: Option<f64>,
    #[serde(default)]
    pub http_only: bool,
    #[serde(default)]
    pub secure: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub same_site: Option<String>,
}

impl Cookie {
    pub(crate) const POLICIES: [&str; 3] = ["Strict", "Lax", "None"];

    pub fn is_usable(&self) -> bool {
        let is_known = |policy: &str| Self::POLICIES.contains(&policy);
        (self.domain.is_some() || self.url.is_some()) && self.same_site.as_deref().is_none_or(is_known)
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Store {
    pub origin: String,
    #[serde(default)]
    pub local_storage: Vec<Item>,
    #[serde(default)]
    session_storage: Vec<Item>,
    /// It is not restored, which the user must be told.
    #[serde(default, rename = "indexedDB")]
    pub databases: Vec<Value>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Item {
    pub name: String,
    pub value: String,
}

impl Store {
    /// Storage can be filled only from a page of its origin, so this script waits for the first of those.
    pub(crate) fn script(&self) -> String {
        format!("globalThis.__deviate?.fillStorage({})", json!(self))
    }
}

impl Tab {
    /// The scripts that have done their work once the tab is at this address. The storage is now the app's to change.
    pub(crate) fn spent_storage_scripts(&mut self, address: &str) -> Vec<String> {
        let reached = origin(address);
        let spent = self.storage_scripts.extract_if(.., |(origin, _)| Some(&*origin) == reached.as_ref());
        spent.map(|(_, script)| script).collect()
    }
}

impl<Own> Browser<Own>
where
    Self: Protocol,
{
    /// Every cookie, and the storage of the page in front.
    pub(crate) fn storage(&mut self) -> Result<Value, DriverError> {
        let mut state = json!({"cookies": self.cookies()?});
        if let Some(context) = self.tab()?.main_context() {
            state["origins"] = self.evaluate(context, "readStorage", json!([]))?.unwrap_or(json!([]));
        }
        Ok(state)
    }
}
