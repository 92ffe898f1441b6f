//! What each of the browser's events means for the driver's state.

use std::time::Instant;

use deviate_screen::{DriverError, Signal, origin};
use serde_json::{Value, json};

use super::{Chromium, coverage, emulation, exception};
use crate::browser::text;
use crate::script::SCRIPT;
use crate::tab::{Load, Tab};
use crate::traffic::Request;

impl Chromium {
    pub(super) fn follow(&mut self, session: &str, method: &str, params: &Value) -> Result<(), DriverError> {
        if self.overhear(session, method, params)? {
            return Ok(());
        }
        match method {
            "Target.attachedToTarget" => return self.adopt_tab(params),
            "Fetch.requestPaused" => return self.guard_fence(params),
            "Fetch.authRequired" => return self.answer_challenge(params),
            "Browser.downloadWillBegin" => self.note(Signal::Download(text(&params["suggestedFilename"])), Value::Null),
            "Target.detachedFromTarget" => {
                self.tabs.retain(|tab| params["sessionId"] != tab.session.as_str());
                self.traffic.forget(|request| params["sessionId"] == request.session.as_str());
            }
            _ => {}
        }
        // What a tab of an earlier run still says is of no interest.
        let Some(index) = self.tabs.iter().position(|tab| tab.session == session) else { return Ok(()) };
        match method.split_once('.') {
            Some(("Inspector", "targetCrashed")) => return Err(DriverError::Crashed),
            Some(("Page", "javascriptDialogOpening")) => self.answer_dialog(session, params)?,
            Some(("Page", "fileChooserOpened")) => self.note(Signal::FileChooser, params["backendNodeId"].clone()),
            Some(("Page", event @ "frameNavigated")) => {
                self.follow_page(index, event, params);
                for script in self.tabs[index].spent_storage_scripts(&text(&params["frame"]["url"])) {
                    self.send(session, "Page.removeScriptToEvaluateOnNewDocument", json!({"identifier": script}))?;
                }
            }
            Some(("Page", event)) => self.follow_page(index, event, params),
            Some(("Network", event)) => self.follow_network(index, event, params),
            Some(("Runtime", event)) => self.follow_scripts(index, event, params),
            _ => {}
        }
        Ok(())
    }

    fn adopt_tab(&mut self, params: &Value) -> Result<(), DriverError> {
        let (session, info) = (text(&params["sessionId"]), &params["targetInfo"]);
        if self.context.is_some() && self.context.as_deref() == info["browserContextId"].as_str() {
            let usual = [
                ("Page.enable", json!({})),
                ("Runtime.enable", json!({})),
                ("Network.enable", json!({"maxTotalBufferSize": 8_000_000, "maxResourceBufferSize": 1_000_000})),
                ("Page.addScriptToEvaluateOnNewDocument", json!({"source": *SCRIPT, "runImmediately": true})),
                ("Page.setInterceptFileChooserDialog", json!({"enabled": true})),
                ("Emulation.setFocusEmulationEnabled", json!({"enabled": true})),
            ];
            let counting = self.options.measures_coverage.then(coverage::start).into_iter().flatten();
            for (method, params) in
                usual.into_iter().chain(emulation::calls(self.options.device, &self.own.version)).chain(counting)
            {
                self.send(&session, method, params)?;
            }
            self.tabs.push(Tab::new(text(&info["targetId"]), session.clone(), Load::Asked(Instant::now())));
        }
        self.send(&session, "Runtime.runIfWaitingForDebugger", json!({})).map(drop)
    }

    fn answer_dialog(&mut self, session: &str, params: &Value) -> Result<(), DriverError> {
        let typed = self.answer_to(params["type"] != "alert", text(&params["message"]), text(&params["defaultPrompt"]));
        let answer = json!({"accept": typed.is_some(), "promptText": typed.unwrap_or_default()});
        self.send(session, "Page.handleJavaScriptDialog", answer).map(drop)
    }

