//! Follows requests, and pauses them for the fence, for headers and for a password.

use std::time::Instant;

use deviate_screen::DriverError;
use serde_json::{Value, json};

use super::{Firefox, bytes};
use crate::browser::{ROOT, text};
use crate::tab::Load;
use crate::traffic::Request;

/// A [`deviate_screen::Signal`] gives a failure's reason by Chromium's name, so that `allow` lines suit every browser.
const REASONS: [(&str, &str); 12] = [
    ("ABORT", "ABORTED"),
    ("CANCELLED", "ABORTED"),
    ("CONNECTION_REFUSED", "CONNECTION_REFUSED"),
    ("UNKNOWN_HOST", "NAME_NOT_RESOLVED"),
    ("NET_RESET", "EMPTY_RESPONSE"),
    ("NET_INTERRUPT", "CONNECTION_CLOSED"),
    ("NET_TIMEOUT", "TIMED_OUT"),
    ("REDIRECT_LOOP", "TOO_MANY_REDIRECTS"),
    ("PORT_ACCESS", "UNSAFE_PORT"),
    ("OFFLINE", "INTERNET_DISCONNECTED"),
    ("MODULE_SECURITY", "CERT_INVALID"),
    ("SSL_ERROR", "SSL_PROTOCOL_ERROR"),
];

fn reason(error: &str) -> String {
    let known = REASONS.iter().find(|(part, _)| error.contains(part));
    known.map_or_else(|| error.to_owned(), |(_, name)| format!("net::ERR_{name}"))
}

fn kind(request: &Value) -> &'static str {
    match (request["destination"].as_str(), request["initiatorType"].as_str()) {
        (Some("document" | "iframe" | "frame"), _) => "Document",
        (Some("script"), _) => "Script",
        (Some("style"), _) => "Stylesheet",
        (_, Some("fetch" | "xmlhttprequest")) => "Fetch",
        _ => "Other",
    }
}

impl Firefox {
    /// BiDi can't pause pages alone, and each pause takes time, so nothing is paused until there is a need.
    pub(super) fn intercept_if_needed(&mut self) -> Result<(), DriverError> {
        if !self.own.intercepts && (self.fence.is_some() || !self.options.access.headers.is_empty()) {
            self.own.intercepts = true;
            self.demand("network.addIntercept", json!({"phases": ["beforeRequestSent"]}))?;
        }
        Ok(())
    }

    /// `tab` is the index of the request's tab, if it has one.
    pub(super) fn follow_network(
        &mut self,
        tab: Option<usize>,
        event: &str,
        params: &Value,
    ) -> Result<(), DriverError> {
        let (request, frame) = (&params["request"], text(&params["context"]));
        let (id, address) = (text(&request["request"]), text(&request["url"]));
        let is_page = params["navigation"].is_string() && tab.is_some_and(|tab| self.tabs[tab].target == frame);
        match event {
            "beforeRequestSent" => {
                if let Some(tab) = tab.map(|tab| &mut self.tabs[tab]).filter(|_| address.starts_with("http")) {
                    if is_page {
                        tab.load = Load::Fetching;
                        self.own.last_page.clone_from(&address);
                    }
                    let request = Request {
                        method: text(&request["method"]),
                        url: address.clone(),
                        kind: kind(request).to_owned(),
                        is_page,
                        session: tab.session.clone(),
                        loader: params["navigation"].as_str().unwrap_or("the page").to_owned(),
                        started: Instant::now(),
                        answered: None,
                    };
                    self.traffic.start(id.clone(), request);
                }
                let is_admitted = !is_page || self.admits(&frame, &address);
                if params["isBlocked"] == true {
                    return self.release(request, &frame, is_admitted);
                }
            }
            "authRequired" if params["isBlocked"] == true => {
                let mut answer = json!({"request": id, "action": "cancel"});
                if let Some((user, password)) = self.credentials_for(id, &address, is_page) {
                    answer["action"] = "provideCredentials".into();
                    answer["credentials"] = json!({"type": "password", "username": user, "password": password});
                }
                self.send(ROOT, "network.continueWithAuth", answer)?;
            }
            // After a redirect the same request goes on.
            "responseStarted" | "responseCompleted" if is_redirect(&params["response"]) => {}
            "responseStarted" => self.note_answer(&id, &params["response"]["status"]),
            "responseCompleted" => drop(self.traffic.end(&id)),
            "fetchError" => {
                let reason = reason(&text(&params["errorText"]));
                let aborted = reason.ends_with("ABORTED");
                // No event ends a navigation that leads to no page, so only the last one's request can.
                if let Some(tab) = tab.filter(|_| is_page && aborted && params["navigation"] == self.own.navigation) {
                    self.tabs[tab].load = Load::Done;
                }
                self.note_failure(&id, reason, aborted);
            }
            _ => {}
        }
        Ok(())
    }

    fn release(&mut self, request: &Value, frame: &str, is_admitted: bool) -> Result<(), DriverError> {
        let mut answer = json!({"request": request["request"]});
        if !is_admitted {
            self.send(ROOT, "network.failRequest", answer)?;
            return self.close_if_empty(frame);
        }
        let own = request["headers"].as_array().into_iter().flatten();
        let own = own.map(|header| (text(&header["name"]), text(&header["value"]["value"])));
        if let Some(headers) = self.options.access.headers_for(&text(&request["url"]), own) {
            answer["headers"] =
                headers.iter().map(|(name, value)| json!({"name": name, "value": bytes(value)})).collect();
        }
        self.send(ROOT, "network.continueRequest", answer).map(drop)
    }
}

fn is_redirect(response: &Value) -> bool {
    let mut headers = response["headers"].as_array().into_iter().flatten();
    matches!(response["status"].as_u64(), Some(301..=303 | 307 | 308))
        && headers.any(|header| text(&header["name"]).eq_ignore_ascii_case("location"))
}
