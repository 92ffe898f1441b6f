//! Chromium, Chrome and Edge, over the DevTools protocol.

mod coverage;
mod emulation;
mod events;
mod exception;
mod input;
mod interception;
mod keyboard;
pub(crate) mod launch;
mod visitor;
mod watching;

use std::collections::BTreeSet;
use std::path::Path;
use std::time::{Duration, Instant};

use deviate_screen::{Chord, DriverError, Freshness, Refusal};
use serde_json::{Value, json};
pub use watching::{Happening, Sighting, Watcher};

use crate::StorageState;
use crate::browser::{Browser, ROOT, text};
use crate::frames::split;
use crate::input::BETWEEN_CLICKS;
use crate::protocol::{FileField, Outcome, Point, Protocol};
use crate::tab::{Load, Tab};

pub(crate) type Chromium = Browser<DevTools>;

#[derive(Default)]
pub(crate) struct DevTools {
    /// The events so far, while a person is being watched.
    overheard: Option<watching::Overheard>,
    version: String,
    /// How many runs have used the context, and every origin that may have stored something in it.
    visits: u32,
    origins: BTreeSet<String>,
}

impl Protocol for Chromium {
    const HAS_TAB_SESSIONS: bool = true;
    const PING: &str = "Browser.getVersion";

    fn begin(&mut self) -> Result<(), DriverError> {
        self.intercept()?;
        let product = text(&self.demand("Browser.getVersion", json!({}))?["product"]);
        self.own.version = product.split_once('/').unwrap_or_default().1.to_owned();
        let attach =
            json!({"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": [{"type": "page"}]});
        self.demand("Target.setAutoAttach", attach).map(drop)
    }

    fn handle(&mut self, session: &str, method: &str, params: &Value) -> Result<(), DriverError> {
        self.follow(session, method, params)
    }

    fn start_over(&mut self, freshness: Freshness) -> Result<(), DriverError> {
        self.renew_context(freshness)
    }

    fn run_script(&mut self, context: u32, expression: &str) -> Result<Outcome, DriverError> {
        let params =
            json!({"expression": expression, "contextId": context, "returnByValue": true, "awaitPromise": true});
        let Ok(mut reply) = self.call("Runtime.evaluate", params)? else { return Ok(Outcome::Gone) };
        Ok(match reply["exceptionDetails"]["exception"]["description"].as_str().and_then(|it| it.lines().next()) {
            Some(thrown) => Outcome::Threw(thrown.to_owned()),
            None => Outcome::Gave(reply["result"]["value"].take()),
        })
    }

    fn find_owner(&mut self, frame: &str, outer: u32) -> Result<Option<u32>, DriverError> {
        let element = self.call("DOM.getFrameOwner", json!({"frameId": frame}))?.unwrap_or_default();
        let wanted = json!({"backendNodeId": element["backendNodeId"], "executionContextId": outer});
        let resolved = self.call("DOM.resolveNode", wanted)?.unwrap_or_default();
        let function = "function () { return globalThis.__deviate?.idOf(this) }";
        let ask = json!({"objectId": resolved["object"]["objectId"], "functionDeclaration": function});
        let answer = self.call("Runtime.callFunctionOn", ask)?.unwrap_or_default();
        Ok(answer["result"]["value"].as_u64().map(|id| id as u32))
    }

    fn navigate(&mut self, address: &str) -> Result<bool, DriverError> {
        Ok(self.call("Page.navigate", json!({"url": address}))?.is_ok())
    }

    fn load_again(&mut self) -> Result<(), DriverError> {
        self.call("Page.reload", json!({})).map(drop)
    }