    fn follow_page(&mut self, index: usize, event: &str, params: &Value) {
        let tab = &mut self.tabs[index];
        let is_main = params["frameId"] == tab.target.as_str();
        match (event, tab.load) {
            ("frameAttached", _) => {
                tab.frames.entry(text(&params["frameId"])).or_default().parent = Some(text(&params["parentFrameId"]));
            }
            ("frameDetached", _) => drop(tab.frames.remove(&text(&params["frameId"]))),
            ("frameRequestedNavigation", Load::Done | Load::Parsing(_) | Load::Parsed(_))
                if is_main && params["disposition"] == "currentTab" =>
            {
                tab.load = Load::Asked(Instant::now());
            }
            ("frameStartedLoading" | "frameStartedNavigating", _) if is_main => tab.load = Load::Fetching,
            ("frameStoppedLoading", Load::Fetching | Load::Parsing(_) | Load::Parsed(_))
            | ("navigatedWithinDocument", Load::Asked(_))
                if is_main =>
            {
                tab.load = Load::Done;
            }
            ("domContentEventFired", Load::Parsing(_)) => tab.load = Load::Parsed(Instant::now()),
            ("frameNavigated", _) => {
                let frame = &params["frame"];
                let origin = origin(&text(&frame["url"]));
                self.has_seen_a_page |= origin.is_some();
                self.own.origins.extend(origin);
                if frame["id"] == tab.target.as_str() {
                    self.documents += 1;
                    tab.document = self.documents;
                    tab.load = Load::Parsing(Instant::now());
                    tab.unreachable = frame["unreachableUrl"].as_str().map(str::to_owned);
                    self.traffic.forget(|request| {
                        request.session == tab.session && frame["loaderId"] != request.loader.as_str()
                    });
                }
            }
            _ => {}
        }
    }

    fn follow_network(&mut self, index: usize, event: &str, params: &Value) {
        let id = params["requestId"].as_str().unwrap_or_default();
        match event {
            "requestWillBeSent" => {
                let tab = &self.tabs[index];
                let request = Request {
                    method: text(&params["request"]["method"]),
                    url: text(&params["request"]["url"]),
                    kind: text(&params["type"]),
                    is_page: params["type"] == "Document" && params["frameId"] == tab.target.as_str(),
                    session: tab.session.clone(),
                    loader: text(&params["loaderId"]),
                    started: Instant::now(),
                    answered: None,
                };
                if request.url.starts_with("http") {
                    self.traffic.start(id.to_owned(), request);
                }
            }
            "responseReceived" => self.note_answer(id, &params["response"]["status"]),
            "webSocketFrameSent" => self.traffic.socket.ask(),
            "webSocketFrameReceived" => self.traffic.socket.answer(),
            "loadingFinished" => drop(self.traffic.end(id)),
            "loadingFailed" => {
                let reason = text(&params["errorText"]);
                let aborted = params["canceled"] == true || reason == "net::ERR_ABORTED";
                self.note_failure(id, reason, aborted);
            }
            _ => {}
        }
    }

    fn follow_scripts(&mut self, index: usize, event: &str, params: &Value) {
        let tab = &mut self.tabs[index];
        match event {
            "executionContextCreated" if params["context"]["auxData"]["isDefault"] == true => {
                let frame = tab.frames.entry(text(&params["context"]["auxData"]["frameId"])).or_default();
                frame.context = params["context"]["id"].as_u64().map(|id| id as u32);
            }
            "executionContextDestroyed" => {
                let ended = tab
                    .frames
                    .values_mut()
                    .filter(|frame| frame.context.is_some_and(|id| params["executionContextId"] == id));
                ended.for_each(|frame| frame.context = None);
            }
            "executionContextsCleared" => tab.frames.clear(),
            "exceptionThrown" => {
                let details = &params["exceptionDetails"];
                let signal = exception::signal(details, tab.is_leaving());
                self.note(signal, details["exceptionId"].clone());
            }
            // The app attached a handler to its promise after all.
            "exceptionRevoked" => self.signals.retain(|noted| noted.handle != params["exceptionId"]),
            "consoleAPICalled" if params["type"] == "error" => {
                let words: Vec<String> =
                    params["args"].as_array().into_iter().flatten().map(exception::describe).collect();
                self.note(Signal::ConsoleError(words.join(" ")), Value::Null);
            }
            _ => {}
        }
    }
}
