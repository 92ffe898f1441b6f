//! One session of the suite: what it has found, where it is, and its steps so far.

use std::collections::HashMap;

use deviate_screen::{DialogAnswer, Need, Target};
use serde_json::{Value, json};

use super::parcels::Parcels;
use super::survey::{ALERT_IN_THE_WAY, Sight};
use super::wire::{Remote, Reply, Request, element_in};
use crate::Uploads;
use crate::scene::{Aim, Scene};
use crate::tabs::Tabs;
use crate::transcript::Transcript;

#[derive(Clone, Debug)]
pub struct Found {
    /// The same each time that a wait finds it again, though the page may have replaced the element.
    pub search: String,
    /// The locator, if a flow could use it.
    pub selector: Option<(&'static str, String)>,
}

pub struct Session {
    id: String,
    remote: Box<dyn Remote>,
    pub uploads: Uploads,
    pub parcels: Parcels,
    pub transcript: Transcript,
    pub elements: HashMap<String, Found>,
    /// The suite's way from the page to the frame that it is in.
    pub frames: Vec<Value>,
    pub tabs: Tabs,
    pub tab: Option<String>,
    /// The element that was found last, unless it has been used since.
    pub unused: Option<String>,
    /// The field whose whole text is selected.
    pub selected: Option<String>,
    /// The element that the pointer was last moved to.
    pub pointed_at: Option<String>,
    pub prompt_text: Option<String>,
    pub is_over: bool,
}

/// An element that the suite uses, on the screen before that.
pub struct Use {
    pub element: String,
    pub sight: Sight,
    pub aim: Aim,
}

impl Use {
    pub fn scene(&self) -> &Scene {
        &self.sight.scene
    }

    pub fn target(&self, need: Need) -> Target {
        self.scene().target(&self.aim, need)
    }
}

pub fn search_for(parent: Option<&str>, locator: &Value) -> String {
    format!("{} {} {}", parent.unwrap_or_default(), locator["using"], locator["value"])
}

impl Session {
    pub fn new(id: &str, remote: Box<dyn Remote>, uploads: Uploads) -> Self {
        Self {
            id: id.to_owned(),
            remote,
            uploads,
            parcels: Parcels::default(),
            transcript: Transcript::default(),
            elements: HashMap::new(),
            frames: Vec::new(),
            tabs: Tabs::default(),
            tab: None,
            unused: None,
            selected: None,
            pointed_at: None,
            prompt_text: None,
            is_over: false,
        }
    }

    /// Passes the suite's own command on.
    pub(super) fn forward(&self, request: &Request) -> Reply {
        self.remote.send(request)
    }

    /// A command of the recorder's.
    pub(super) fn ask(&self, command: &str, body: Option<Value>) -> Reply {
        self.remote.send(&Request::new(format!("/session/{}/{command}", self.id), body))
    }

    pub(super) fn execute(&self, script: &str, arguments: Value) -> Reply {
        self.ask("execute/sync", Some(json!({"script": script, "args": arguments})))
    }

    /// Nearly any other command would dismiss it.
    pub(super) fn has_alert(&self) -> bool {
        self.ask("alert/text", None).status.is_success()
    }

    pub(super) fn search_of(&self, element: &str) -> String {
        self.elements.get(element).map_or_else(|| element.to_owned(), |found| found.search.clone())
    }

    pub(super) fn remember(&mut self, parent: Option<&str>, locator: &Value, found: &Value) {
        let expression = locator["value"].as_str().unwrap_or_default().to_owned();
        let selector = match locator["using"].as_str() {
            Some("css selector" | "tag name") => Some(("css", expression)),
            Some("xpath") => Some(("xpath", expression)),
            _ => None,
        };
        let all = found.as_array().map_or(std::slice::from_ref(found), Vec::as_slice);
        for (place, element) in all.iter().filter_map(element_in).enumerate() {
            let search = format!("{} {place}", search_for(parent, locator));
            self.elements.insert(element.to_owned(), Found { search, selector: selector.clone() });
            self.unused = (all.len() == 1).then(|| element.to_owned());
        }
    }

    /// Reads the screen for an action. If an alert was in the way, the error is the reply that the suite would have
    /// had: the driver has now dismissed the alert, and would not say so again.
    pub(super) fn before_using(&mut self, element: &str) -> Result<Option<Use>, Reply> {
        match self.survey(Some(element)) {
            Ok(sight) => Ok(sight.look.aim.clone().map(|aim| Use { element: element.to_owned(), sight, aim })),
            Err(reply) if reply.is_error(ALERT_IN_THE_WAY) => Err(reply),
            Err(_) => Ok(None),
        }
    }

    /// Passes an action on an element on, and has it written down if it worked.
    pub(super) fn act(&mut self, request: &Request, element: &str, write: impl FnOnce(&mut Self, &Use)) -> Reply {
        let used = match self.before_using(element) {
            Ok(used) => used,
            Err(reply) => return reply,
        };
        let reply = self.forward(request);
        if reply.status.is_success() {
            self.write_down(used.as_ref(), write);
        }
        reply
    }

    pub(super) fn write_down(&mut self, used: Option<&Use>, write: impl FnOnce(&mut Self, &Use)) {
        let Some(used) = used else {
            return self.transcript.note("an action on a page that could not be read");
        };
        self.drop_waits(used);
        self.begin_action();
        write(self, used);
    }

    pub(super) fn begin_action(&mut self) {
        self.unused = None;
        if let Some(tab) = &self.tab {
            self.tabs.act_in(tab, &mut self.transcript);
        }
    }

    pub(super) fn answer_dialog(&mut self, accepts: bool) {
        let text = self.prompt_text.take();
        self.transcript.answer(if accepts { DialogAnswer::Accept(text) } else { DialogAnswer::Dismiss });
    }

    /// Brings the list of tabs up to date, before the suite leaves one.
    pub(super) fn count_tabs(&mut self) {
        if self.tab.is_none() {
            self.tab = self.ask("window", None).success().and_then(|tab| tab.as_str().map(str::to_owned));
            self.tab.iter().for_each(|tab| self.tabs.see(tab, &mut self.transcript));
        }
        if let Some(Value::Array(open)) = self.ask("window/handles", None).success() {
            self.tabs.keep_only(|tab| open.iter().any(|handle| handle == tab));
            open.iter().filter_map(Value::as_str).for_each(|tab| self.tabs.see(tab, &mut self.transcript));
        }
    }
}