    fn traverse(&mut self, offset: i64) -> Result<bool, DriverError> {
        let history =
            self.call("Page.getNavigationHistory", json!({}))?.map_err(|_| DriverError::Refused(Refusal::Gone))?;
        let index = usize::try_from(history["currentIndex"].as_i64().unwrap_or_default() + offset).ok();
        let entry = index.map(|index| &history["entries"][index]);
        let Some(entry) = entry.filter(|entry| text(&entry["url"]).starts_with("http")) else { return Ok(false) };
        if self.is_fenced_off(&text(&entry["url"])) {
            return Err(DriverError::impossible("would leave the app"));
        }
        self.tab()?.load = Load::Asked(Instant::now());
        self.call("Page.navigateToHistoryEntry", json!({"entryId": entry["id"]})).map(|_| true)
    }

    fn close(&mut self, tab: &str) -> Result<(), DriverError> {
        self.send(ROOT, "Target.closeTarget", json!({"targetId": tab})).map(drop)
    }

    fn move_to(&mut self, point: Point) -> Result<(), DriverError> {
        self.dispatch([input::move_event(point)])
    }

    fn click_at(&mut self, point: Point) -> Result<(), DriverError> {
        self.dispatch(std::iter::once(input::move_event(point)).chain(input::click_events(point, 1)))
    }

    fn double_click_at(&mut self, point: Point) -> Result<(), DriverError> {
        let before = (self.documents, self.tabs.len());
        self.click_at(point)?;
        self.pump_while(Duration::from_millis(2), |_| true)?;
        self.pump_while(BETWEEN_CLICKS, |browser| browser.tabs.last().is_some_and(Tab::is_leaving))?;
        if before == (self.documents, self.tabs.len()) { self.dispatch(input::click_events(point, 2)) } else { Ok(()) }
    }

    fn press(&mut self, chord: &Chord) -> Result<(), DriverError> {
        self.dispatch(input::key_events(chord))
    }

    fn paste(&mut self, _: u32, text: &str) -> Result<(), DriverError> {
        // The text takes another road to the page than the keys do, so each must arrive before the next is sent.
        input::paste_events(text).into_iter().try_for_each(|event| self.dispatch([event]))
    }

    fn give_file(&mut self, field: FileField, file: &Path) -> Result<bool, DriverError> {
        let mut files = json!({"files": [file.to_string_lossy()]});
        match field {
            FileField::Chosen(node) => files["backendNodeId"] = node,
            FileField::Widget(widget) => {
                let (context, node) = split(widget);
                let lookup = json!({"expression": format!("__deviate.fileFieldOf({node})"), "contextId": context});
                match self.call("Runtime.evaluate", lookup)?.unwrap_or_default()["result"]["objectId"].take() {
                    Value::Null => return Ok(false),
                    object => files["objectId"] = object,
                }
            }
        }
        self.call("DOM.setFileInputFiles", files)?.map(|_| true).map_err(|_| DriverError::Refused(Refusal::Gone))
    }

    fn capture(&mut self) -> Result<Option<String>, DriverError> {
        let format = json!({"format": "jpeg", "quality": 60, "optimizeForSpeed": true});
        Ok(self.call("Page.captureScreenshot", format)?.ok().map(|reply| text(&reply["data"])))
    }

    fn body_of(&mut self, request: &Value) -> Result<String, DriverError> {
        let reply = self.call("Network.getResponseBody", json!({"requestId": request}))?.unwrap_or_default();
        Ok(if reply["base64Encoded"] == false { text(&reply["body"]) } else { String::new() })
    }

    fn coverage(&mut self) -> Result<Vec<u64>, DriverError> {
        self.functions_run()
    }

    fn cookies(&mut self) -> Result<Value, DriverError> {
        Ok(self.demand("Storage.getCookies", json!({"browserContextId": self.context}))?["cookies"].take())
    }

    fn fill_storage(&mut self, state: &StorageState) -> Result<(), DriverError> {
        if !state.cookies.is_empty() {
            self.demand("Storage.setCookies", json!({"cookies": state.cookies, "browserContextId": self.context}))?;
        }
        for store in &state.origins {
            let added = self.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": store.script()}))?;
            let script = text(&added.map_err(DriverError::Broken)?["identifier"]);
            self.tab()?.storage_scripts.push((store.origin.clone(), script));
        }
        Ok(())
    }
}
