//! WebDriver's commands, over HTTP.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;
use serde_json::Value;
use ureq::Agent;
use ureq::http::{Method, Request};
use ureq::tls::{RootCerts, TlsConfig};
use url::{Position, Url};

use super::Grid;
use crate::browser::text;
use crate::transport::cryptography;

#[derive(Clone, Debug)]
pub(crate) enum Trouble {
    /// Asking again won't help.
    Unusable(String),
    Refused(String),
}

impl Grid {
    /// Without the password, so that it can be shown.
    pub(super) fn name(&self) -> String {
        let path = self.url[Position::BeforeHost..Position::AfterPath].trim_end_matches('/');
        format!("{}://{path}", self.url.scheme())
    }

    pub(super) fn authorization(&self) -> Option<String> {
        let pair = format!("{}:{}", self.url.username(), self.url.password()?);
        Some(format!("Basic {}", STANDARD.encode(percent_decode_str(&pair).collect::<Vec<u8>>())))
    }

    /// A grid in containers names itself by an address that only they can reach, and passes the socket on all the same.
    pub(super) fn socket_address(&self, announced: &str) -> Option<Url> {
        let announced = Url::parse(announced).ok()?;
        let Some(start) = announced.path().find("/session/").filter(|_| announced.path().contains("/se/")) else {
            return Some(announced);
        };
        let own = self.name().replacen("http", "ws", 1);
        Url::parse(&format!("{}{}", own.trim_end_matches("/wd/hub"), &announced.path()[start..])).ok()
    }

    /// Returns the answer's value.
    pub(super) fn command(
        &self,
        method: Method,
        path: &str,
        body: Option<Value>,
        limit: Duration,
    ) -> Result<Value, Trouble> {
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
        let tls = tls.unversioned_rustls_crypto_provider(cryptography()).build();
        // The browser's socket goes through no proxy, so this doesn't either.
        let settings = Agent::config_builder().proxy(None).http_status_as_error(false).tls_config(tls);
        let agent =
            settings.timeout_connect(Some(Duration::from_secs(10))).timeout_global(Some(limit)).build().new_agent();
        let mut request = Request::builder().method(method).uri(self.name() + path);
        if let Some(authorization) = self.authorization() {
            request = request.header("authorization", authorization);
        }
        let request = request.header("content-type", "application/json; charset=utf-8");
        let unreachable = |error: &dyn std::fmt::Display| {
            Trouble::Unusable(format!("the grid at {} can't be reached ({error}). Is it running there?", self.name()))
        };
        let request = request.body(body.map(|body| body.to_string()).unwrap_or_default());
        let mut answer = agent.run(request.map_err(|error| unreachable(&error))?).map_err(|error| match error {
            ureq::Error::Timeout(ureq::Timeout::Global) => Trouble::Refused("the request timed out".to_owned()),
            error => unreachable(&error),
        })?;
        let status = answer.status();
        let body = answer.body_mut().read_to_string().unwrap_or_default();
        match serde_json::from_str::<Value>(&body).ok().and_then(|mut body| Some(body.get_mut("value")?.take())) {
            _ if matches!(status.as_u16(), 401 | 403) => Err(Trouble::Unusable(format!(
                "the grid at {} wants a user name and password. Give them as --remote http://USER:${{env.PASSWORD}}@HOST",
                self.name()
            ))),
            Some(value) if status.is_success() => Ok(value),
            Some(value) => Err(Trouble::Refused(gist(&text(&value["message"])))),
            None => Err(Trouble::Unusable(format!(
                "{} is no Selenium Grid: it answered {path} with HTTP {}. Give --remote the hub's address",
                self.name(),
                status.as_u16()
            ))),
        }
    }
}

/// Selenium ends each message with lines about its own build and machine.
fn gist(message: &str) -> String {
    let is_about_selenium =
        |line: &&str| ["Host info", "Build info", "System info"].iter().any(|it| line.starts_with(it));
    message.lines().take_while(|line| !is_about_selenium(line)).take(4).collect::<Vec<_>>().join(" ").trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_socket_is_sought_where_the_hub_was_found() {
        let url = Url::parse("https://ann:secret@grid.test/selenium/wd/hub/").unwrap();
        let grid = Grid { url, patience: Duration::ZERO, tell: |_| {} };
        let address = |announced| grid.socket_address(announced).unwrap().to_string();
        assert_eq!(address("ws://172.17.0.2:4444/session/7/se/cdp"), "wss://grid.test/selenium/session/7/se/cdp");
        assert_eq!(address("ws://127.0.0.1:9222/session/7"), "ws://127.0.0.1:9222/session/7");
    }
}
