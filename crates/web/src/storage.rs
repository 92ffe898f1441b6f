//! Cookies and web storage, in the form of Playwright's `storageState` file.

use deviate_screen::{DriverError, origin};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::browser::{Browser, text};

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct StorageState {
    #[serde(default)]
    pub cookies: Vec<Cookie>,
    #[serde(default)]
    pub origins: Vec<Store>,
}

/// The protocol has the same fields. A cookie needs an address, or else a domain.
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
    pub fn is_usable(&self) -> bool {
        let is_known = |policy: &str| ["Strict", "Lax", "None"].contains(&policy);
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

impl Browser {
    /// Storage can be filled only from a page of its origin, so a script waits for the first of those.
    pub(crate) fn fill_storage(&mut self, state: &StorageState) -> Result<(), DriverError> {
        if !state.cookies.is_empty() {
            self.demand("Storage.setCookies", json!({"cookies": state.cookies, "browserContextId": self.context}))?;
        }
        for store in &state.origins {
            let source = format!("globalThis.__deviate?.fillStorage({})", json!(store));
            let added = self.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": source}))?;
            let script = text(&added.map_err(DriverError::Broken)?["identifier"]);
            self.tab()?.storage_scripts.push((store.origin.clone(), script));
        }
        Ok(())
    }

    /// From here on the storage is the app's to change.
    pub(crate) fn end_filling(&mut self, tab: usize, address: &str) -> Result<(), DriverError> {
        let (tab, reached) = (&mut self.tabs[tab], origin(address));
        let session = tab.session.clone();
        let done: Vec<_> =
            tab.storage_scripts.extract_if(.., |(origin, _)| Some(&*origin) == reached.as_ref()).collect();
        for (_, script) in done {
            self.send(&session, "Page.removeScriptToEvaluateOnNewDocument", json!({"identifier": script}))?;
        }
        Ok(())
    }

    /// Every cookie, and the storage of the page in front.
    pub(crate) fn storage(&mut self) -> Result<Value, DriverError> {
        let mut state = self.demand("Storage.getCookies", json!({"browserContextId": self.context}))?;
        if let Some(context) = self.tab()?.main_context() {
            state["origins"] = self.evaluate(context, "readStorage", json!([]))?.unwrap_or(json!([]));
        }
        Ok(state)
    }
}
