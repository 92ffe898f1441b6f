//! Starts over as a new visitor.

use deviate_screen::{DriverError, Freshness};
use serde_json::json;

use super::Chromium;
use crate::browser::{ROOT, text};
use crate::protocol::Protocol;
use crate::tab::{LONGEST_TAB_CHANGE, MOST_VISITS_TO_A_CONTEXT};

impl Chromium {
    pub(super) fn renew_context(&mut self, freshness: Freshness) -> Result<(), DriverError> {
        self.own.visits += 1;
        if freshness == Freshness::Cleared && self.context.is_some() && self.own.visits < MOST_VISITS_TO_A_CONTEXT {
            self.clear_context()
        } else {
            self.new_context()
        }
    }

    fn new_context(&mut self) -> Result<(), DriverError> {
        self.tabs.clear();
        self.own.origins.clear();
        self.own.visits = 0;
        if let Some(old) = self.context.take() {
            self.demand("Target.disposeBrowserContext", json!({"browserContextId": old}))?;
        }
        let context = text(&self.demand("Target.createBrowserContext", json!({}))?["browserContextId"]);
        self.send(
            ROOT,
            "Browser.setDownloadBehavior",
            json!({"behavior": "deny", "browserContextId": context, "eventsEnabled": true}),
        )?;
        // A real click may copy text, but a headless browser has nobody to grant that.
        let copying =
            json!({"permission": {"name": "clipboard-write"}, "setting": "granted", "browserContextId": context});
        self.send(ROOT, "Browser.setPermission", copying)?;
        self.context = Some(context);
        self.open_tab()
    }

    /// Keeps the caches and the page's process. A new tab has no history, `window.name` or session storage.
    fn clear_context(&mut self) -> Result<(), DriverError> {
        let old: Vec<String> = self.tabs.iter().map(|tab| tab.target.clone()).collect();
        // The new tab comes first, or the process would end with the last of the old ones.
        self.open_tab()?;
        for target in old {
            self.close(&target)?;
        }
        // A page may store something as it goes.
        self.pump_while(LONGEST_TAB_CHANGE, |browser| browser.tabs.len() > 1)?;
        let kinds = "local_storage,indexeddb,file_systems,service_workers,cache_storage";
        for origin in std::mem::take(&mut self.own.origins) {
            let cleared = self.call("Storage.clearDataForOrigin", json!({"origin": origin, "storageTypes": kinds}))?;
            cleared.map_err(DriverError::Broken)?;
        }
        self.demand("Storage.clearCookies", json!({"browserContextId": self.context})).map(drop)
    }

    fn open_tab(&mut self) -> Result<(), DriverError> {
        let tab =
            self.demand("Target.createTarget", json!({"url": "about:blank", "browserContextId": self.context}))?;
        self.await_tab(&tab["targetId"])
    }
}
