use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, mpsc};

use axum::Router;
use axum::http::{Method, StatusCode, Uri};
use deviate_record::webdriver::{Drivers, Finished, Recorder};
use deviate_record::{Uploads, Vault};
use serde_json::{Value, json};

use crate::{aim, button, page, steps, text};

const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";

/// A driver whose page has a button, which is element 1, and a line of status, which is element 2.
#[derive(Default)]
struct Driver {
    sessions: AtomicUsize,
    status: Mutex<String>,
    requests: Mutex<Vec<String>>,
}

impl Driver {
    fn answer(&self, method: &Method, path: &str, body: &str) -> (StatusCode, String) {
        self.requests.lock().unwrap().push(format!("{method} {path}"));
        let (asked, status): (Value, _) = (body.parse().unwrap_or_default(), self.status.lock().unwrap().clone());
        let value = match path.split('/').skip(2).collect::<Vec<_>>()[..] {
            ["session"] => json!({"sessionId": self.sessions.fetch_add(1, Ordering::Relaxed).to_string()}),
            [_, _, "element"] => json!({ELEMENT: asked["value"]}),
            [_, _, "element", "gone", _] => return (StatusCode::NOT_FOUND, r#"{"value": {"error": "stale"}}"#.into()),
            [_, _, "element", _, "text"] => status.into(),
            [_, _, "element", _, "displayed"] => (!status.is_empty()).into(),
            [_, _, "alert", "text"] => return (StatusCode::NOT_FOUND, String::new()),
            [_, _, "execute", _] => {
                let node = asked["args"][0][ELEMENT].as_str().and_then(|node| node.parse().ok());
                let page = page(&[button("Buy"), text(&status)]);
                json!({"page": page, "frames": [], "isTop": true, "aim": node.map(aim), "takesSeveral": false,
                    "isSecret": false, "takesFiles": false})
            }
            [_, _, "echo"] => return (StatusCode::IM_A_TEAPOT, body.to_owned()),
            _ => Value::Null,
        };
        (StatusCode::OK, json!({"value": value}).to_string())
    }
}

struct Bench {
    driver: Arc<Driver>,
    recorder: Arc<Recorder>,
    port: u16,
    finished: mpsc::Receiver<Finished>,
}

impl Bench {
    fn new() -> Self {
        let (driver, listener) = (Arc::<Driver>::default(), TcpListener::bind("127.0.0.1:0").unwrap());
        let (address, shared) = (format!("http://{}/grid", listener.local_addr().unwrap()), Arc::clone(&driver));
        let answer =
            move |method: Method, path: Uri, body: String| async move { shared.answer(&method, path.path(), &body) };
        let router = Router::new().fallback(answer).layer(axum::extract::DefaultBodyLimit::disable());
        listener.set_nonblocking(true).unwrap();
        std::thread::spawn(move || {
            let serve = async { axum::serve(tokio::net::TcpListener::from_std(listener).unwrap(), router).await };
            tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(serve)
        });
        let (deliver, finished) = mpsc::channel();
        let uploads = Uploads::new("unused".as_ref());
        let recorder =
            Recorder::new(Drivers::Running(address), uploads, Vault::default(), move |it| deliver.send(it).unwrap());
        Self { driver, port: recorder.listen(0).unwrap(), recorder, finished }
    }

    /// The whole reply.
    fn exchange(&self, request: &str, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let length = body.len();
        write!(
            stream,
            "{request} HTTP/1.1\r\n{headers}\r\ncontent-length: {length}\r\nconnection: close\r\n\r\n{body}"
        )
        .unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }

    fn send(&self, method: &str, path: &str, body: Value) -> String {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        self.exchange(&format!("{method} /wd/hub/session{path}"), "host: localhost", &body)
    }

    fn begin(&self, session: u32) {
        self.send("POST", "", json!({"capabilities": {"alwaysMatch": {"se:name": format!("test {session}")}}}));
        self.send("POST", &format!("/{session}/url"), json!({"url": "http://localhost:8000/"}));
    }

    fn read(&self, status: &str, what: &str) {
        status.clone_into(&mut self.driver.status.lock().unwrap());
        self.send("POST", "/0/element", json!({"using": "css selector", "value": "2"}));
        self.send("GET", &format!("/0/element/2/{what}"), Value::Null);
    }

    fn click(&self) {
        self.send("POST", "/0/element/1/click", json!({}));
    }

    fn end(&self) -> Vec<String> {
        self.send("DELETE", "/0", Value::Null);
        steps(&self.finished.try_recv().unwrap().recording)
    }
}

#[test]
fn replies_come_back_as_they_are_and_a_failed_action_is_no_step() {
    let bench = Bench::new();
    bench.begin(0);
    let large = json!("é".repeat(6 << 20));
    let reply = bench.send("POST", "/0/echo", large.clone());
    assert!(reply.starts_with("HTTP/1.1 418") && reply.ends_with(&large.to_string()));
    let reply = bench.send("POST", "/0/element/gone/click", json!({}));
    assert!(reply.starts_with("HTTP/1.1 404") && reply.ends_with(r#"{"value": {"error": "stale"}}"#), "{reply}");
    assert_eq!(bench.end(), [""; 0]);
    assert_eq!(bench.driver.requests.lock().unwrap().last().unwrap(), "DELETE /grid/session/0");
}

#[test]
fn a_web_page_is_turned_away() {
    let bench = Bench::new();
    for headers in [
        "host: rebound.example",
        "host: localhost.example:4444",
        "host: localhost\r\norigin: http://localhost:8000",
        "host: localhost\r\norigin: null",
        "host: 127.0.0.1\r\nsec-fetch-site: cross-site",
    ] {
        assert!(bench.exchange("POST /session", headers, "{}").starts_with("HTTP/1.1 403"), "{headers}");
    }
    assert_eq!(*bench.driver.requests.lock().unwrap(), [""; 0]);
    assert!(bench.exchange("POST /session", "host: [::1]:4444", "{}").starts_with("HTTP/1.1 200"));
}

#[test]
fn sessions_side_by_side_get_a_flow_each_even_if_they_never_end() {
    let bench = Bench::new();
    (0..2).for_each(|session| bench.begin(session));
    bench.send("POST", "/1/cookie", json!({"cookie": {"name": "sid", "value": "walnut"}}));
    bench.click();
    bench.send("POST", "/1/refresh", json!({}));
    assert_eq!(bench.end(), [r#"click button "Buy""#]);
    bench.recorder.finish();
    let Finished { name, recording } = bench.finished.try_recv().unwrap();
    assert_eq!(name.unwrap(), "test 1");
    assert_eq!(steps(&recording), ["# Not carried over: the cookie sid: give it with --cookie", "reload"]);
    assert_eq!(recording.losses[0].0, 3);
}

#[test]
fn polling_leaves_only_its_last_answer() {
    let bench = Bench::new();
    bench.begin(0);
    ["Loading", "Loading", "3 books"].iter().for_each(|status| bench.read(status, "text"));
    bench.read("3 books", "displayed");
    bench.send("GET", "/0/element/1/displayed", Value::Null);
    bench.click();
    ["Saving", "Saving", ""].iter().for_each(|status| bench.read(status, "displayed"));
    bench.click();
    bench.read("Saved", "text");
    bench.driver.status.lock().unwrap().clear();
    bench.click();
    let click = r#"click button "Buy""#;
    assert_eq!(bench.end(), [r#"expect text "3 books""#, click, r#"expect no text "Saving""#, click, click]);
}
