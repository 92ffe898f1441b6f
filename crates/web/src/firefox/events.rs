//! What each of the browser's events means for the driver's state.

use std::time::Instant;

use deviate_screen::{DriverError, Signal, origin};
use serde_json::{Value, json};

use super::Firefox;
use crate::browser::{ROOT, text};
use crate::tab::{Load, Tab};

impl Firefox {
    pub(super) fn follow(&mut self, method: &str, params: &Value) -> Result<(), DriverError> {
        let frame = params["context"].as_str().or(params["source"]["context"].as_str()).unwrap_or_default();
        // What a tab of an earlier run still says is of no interest.
        let tab = self.tab_of(frame);
        match (method.split_once('.').unwrap_or_default(), tab) {
            (("network", event), _) => self.follow_network(tab, event, params)?,
            (("browsingContext", "contextCreated"), _) => self.adopt(frame, params),
            (("browsingContext", "userPromptOpened"), _) => self.answer_dialog(tab, params)?,
            (("browsingContext", event), Some(tab)) => self.follow_page(tab, frame, event, params)?,
            (("script", "realmCreated"), Some(tab)) if params["type"] == "window" && params["sandbox"].is_null() => {
                self.own.last_realm += 1;
                self.own.realms.insert(self.own.last_realm, (text(&params["realm"]), frame.to_owned()));
                self.tabs[tab].frames.entry(frame.to_owned()).or_default().context = Some(self.own.last_realm);
            }
            (("script", "realmDestroyed"), _) => {
                for (ended, _) in self.own.realms.extract_if(.., |_, (realm, _)| params["realm"] == realm.as_str()) {
                    let frames = self.tabs.iter_mut().flat_map(|tab| tab.frames.values_mut());
                    frames.filter(|frame| frame.context == Some(ended)).for_each(|frame| frame.context = None);
                }
            }
            (("script", "message"), Some(_)) => self.hear(&text(&params["data"]["value"])),
            (("log", "entryAdded"), Some(tab)) if params["level"] == "error" => self.note_error(tab, params),
            (("input", "fileDialogOpened"), Some(_)) => {
                self.note(Signal::FileChooser, json!({"context": frame, "element": params["element"]}));
            }
            _ => {}
        }
        Ok(())
    }

    fn tab_of(&self, frame: &str) -> Option<usize> {
        self.tabs.iter().position(|tab| tab.target == frame || tab.frames.contains_key(frame))
    }

    fn adopt(&mut self, frame: &str, params: &Value) {
        if let Some(parent) = params["parent"].as_str() {
            if let Some(tab) = self.tab_of(parent) {
                self.tabs[tab].frames.entry(frame.to_owned()).or_default().parent = Some(parent.to_owned());
            }
        } else if self.context.is_some() && self.context.as_deref() == params["userContext"].as_str() {
            self.tabs.push(Tab::new(frame.to_owned(), frame.to_owned(), Load::Asked(Instant::now())));
        }
    }

    fn answer_dialog(&mut self, tab: Option<usize>, params: &Value) -> Result<(), DriverError> {
        let typed = self.answer_to(params["type"] != "alert", text(&params["message"]), text(&params["defaultValue"]));
        let mut answer = json!({"context": params["context"], "accept": typed.is_some()});
        match (typed, tab) {
            (Some(typed), _) if params["type"] == "prompt" => answer["userText"] = typed.into(),
            (None, Some(tab)) if params["type"] == "beforeunload" => self.tabs[tab].load = Load::Done,
            _ => {}
        }
        self.send(ROOT, "browsingContext.handleUserPrompt", answer).map(drop)
    }

    fn follow_page(&mut self, index: usize, frame: &str, event: &str, params: &Value) -> Result<(), DriverError> {
        let tab = &mut self.tabs[index];
        let (is_main, address) = (tab.target == frame, text(&params["url"]));
        self.own.origins.extend(origin(&address).filter(|_| event == "navigationCommitted"));
        match (event, tab.load) {
            ("contextDestroyed", _) if is_main => {
                self.tabs.remove(index);
                self.traffic.forget(|request| request.session == frame);
                self.bring_to_front()?;
            }
            ("contextDestroyed", _) => drop(tab.frames.remove(frame)),
            ("downloadWillBegin", _) => {
                if is_main {
                    tab.load = Load::Done;
                }
                self.note(Signal::Download(text(&params["suggestedFilename"])), Value::Null);
                self.close_if_empty(frame)?;
            }
            _ if !is_main => {}
            ("navigationCommitted", _) if address.starts_with("about:tabcrashed") => return Err(DriverError::Crashed),
            ("navigationCommitted", _) => self.arrive(index, &address, &params["navigation"])?,
            ("navigationStarted", _) => {
                self.own.navigation = params["navigation"].clone();
                tab.load = Load::Asked(Instant::now());
            }
            ("domContentLoaded", Load::Parsing(_)) => tab.load = Load::Parsed(Instant::now()),
            ("load", Load::Parsing(_) | Load::Parsed(_)) => tab.load = Load::Done,
            _ => {}
        }
        Ok(())
    }

    fn arrive(&mut self, index: usize, address: &str, navigation: &Value) -> Result<(), DriverError> {
        let tab = &mut self.tabs[index];
        let is_error_page = address.starts_with("about:") && !address.starts_with("about:blank");
        self.documents += 1;
        self.has_seen_a_page |= origin(address).is_some();
        tab.document = self.documents;
        tab.load = if is_error_page { Load::Done } else { Load::Parsing(Instant::now()) };
        tab.unreachable = is_error_page.then(|| self.own.last_page.clone());
        self.traffic.forget(|request| request.session == tab.session && *navigation != request.loader.as_str());
        for script in tab.spent_storage_scripts(address) {
            self.send(ROOT, "script.removePreloadScript", json!({"script": script}))?;
        }
        Ok(())
    }

    /// A tab in the background gets no frames, and its timers are slowed.
    pub(super) fn bring_to_front(&mut self) -> Result<(), DriverError> {
        let Some(front) = self.tabs.last().map(|tab| json!({"context": tab.target})) else { return Ok(()) };
        self.send(ROOT, "browsingContext.activate", front).map(drop)
    }
}
