//! Serves `tests/pages`, `tests/apps` and the libraries that they use on loopback, and remembers what was asked for.

use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Redirect, Response};
use tokio::sync::oneshot;

pub const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");

type Log = Arc<Mutex<Vec<(String, HeaderMap)>>>;

pub struct Server {
    pub url: String,
    requests: Log,
    _running: oneshot::Sender<()>,
}

impl Server {
    pub fn start() -> Self {
        Self::start_at("127.0.0.1:0")
    }

    pub fn start_at(address: &str) -> Self {
        let listener = TcpListener::bind(address).unwrap();
        listener.set_nonblocking(true).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let requests = Log::default();
        let log = Arc::clone(&requests);
        let router = Router::new().fallback(move |address: Uri, headers: HeaderMap| {
            let mut log = log.lock().unwrap();
            let is_repeat = log.iter().any(|(earlier, _)| *earlier == address.to_string());
            log.push((address.to_string(), headers.clone()));
            answer(address, headers, is_repeat)
        });
        let (running, dropped) = oneshot::channel::<()>();
        std::thread::spawn(move || {
            tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
                let listener = tokio::net::TcpListener::from_std(listener).unwrap();
                tokio::spawn(axum::serve(listener, router).into_future());
                let _ = dropped.await;
            });
        });
        Self { url, requests, _running: running }
    }

    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().iter().map(|(address, _)| address.clone()).collect()
    }

    pub fn count(&self, start: &str) -> usize {
        self.requests().iter().filter(|request| request.starts_with(start)).count()
    }

    /// Its value in each request that had it.
    pub fn header(&self, name: &str) -> Vec<String> {
        let requests = self.requests.lock().unwrap();
        requests.iter().filter_map(|(_, headers)| Some(headers.get(name)?.to_str().unwrap().to_owned())).collect()
    }
}

/// Returns the address of a WebSocket that says each message back, a moment later, to one client.
fn echo() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("ws://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut socket = tungstenite::accept(listener.accept().ok()?.0).ok()?;
        loop {
            let message = socket.read().ok()?;
            std::thread::sleep(Duration::from_millis(60));
            if socket.send(message).is_err() {
                return Some(());
            }
        }
    });
    address
}

async fn answer(address: Uri, headers: HeaderMap, is_repeat: bool) -> Response {
    // The user is ann, and her password is walnut-4711.
    let is_ann = headers.get("authorization").is_some_and(|given| given == "Basic YW5uOndhbG51dC00NzEx");
    let path = match address.path().strip_prefix("/private") {
        Some(_) if !is_ann => {
            return (StatusCode::UNAUTHORIZED, [("www-authenticate", "Basic")], "Who are you?").into_response();
        }
        path => path.unwrap_or(address.path()),
    };
    let (status, body) = match path {
        "/redirect" => return Redirect::to(address.query().unwrap()).into_response(),
        "/download" => return ([("content-disposition", "attachment; filename=invoice.csv")], "1,2").into_response(),
        "/blank" => (address.query().map_or(200, |status| status.parse().unwrap()), String::new()),
        "/claim" => (if is_repeat { 409 } else { 200 }, String::new()),
        "/socket" => (200, echo()),
        "/slow" => {
            tokio::time::sleep(Duration::from_millis(700)).await;
            (200, "At last".to_owned())
        }
        "/never" => std::future::pending().await,
        path if path.starts_with("/status/") => (path["/status/".len()..].parse().unwrap(), "As asked".to_owned()),
        path => {
            let folders: &[&str] = if path.starts_with("/node_modules/") { &["../../.."] } else { &["pages", "apps"] };
            let read = |folder: &&str| std::fs::read_to_string(format!("{TESTS}/{folder}{path}")).ok();
            folders.iter().find_map(read).map_or((404, "No such page".to_owned()), |page| (200, page))
        }
    };
    let status = StatusCode::from_u16(status).unwrap();
    match path.rsplit('.').next() {
        Some("js") => (status, [("content-type", "text/javascript; charset=utf-8")], body).into_response(),
        Some("css") => (status, [("content-type", "text/css")], body).into_response(),
        _ => (status, Html(body)).into_response(),
    }
}
