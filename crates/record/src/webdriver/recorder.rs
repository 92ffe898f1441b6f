//! Sends each command to its session's driver, and hands over the session's flow when it ends.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex};

use axum::http::{Method, StatusCode};
use deviate_play::lock;
use serde_json::json;

use super::driver::{Brand, Drivers, Process};
use super::server::serve;
use super::session::Session;
use super::stand_in::{DRIVER_HEADER, TEST_HEADER};
use super::wire::{Client, Remote, Reply, Request};
use crate::transcript::Transcript;
use crate::{Recording, Uploads, Vault};

/// A session that is over.
pub struct Finished {
    /// What the suite calls the test, if it says.
    pub name: Option<String>,
    pub recording: Recording,
}

struct Running {
    name: Option<String>,
    session: Mutex<Session>,
    /// As of the last command, so that one which hangs doesn't hold up Ctrl-C.
    transcript: Mutex<Transcript>,
    driver: Mutex<Option<Process>>,
}

pub struct Recorder {
    drivers: Drivers,
    uploads: Uploads,
    vault: Mutex<Vault>,
    sessions: Mutex<BTreeMap<String, Arc<Running>>>,
    deliver: Box<dyn Fn(Finished) + Send + Sync>,
}

impl Recorder {
    pub fn new(
        drivers: Drivers,
        uploads: Uploads,
        vault: Vault,
        deliver: impl Fn(Finished) + Send + Sync + 'static,
    ) -> Arc<Self> {
        Arc::new(Self { drivers, uploads, vault: vault.into(), sessions: Mutex::default(), deliver: Box::new(deliver) })
    }

    /// Returns the port. Port 0 is any free one.
    pub fn listen(self: &Arc<Self>, port: u16) -> io::Result<u16> {
        serve(port, self.clone())
    }

    /// Hands over the sessions that are still open, and ends the drivers that were started for them.
    pub fn finish(&self) {
        let open = std::mem::take(&mut *lock(&self.sessions));
        open.values().for_each(|running| self.end(running));
    }

    fn end(&self, running: &Running) {
        let recording = lock(&running.transcript).finish(&mut lock(&self.vault));
        (self.deliver)(Finished { name: running.name.clone(), recording });
        lock(&running.driver).take();
    }

    /// The driver that runs already, if any does.
    fn given_driver(&self, request: &Request) -> Option<Client> {
        let port = request.headers.get(DRIVER_HEADER).and_then(|port| port.to_str().ok()?.parse().ok());
        match &self.drivers {
            Drivers::Running(address) => Some(Client::new(address)),
            Drivers::Installed(_) => port.map(Client::on_loopback),
        }
    }

    fn start_driver(&self, request: &Request) -> Result<Process, String> {
        let Drivers::Installed(installed) = &self.drivers else { return Err("there is no driver to start".into()) };
        let asked = Brand::asked_for(&request.json());
        let (brand, program) =
            installed.iter().find(|(brand, _)| asked.is_none_or(|asked| asked == *brand)).ok_or_else(|| {
                let program = asked.map_or("driver", |brand| brand.program);
                format!("there is no {program} on PATH. Install it, or name a driver with --driver")
            })?;
        Process::start(*brand, program).map_err(|error| format!("{} did not start: {error}", program.display()))
    }

    fn begin(&self, request: &Request) -> Result<Reply, String> {
        let (client, driver) = match self.given_driver(request) {
            Some(client) => (client, None),
            None => self.start_driver(request).map(|driver| (Client::on_loopback(driver.port), Some(driver)))?,
        };
        let reply = client.send(request);
        if let Some(id) = reply.success().as_ref().and_then(|value| value["sessionId"].as_str()) {
            let test = request.headers.get(TEST_HEADER).map(|test| String::from_utf8_lossy(test.as_bytes()).into());
            let stated = || request.json()["capabilities"]["alwaysMatch"]["se:name"].as_str().map(str::to_owned);
            let running = Running {
                name: stated().or(test),
                session: Session::new(id, Box::new(client), self.uploads.clone()).into(),
                transcript: Mutex::default(),
                driver: driver.into(),
            };
            lock(&self.sessions).insert(id.to_owned(), Arc::new(running));
        }
        Ok(reply)
    }

    fn carry_on(&self, id: &str, running: &Running, request: &Request) -> Reply {
        let mut session = lock(&running.session);
        let reply = session.handle(request);
        lock(&running.transcript).clone_from(&session.transcript);
        if session.is_over && lock(&self.sessions).remove(id).is_some() {
            self.end(running);
        }
        reply
    }
}

impl Remote for Recorder {
    fn send(&self, request: &Request) -> Reply {
        let segments = request.segments();
        let id = segments.get(1).filter(|_| segments[0] == "session");
        if let Some((id, running)) = id.and_then(|id| Some((id, lock(&self.sessions).get(*id).cloned()?))) {
            return self.carry_on(id, &running, request);
        }
        if request.method == Method::POST && segments == ["session"] {
            let refuse = |why: String| Reply::failure(StatusCode::INTERNAL_SERVER_ERROR, "session not created", &why);
            return self.begin(request).unwrap_or_else(refuse);
        }
        match self.given_driver(request) {
            Some(client) => client.send(request),
            None if segments == ["status"] => Reply::of(StatusCode::OK, json!({"ready": true, "message": "recording"})),
            None if id.is_some() => Reply::failure(StatusCode::NOT_FOUND, "invalid session id", "no such session"),
            None => Reply::failure(StatusCode::NOT_FOUND, "unknown command", "no such command"),
        }
    }
}
