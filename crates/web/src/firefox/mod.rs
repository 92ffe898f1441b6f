//! Firefox, over WebDriver BiDi.

mod events;
mod input;
pub(crate) mod launch;
mod log;
mod network;
mod visitor;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Instant;

use deviate_screen::{Chord, DriverError, Freshness, Refusal};
use serde_json::{Value, json};

use crate::StorageState;
use crate::browser::{Browser, ROOT, text};
use crate::frames::split;
use crate::host::Host;
use crate::protocol::{FileField, Outcome, Point, Protocol};
use crate::script::SCRIPT;
use crate::tab::Load;

pub(crate) type Firefox = Browser<Bidi>;

const EVENTS: [&str; 5] = ["browsingContext", "input", "log", "network", "script"];
const LARGEST_BODY: usize = 1_000_000;

#[derive(Default)]
pub(crate) struct Bidi {
    is_mac: bool,
    intercepts: bool,
    has_held_a_click: bool,
    /// How many runs have used the context, and every origin that the last one loaded a page from.
    visits: u32,
    origins: BTreeSet<String>,
    /// Each script context by its number: its realm and its frame.
    realms: BTreeMap<u32, (String, String)>,
    last_realm: u32,
    /// The last navigation of a tab, and the last address that one asked for.
    navigation: Value,
    last_page: String,
    /// The script of the error that is about to be logged.
    thrower: Option<String>,
}

/// Text as BiDi takes a header's or a cookie's value.
fn bytes(value: &str) -> Value {
    json!({"type": "string", "value": value})
}

impl Firefox {
    /// The result of a script in a context, which is null if that has gone.
    fn in_realm(&mut self, context: u32, method: &str, mut params: Value) -> Result<Value, DriverError> {
        let Some((realm, _)) = self.own.realms.get(&context) else { return Ok(Value::Null) };
        params["target"] = json!({"realm": realm});
        params["awaitPromise"] = true.into();
        Ok(self.call(method, params)?.unwrap_or_default())
    }

    fn call_tab(&mut self, method: &str, mut params: Value) -> Result<Result<Value, String>, DriverError> {
        params["context"] = self.tab()?.target.clone().into();
        self.call(method, params)
    }

    /// Firefox answers only once the page has come, and settling is what waits for that.
    fn start_loading(&mut self, method: &str, mut params: Value) -> Result<(), DriverError> {
        let tab = self.tab()?;
        tab.load = Load::Asked(Instant::now());
        (params["context"], params["wait"]) = (tab.target.clone().into(), "none".into());
        self.call(method, params).map(drop)
    }
}

impl Protocol for Firefox {
    const HAS_TAB_SESSIONS: bool = false;
    const PING: &str = "session.status";

    fn begin(&mut self) -> Result<(), DriverError> {
        let granted = match &self.host {
            Host::Grid(lease) => lease.capabilities.clone(),
            Host::Here(_) => {
                let wanted = json!({"capabilities": {"alwaysMatch": launch::capabilities(&self.options)}});
                self.demand("session.new", wanted)?["capabilities"].take()
            }
        };
        self.own.is_mac = granted["platformName"] == "mac";
        let preload = format!("(tell) => {{ {}\n__deviate.relay(tell); }}", *SCRIPT);
        let channel = json!({"type": "channel", "value": {"channel": "deviate"}});
        self.demand("script.addPreloadScript", json!({"functionDeclaration": preload, "arguments": [channel]}))?;
        self.demand("session.subscribe", json!({"events": EVENTS}))?;
        self.demand("network.addIntercept", json!({"phases": ["authRequired"]}))?;
        // An older Firefox lacks these, and does without.
        self.send(ROOT, "browser.setDownloadBehavior", json!({"downloadBehavior": {"type": "denied"}}))?;
        let bodies = json!({"dataTypes": ["response"], "maxEncodedDataSize": LARGEST_BODY});
        self.send(ROOT, "network.addDataCollector", bodies)?;
        let device = self.options.device;
        if device.is_handheld() {
            let (form, version) =
                (if device.is_phone() { "Mobile" } else { "Tablet" }, text(&granted["browserVersion"]));
            let agent = format!("Mozilla/5.0 (Android 10; {form}; rv:{version}) Gecko/{version} Firefox/{version}");
            self.send(ROOT, "emulation.setUserAgentOverride", json!({"userAgent": agent}))?;
        }
        Ok(())
    }

    fn heed_fence(&mut self) -> Result<(), DriverError> {
        self.intercept_if_needed()
    }

    fn handle(&mut self, _: &str, method: &str, params: &Value) -> Result<(), DriverError> {
        self.follow(method, params)
    }

    fn start_over(&mut self, freshness: Freshness) -> Result<(), DriverError> {
        self.renew_context(freshness)
    }

