//! Starts over as a new visitor, and carries what a visitor has stored.

use deviate_screen::DriverError;
use serde_json::{Value, json};
use url::Url;

use super::{Firefox, bytes};
use crate::browser::{ROOT, text};
use crate::{Cookie, StorageState};

impl Firefox {
    /// BiDi can't clear a context's storage, so every run has a context of its own.
    pub(super) fn new_context(&mut self) -> Result<(), DriverError> {
        let unspent: Vec<_> = self.tabs.drain(..).flat_map(|tab| tab.storage_scripts).collect();
        for (_, script) in unspent {
            self.send(ROOT, "script.removePreloadScript", json!({"script": script}))?;
        }
        self.own.realms.clear();
        if let Some(old) = self.context.take() {
            self.demand("browser.removeUserContext", json!({"userContext": old}))?;
        }
        let context = text(&self.demand("browser.createUserContext", json!({}))?["userContext"]);
        let device = self.options.device;
        let viewport = json!({"width": device.width, "height": device.height});
        self.send(ROOT, "browsingContext.setViewport", json!({"viewport": viewport, "userContexts": [context]}))?;
        self.context = Some(context);
        let tab = self.demand("browsingContext.create", json!({"type": "tab", "userContext": self.context}))?;
        self.await_tab(&tab["context"])
    }

    fn partition(&self) -> Value {
        json!({"type": "storageKey", "userContext": self.context})
    }

    pub(super) fn read_cookies(&mut self) -> Result<Value, DriverError> {
        let stored = self.demand("storage.getCookies", json!({"partition": self.partition()}))?;
        let convert = |cookie: &Value| Cookie {
            name: text(&cookie["name"]),
            value: text(&cookie["value"]["value"]),
            url: None,
            domain: Some(text(&cookie["domain"])),
            path: Some(text(&cookie["path"])),
            expires: cookie["expiry"].as_f64(),
            http_only: cookie["httpOnly"] == true,
            secure: cookie["secure"] == true,
            same_site: Cookie::POLICIES
                .into_iter()
                .find(|it| cookie["sameSite"] == it.to_lowercase())
                .map(str::to_owned),
        };
        Ok(json!(stored["cookies"].as_array().into_iter().flatten().map(convert).collect::<Vec<_>>()))
    }

    pub(super) fn store(&mut self, state: &StorageState) -> Result<(), DriverError> {
        for given in &state.cookies {
            let host = || Some(Url::parse(given.url.as_ref()?).ok()?.host_str()?.to_owned());
            let mut cookie = json!({
                "name": given.name, "value": bytes(&given.value), "domain": given.domain.clone().or_else(host),
                "path": given.path.as_deref().unwrap_or("/"), "httpOnly": given.http_only, "secure": given.secure,
            });
            // Firefox refuses a cookie that is open to all sites unless it is secure.
            if let Some(policy) = given.same_site.as_ref().filter(|policy| *policy != "None" || given.secure) {
                cookie["sameSite"] = policy.to_lowercase().into();
            }
            if let Some(expiry) = given.expires.filter(|time| *time > 0.0) {
                cookie["expiry"] = (expiry as u64).into();
            }
            self.demand("storage.setCookie", json!({"cookie": cookie, "partition": self.partition()}))?;
        }
        for store in &state.origins {
            let function = format!("() => {}", store.script());
            let script = json!({"functionDeclaration": function, "userContexts": [self.context]});
            let script = text(&self.demand("script.addPreloadScript", script)?["script"]);
            self.tab()?.storage_scripts.push((store.origin.clone(), script));
        }
        Ok(())
    }
}
