//! What each of WebDriver's commands means for the flow.

use deviate_flow::Step;
use deviate_screen::Need;
use serde_json::{Value, json};

use super::reads::Read;
use super::session::{Session, Use, search_for};
use super::survey::ALERT_IN_THE_WAY;
use super::wire::{Reply, Request};

impl Session {
    pub(super) fn handle(&mut self, request: &Request) -> Reply {
        let (segments, body) = (request.segments(), request.json());
        let command = segments.get(2..).unwrap_or_default();
        if self.unused.as_deref().is_some_and(|unused| command.contains(&unused)) {
            self.unused = None;
        }
        let reply = match (request.method.as_str(), command) {
            ("POST", ["element", element, "click"]) => self.act(request, element, Self::click),
            ("POST", ["element", element, "clear"]) => self.act(request, element, |it, used| it.enter_text(used, "")),
            ("POST", ["element", element, "value"]) => {
                let text = body["text"].as_str().unwrap_or_default();
                self.act(request, element, |session, used| session.send_keys(used, text))
            }
            ("POST", ["file"] | ["se", "file"]) => self.receive_file(request, &body),
            ("POST", ["actions"]) => self.perform(request, &body),
            ("POST", ["execute", "sync" | "async"]) => self.run_script(request, &body),
            ("POST", ["window"]) => {
                self.count_tabs();
                self.pass_on(request, command, &body)
            }
            ("DELETE", ["window"]) => self.close_tab(request),
            ("DELETE", []) => {
                self.expect_unused();
                self.is_over = true;
                self.forward(request)
            }
            _ => self.pass_on(request, command, &body),
        };
        if reply.is_error(ALERT_IN_THE_WAY) {
            self.answer_dialog(false);
        }
        reply
    }

    /// For a command that needs no look at the screen before it.
    fn pass_on(&mut self, request: &Request, command: &[&str], body: &Value) -> Reply {
        let reply = self.forward(request);
        let read = |name: &str| match name {
            "text" => Some(Read::Text),
            "displayed" => Some(Read::Displayed),
            "selected" => Some(Read::Selected),
            _ => None,
        };
        match (request.method.as_str(), command) {
            ("POST", ["element" | "elements"]) => self.note_search(None, body, &reply),
            ("POST", ["element" | "shadow", parent, "element" | "elements"]) => {
                self.note_search(Some(parent), body, &reply)
            }
            ("GET", ["element", element, name]) => self.note_read(element, read(name), &reply),
            ("GET", ["element", element, "attribute" | "property", name]) => {
                self.note_read(element, Read::of_attribute(name), &reply);
            }
            (method, _) if reply.status.is_success() => self.note_success(method, command, body, &reply),
            _ => {}
        }
        reply
    }

    fn note_search(&mut self, parent: Option<&str>, locator: &Value, reply: &Reply) {
        match reply.success().filter(|found| *found != json!([])) {
            Some(found) => self.remember(parent, locator, &found),
            None => self.note_gone(&format!("{} 0", search_for(parent, locator))),
        }
    }

    fn note_success(&mut self, method: &str, command: &[&str], body: &Value, reply: &Reply) {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        match (method, command) {
            ("POST", [way @ ("url" | "back" | "forward" | "refresh")]) => {
                self.frames.clear();
                self.begin_action();
                match *way {
                    "url" => self.transcript.open(&text(&body["url"])),
                    "back" => self.transcript.push(Step::Back),
                    "forward" => self.transcript.push(Step::Forward),
                    _ => self.transcript.push(Step::Reload),
                }
            }
            ("GET", ["url"]) => self.expect_address(&text(&reply.value())),
            ("POST", ["frame"]) if body["id"].is_null() => self.frames.clear(),
            ("POST", ["frame"]) => {
                self.unused = None;
                self.frames.push(body["id"].clone());
            }
            ("POST", ["frame", "parent"]) => drop(self.frames.pop()),
            ("POST", ["window"]) => {
                self.frames.clear();
                self.tab = Some(text(&body["handle"]));
            }
            ("POST", ["alert", "text"]) => self.prompt_text = Some(text(&body["text"])),
            ("POST", ["alert", answer]) => self.answer_dialog(*answer == "accept"),
            ("POST", ["window", "new"]) => {
                self.tabs.leave_out(&text(&reply.value()["handle"]));
                self.transcript.note("a new tab: the flow goes on in the same one");
            }
            ("POST", ["cookie"]) => {
                self.transcript.note(&format!("the cookie {}: give it with --cookie", text(&body["cookie"]["name"])));
            }
            // A flow starts without any.
            ("DELETE", ["cookie", ..]) if self.transcript.last_element().is_some() => {
                self.transcript.note("deleting cookies");
            }
            ("GET", ["title"]) => self.transcript.note("a check of the page's title"),
            ("GET", ["source"]) => self.transcript.note("a check of the page's source: add `expect text`"),
            ("POST", [_, "cdp", "execute"]) => {
                self.transcript.note(&format!("the DevTools command {}", text(&body["cmd"])))
            }
            _ => {}
        }
    }

    pub(super) fn click(&mut self, used: &Use) {
        match &used.sight.look.option {
            Some(label) => {
                let list = format!("{:?}", used.aim.selector);
                self.transcript.select(&list, &used.target(Need::Choice), label, used.sight.look.takes_several);
            }
            None => self.transcript.click(&used.element, used.scene(), &used.aim),
        }
    }

    fn close_tab(&mut self, request: &Request) -> Reply {
        self.count_tabs();
        let pages = (!self.has_alert()).then(|| self.execute("return history.length", json!([])).value().as_u64());
        let reply = self.forward(request);
        if let Some(tab) = self.tab.as_ref().filter(|_| reply.status.is_success()) {
            let pages_before = pages.flatten().unwrap_or_default().saturating_sub(1) as usize;
            self.tabs.close(tab, pages_before, &mut self.transcript);
            self.frames.clear();
            self.unused = None;
        }
        reply
    }
}