    fn run_script(&mut self, context: u32, expression: &str) -> Result<Outcome, DriverError> {
        // One string crosses the protocol, and the app may have changed how arrays turn into one.
        let expression = format!("globalThis.__deviate?.asText({expression})");
        let reply = self.in_realm(context, "script.evaluate", json!({"expression": expression}))?;
        Ok(match reply["type"].as_str() {
            Some("success") => {
                Outcome::Gave(serde_json::from_str(&text(&reply["result"]["value"])).unwrap_or_default())
            }
            Some(_) => Outcome::Threw(text(&reply["exceptionDetails"]["text"])),
            None => Outcome::Gone,
        })
    }

    fn find_owner(&mut self, frame: &str, outer: u32) -> Result<Option<u32>, DriverError> {
        let Some((_, parent)) = self.own.realms.get(&outer) else { return Ok(None) };
        let wanted = json!({"context": parent, "locator": {"type": "context", "value": {"context": frame}}});
        let found = self.call("browsingContext.locateNodes", wanted)?.unwrap_or_default();
        let element = json!({"sharedId": found["nodes"][0]["sharedId"]});
        let ask = json!({"functionDeclaration": "(node) => globalThis.__deviate?.idOf(node)", "arguments": [element]});
        Ok(self.in_realm(outer, "script.callFunction", ask)?["result"]["value"].as_u64().map(|id| id as u32))
    }

    fn navigate(&mut self, address: &str) -> Result<bool, DriverError> {
        self.start_loading("browsingContext.navigate", json!({"url": address})).map(|()| true)
    }

    fn load_again(&mut self) -> Result<(), DriverError> {
        self.start_loading("browsingContext.reload", json!({}))
    }

    fn traverse(&mut self, offset: i64) -> Result<bool, DriverError> {
        let reply = self.call_tab("browsingContext.traverseHistory", json!({"delta": offset}))?;
        Ok(!reply.is_err_and(|refusal| refusal.contains("not found")))
    }

    fn close(&mut self, tab: &str) -> Result<(), DriverError> {
        self.send(ROOT, "browsingContext.close", json!({"context": tab}))?;
        self.bring_to_front()
    }

    fn move_to(&mut self, point: Point) -> Result<(), DriverError> {
        self.perform(input::pointer(point, 0))
    }

    fn click_at(&mut self, point: Point) -> Result<(), DriverError> {
        self.perform(input::pointer(point, 1))
    }

    fn double_click_at(&mut self, point: Point) -> Result<(), DriverError> {
        self.click_twice(point)
    }

    fn press(&mut self, chord: &Chord) -> Result<(), DriverError> {
        let keys = input::keys(chord, self.own.is_mac);
        self.perform(keys.ok_or_else(|| DriverError::impossible("is a key that Firefox can't be sent"))?)
    }

    fn paste(&mut self, context: u32, text: &str) -> Result<(), DriverError> {
        let paste = |insists: bool| json!({"expression": format!("__deviate.paste({}, {insists})", json!(text)), "userActivation": true});
        // An editor ignores text while its window lacks the focus, which the browser's own controls may have taken.
        if self.in_realm(context, "script.evaluate", paste(false))?["result"]["value"] == false {
            let _ = self.call_tab("browsingContext.activate", json!({}))?;
            self.in_realm(context, "script.evaluate", paste(true))?;
        }
        Ok(())
    }

    fn give_file(&mut self, field: FileField, file: &Path) -> Result<bool, DriverError> {
        let mut files = match field {
            FileField::Chosen(field) => field,
            FileField::Widget(widget) => {
                let (context, node) = split(widget);
                let lookup = json!({"expression": format!("__deviate.fileFieldOf({node})")});
                let element = self.in_realm(context, "script.evaluate", lookup)?["result"].take();
                let Some((_, frame)) = self.own.realms.get(&context).filter(|_| element["type"] == "node") else {
                    return Ok(false);
                };
                json!({"context": frame, "element": element})
            }
        };
        files["element"] = json!({"sharedId": files["element"]["sharedId"]});
        files["files"] = json!([file.to_string_lossy()]);
        self.call("input.setFiles", files)?.map(|_| true).map_err(|_| DriverError::Refused(Refusal::Gone))
    }

    fn capture(&mut self) -> Result<Option<String>, DriverError> {
        let format = json!({"format": {"type": "image/jpeg", "quality": 0.6}});
        Ok(self.call_tab("browsingContext.captureScreenshot", format)?.ok().map(|reply| text(&reply["data"])))
    }

    fn body_of(&mut self, request: &Value) -> Result<String, DriverError> {
        // Firefox would wait for the end of a body that is still coming.
        if self.traffic.is_in_flight(&text(request)) {
            return Ok(String::new());
        }
        let reply = self.call("network.getData", json!({"dataType": "response", "request": request}))?;
        let body = &reply.unwrap_or_default()["bytes"];
        Ok(if body["type"] == "string" { text(&body["value"]) } else { String::new() })
    }

    /// BiDi has no such measure.
    fn coverage(&mut self) -> Result<Vec<u64>, DriverError> {
        Ok(Vec::new())
    }

    fn cookies(&mut self) -> Result<Value, DriverError> {
        self.read_cookies()
    }

    fn fill_storage(&mut self, state: &StorageState) -> Result<(), DriverError> {
        self.store(state)
    }
}
