//! WebDriver's requests and replies, and a client that passes them on as they are.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::http::{self, HeaderMap, HeaderValue, Method, StatusCode, header};
use serde_json::{Value, json};
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

/// The key under which the protocol hands over an element.
pub const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";
const LONGEST_CONNECTING: Duration = Duration::from_secs(10);
/// These are about one connection, and not about the message.
const OF_CONNECTION: [&str; 7] =
    ["connection", "content-length", "expect", "host", "keep-alive", "transfer-encoding", "upgrade"];

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub method: Method,
    /// With its query, and without a `/wd/hub` in front.
    pub path: String,
    pub headers: HeaderMap,
    pub body: Bytes,
}

#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Bytes,
}

fn as_json() -> HeaderMap {
    HeaderMap::from_iter([(header::CONTENT_TYPE, HeaderValue::from_static("application/json; charset=utf-8"))])
}

fn of_message(mut headers: HeaderMap) -> HeaderMap {
    OF_CONNECTION.iter().for_each(|name| drop(headers.remove(*name)));
    headers
}

/// The id of the element that a value stands for, in today's protocol or the one before it.
pub fn element_in(value: &Value) -> Option<&str> {
    value[ELEMENT].as_str().or(value["ELEMENT"].as_str())
}

impl Request {
    /// With no body it is a GET.
    pub fn new(path: String, body: Option<Value>) -> Self {
        match body {
            Some(body) => Self { method: Method::POST, path, headers: as_json(), body: body.to_string().into() },
            None => Self { path, ..Self::default() },
        }
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }

    pub fn segments(&self) -> Vec<&str> {
        self.path.split('?').next().unwrap_or_default().split('/').filter(|segment| !segment.is_empty()).collect()
    }
}

impl Reply {
    pub fn of(status: StatusCode, value: Value) -> Self {
        Self { status, headers: as_json(), body: json!({"value": value}).to_string().into() }
    }

    pub fn failure(status: StatusCode, error: &str, message: &str) -> Self {
        Self::of(status, json!({"error": error, "message": format!("deviate record: {message}"), "stacktrace": ""}))
    }

    pub fn value(&self) -> Value {
        let mut whole: Value = serde_json::from_slice(&self.body).unwrap_or_default();
        whole.get_mut("value").map(Value::take).unwrap_or_default()
    }

    pub fn success(&self) -> Option<Value> {
        self.status.is_success().then(|| self.value())
    }

    pub fn is_error(&self, name: &str) -> bool {
        !self.status.is_success() && self.value()["error"] == name
    }
}

/// Where a session's commands go.
pub trait Remote: Send + Sync {
    fn send(&self, request: &Request) -> Reply;
}

pub struct Client {
    agent: Agent,
    address: String,
}

impl Client {
    pub fn new(address: &str) -> Self {
        #[allow(deprecated, reason = "the other provider takes minutes to build")]
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let configuration = Agent::config_builder()
            .tls_config(tls.build())
            .proxy(None)
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_connect(Some(LONGEST_CONNECTING));
        Self { agent: configuration.build().new_agent(), address: address.trim_end_matches('/').to_owned() }
    }

    pub fn on_loopback(port: u16) -> Self {
        Self::new(&format!("http://127.0.0.1:{port}"))
    }

    fn exchange(&self, request: &Request) -> Result<Reply, ureq::Error> {
        let mut outgoing = http::Request::builder().method(&request.method).uri(self.address.clone() + &request.path);
        if let Some(headers) = outgoing.headers_mut() {
            *headers = of_message(request.headers.clone());
            // The recorder reads the replies too.
            headers.remove(header::ACCEPT_ENCODING);
        }
        let has_body = matches!(request.method, Method::POST | Method::PUT | Method::PATCH);
        let response = match has_body {
            true => self.agent.run(outgoing.body(&request.body[..])?),
            false => self.agent.run(outgoing.body(())?),
        };
        let (head, body) = response?.into_parts();
        let body = body.into_with_config().limit(u64::MAX).read_to_vec()?;
        Ok(Reply { status: head.status, headers: of_message(head.headers), body: body.into() })
    }
}

impl Remote for Client {
    fn send(&self, request: &Request) -> Reply {
        self.exchange(request).unwrap_or_else(|error| {
            Reply::failure(StatusCode::BAD_GATEWAY, "unknown error", &format!("the driver did not answer: {error}"))
        })
    }
}
