//! Starts over as a new visitor, and carries what a visitor has stored.

use deviate_screen::{DriverError, Freshness};
use serde_json::{Value, json};
use url::Url;

use super::{Firefox, bytes};
use crate::browser::{ROOT, text};
use crate::protocol::{Outcome, Protocol};
use crate::tab::MOST_VISITS_TO_A_CONTEXT;
use crate::{Cookie, StorageState};

impl Firefox {
    /// A new context gets a new process, which costs a third of a run, so the old one is kept where it can be emptied.
    pub(super) fn renew_context(&mut self, freshness: Freshness) -> Result<(), DriverError> {
        let unspent: Vec<_> = self.tabs.iter_mut().flat_map(|tab| std::mem::take(&mut tab.storage_scripts)).collect();
        for (_, script) in unspent {
            self.send(ROOT, "script.removePreloadScript", json!({"script": script}))?;
        }
        self.own.visits += 1;
        let is_kept = freshness == Freshness::Cleared && self.own.visits < MOST_VISITS_TO_A_CONTEXT && self.wipe()?;
        self.own.origins.clear();
        if !is_kept {
            return self.new_context();
        }
        let old = self.tab()?.target.clone();
        // The new tab comes first, or the process would end with the old one.
        self.open_tab()?;
        self.demand("browsingContext.close", json!({"context": old}))?;
        self.tabs.retain(|tab| tab.target != old);
        self.demand("storage.deleteCookies", json!({"partition": self.partition()})).map(drop)
    }

    /// BiDi can't clear storage, and a script can only for its own origin. Says whether nothing but cookies is left.
    fn wipe(&mut self) -> Result<bool, DriverError> {
        let [tab] = &self.tabs[..] else { return Ok(false) };
        let is_plain = self.own.origins.len() == 1 && tab.frames.len() == 1 && tab.unreachable.is_none();
        let Some(context) = tab.main_context().filter(|_| is_plain && !tab.is_leaving()) else { return Ok(false) };
        Ok(matches!(self.run_script(context, "__deviate.wipe()")?, Outcome::Gave(Value::Bool(true))))
    }

    fn new_context(&mut self) -> Result<(), DriverError> {
        self.tabs.clear();
        self.own.visits = 0;
        self.own.realms.clear();
        if let Some(old) = self.context.take() {
            self.demand("browser.removeUserContext", json!({"userContext": old}))?;
        }
        let context = text(&self.demand("browser.createUserContext", json!({}))?["userContext"]);
        let device = self.options.device;
        let viewport = json!({"width": device.width, "height": device.height});
        self.send(ROOT, "browsingContext.setViewport", json!({"viewport": viewport, "userContexts": [context]}))?;
        self.context = Some(context);
        self.open_tab()
    }

    fn open_tab(&mut self) -> Result<(), DriverError> {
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
