//! Serves `tests/pages` and `tests/apps` on loopback, and remembers what was asked for.

use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::http::{StatusCode, Uri};
use axum::response::{Html, IntoResponse, Redirect, Response};
use tokio::sync::oneshot;

pub const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");

pub struct Server {
    pub url: String,
    requests: Arc<Mutex<Vec<String>>>,
    _running: oneshot::Sender<()>,
}

impl Server {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::<Mutex<Vec<String>>>::default();
        let log = Arc::clone(&requests);
        let router = Router::new().fallback(move |address: Uri| {
            log.lock().unwrap().push(address.to_string());
            answer(address)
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
        self.requests.lock().unwrap().clone()
    }

    pub fn count(&self, start: &str) -> usize {
        self.requests().iter().filter(|request| request.starts_with(start)).count()
    }
}

async fn answer(address: Uri) -> Response {
    let (status, body) = match address.path() {
        "/redirect" => return Redirect::to(address.query().unwrap()).into_response(),
        "/blank" => (address.query().map_or(200, |status| status.parse().unwrap()), String::new()),
        "/slow" => {
            tokio::time::sleep(Duration::from_millis(700)).await;
            (200, "At last".to_owned())
        }
        "/never" => std::future::pending().await,
        path if path.starts_with("/status/") => (path["/status/".len()..].parse().unwrap(), "As asked".to_owned()),
        path => {
            let read = |folder: &&str| std::fs::read_to_string(format!("{TESTS}/{folder}{path}")).ok();
            ["pages", "apps"].iter().find_map(read).map_or((404, "No such page".to_owned()), |page| (200, page))
        }
    };
    (StatusCode::from_u16(status).unwrap(), Html(body)).into_response()
}
