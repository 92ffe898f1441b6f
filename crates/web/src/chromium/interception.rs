//! Paused requests, for the fence, for headers and for a password.

use deviate_screen::DriverError;
use serde_json::{Value, json};

use super::Chromium;
use crate::browser::{ROOT, text};

impl Chromium {
    /// Pausing a request takes time, so by default only pages are, for the fence.
    pub(super) fn intercept(&mut self) -> Result<(), DriverError> {
        let access = &self.options.access;
        let mut patterns = vec![json!({"resourceType": "Document"})];
        if access.changes_requests() {
            patterns.extend(access.origins.iter().map(|origin| json!({"urlPattern": format!("{origin}/*")})));
        }
        // At this level the fence also sees a pop-up's very first request.
        self.send(ROOT, "Fetch.enable", json!({"patterns": patterns, "handleAuthRequests": true})).map(drop)
    }

    pub(super) fn guard_fence(&mut self, paused: &Value) -> Result<(), DriverError> {
        let (frame, address) = (text(&paused["frameId"]), text(&paused["request"]["url"]));
        let mut answer = json!({"requestId": paused["requestId"]});
        if paused["resourceType"] == "Document" && !self.admits(&frame, &address) {
            answer["errorReason"] = "Aborted".into();
            self.send(ROOT, "Fetch.failRequest", answer)?;
            return self.close_if_empty(&frame);
        }
        let own = paused["request"]["headers"].as_object().into_iter().flatten();
        let own = own.map(|(name, value)| (name.clone(), text(value)));
        if let Some(headers) = self.options.access.headers_for(&address, own) {
            answer["headers"] = headers.iter().map(|(name, value)| json!({"name": name, "value": value})).collect();
        }
        self.send(ROOT, "Fetch.continueRequest", answer).map(drop)
    }

    pub(super) fn answer_challenge(&mut self, challenge: &Value) -> Result<(), DriverError> {
        let (request, is_page) = (&challenge["requestId"], challenge["resourceType"] == "Document");
        let answer = match self.credentials_for(text(request), &text(&challenge["request"]["url"]), is_page) {
            Some((user, password)) => json!({"response": "ProvideCredentials", "username": user, "password": password}),
            None => json!({"response": "CancelAuth"}),
        };
        self.send(ROOT, "Fetch.continueWithAuth", json!({"requestId": request, "authChallengeResponse": answer}))
            .map(drop)
    }
}
