//! What gets a visitor through the app's door: a password, headers and what is in storage. Other sites get none of it.

use deviate_screen::{DriverError, Signal, origin};
use serde_json::{Value, json};

use crate::StorageState;
use crate::browser::{Browser, ROOT, text};

#[derive(Clone, Debug, Default)]
pub struct Access {
    /// The origins that may have the password and the headers.
    pub origins: Vec<String>,
    /// A user name and password, for HTTP authentication.
    pub credentials: Option<(String, String)>,
    pub headers: Vec<(String, String)>,
    /// What every visitor starts with.
    pub storage: StorageState,
    pub accepts_any_certificate: bool,
}

impl Access {
    pub(crate) fn covers(&self, address: &str) -> bool {
        origin(address).is_some_and(|origin| self.origins.contains(&origin))
    }

    /// The parameters of `Fetch.enable`. Pausing a request takes time, so by default only pages are, for the fence.
    pub(crate) fn interception(&self) -> Value {
        let mut patterns = vec![json!({"resourceType": "Document"})];
        if self.credentials.is_some() || !self.headers.is_empty() {
            patterns.extend(self.origins.iter().map(|origin| json!({"urlPattern": format!("{origin}/*")})));
        }
        json!({"patterns": patterns, "handleAuthRequests": true})
    }
}

impl Browser {
    /// Lets a paused request go on.
    pub(crate) fn release(&mut self, paused: &Value) -> Result<(), DriverError> {
        let (access, request) = (&self.options.access, &paused["request"]);
        let mut answer = json!({"requestId": paused["requestId"]});
        if !access.headers.is_empty() && access.covers(&text(&request["url"])) {
            let own =
                request["headers"].as_object().into_iter().flatten().map(|(name, value)| (name.clone(), text(value)));
            let kept =
                own.filter(|(name, _)| !access.headers.iter().any(|(given, _)| given.eq_ignore_ascii_case(name)));
            let headers = kept.chain(access.headers.iter().cloned());
            answer["headers"] = headers.map(|(name, value)| json!({"name": name, "value": value})).collect();
        }
        self.send(ROOT, "Fetch.continueRequest", answer).map(drop)
    }

    pub(crate) fn answer_challenge(&mut self, challenge: &Value) -> Result<(), DriverError> {
        let (access, request) = (&self.options.access, &challenge["requestId"]);
        let is_own = access.covers(&text(&challenge["request"]["url"]));
        // A wrong password would be asked for again and again.
        let is_first = self.challenged.insert(text(request));
        let answer = match access.credentials.as_ref().filter(|_| is_own && is_first) {
            Some((user, password)) => json!({"response": "ProvideCredentials", "username": user, "password": password}),
            None => json!({"response": "CancelAuth"}),
        };
        let is_first_page = challenge["resourceType"] == "Document" && self.origins.is_empty();
        if answer["response"] == "CancelAuth" && is_first_page {
            self.note(Signal::Challenged(text(&challenge["authChallenge"]["origin"])), Value::Null);
        }
        self.send(ROOT, "Fetch.continueWithAuth", json!({"requestId": request, "authChallengeResponse": answer}))
            .map(drop)
    }
}
