//! Passes for the driver's program, for a suite that starts its own, and sends its commands through the recorder.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::http::{HeaderValue, StatusCode};
use deviate_screen::Interrupt;

use super::driver::Process;
use super::server::serve;
use super::wire::{Client, Remote, Reply, Request};

/// Tells the recorder the port of the driver that was started for the suite.
pub(super) const DRIVER_HEADER: &str = "deviate-driver";
pub(super) const TEST_HEADER: &str = "deviate-test";

pub struct StandIn {
    port: u16,
    other_arguments: Vec<OsString>,
}

struct Relay {
    recorder: Client,
    driver: Option<u16>,
    test: Option<HeaderValue>,
    is_shut_down: AtomicBool,
}

impl StandIn {
    /// There is none for a call that names no port, such as one that asks for the version.
    pub fn called_with(arguments: &[OsString]) -> Option<Self> {
        let is_port =
            |word: &OsString| word.to_str().is_some_and(|word| word == "--port" || word.starts_with("--port="));
        let place = arguments.iter().position(is_port)?;
        let mut other_arguments = arguments.to_vec();
        let port = match other_arguments.remove(place).to_str()?.split_once('=') {
            Some((_, port)) => port.parse().ok()?,
            None if place < other_arguments.len() => other_arguments.remove(place).to_str()?.parse().ok()?,
            None => return None,
        };
        Some(Self { port, other_arguments })
    }

    /// Returns when the real driver has ended. With no program for it, the recorder's own driver serves.
    pub fn run(
        &self,
        program: Option<&Path>,
        recorder: u16,
        test: Option<&str>,
        interrupt: &Interrupt,
    ) -> io::Result<()> {
        let mut driver = program.map(|program| Process::start_for_suite(program, &self.other_arguments)).transpose()?;
        let relay = Arc::new(Relay {
            recorder: Client::on_loopback(recorder),
            driver: driver.as_ref().map(|driver| driver.port),
            test: test.and_then(|test| HeaderValue::from_bytes(test.as_bytes()).ok()),
            is_shut_down: AtomicBool::new(false),
        });
        serve(self.port, relay.clone())?;
        let mut is_over = false;
        while !is_over && !interrupt.is_raised() {
            is_over = relay.is_shut_down.load(Ordering::Relaxed) || driver.as_mut().is_some_and(Process::has_ended);
            // The last turn gives the last reply its time to leave.
            interrupt.sleep(Interrupt::GLANCE);
        }
        Ok(())
    }
}

impl Remote for Relay {
    fn send(&self, request: &Request) -> Reply {
        // It is meant for this driver alone, and not for one that other sessions share.
        if request.path == "/shutdown" {
            let reply = self.driver.map(|port| Client::on_loopback(port).send(request)).unwrap_or_default();
            self.is_shut_down.store(true, Ordering::Relaxed);
            return reply;
        }
        if self.is_shut_down.load(Ordering::Relaxed) {
            return Reply::failure(StatusCode::SERVICE_UNAVAILABLE, "unknown error", "the driver is shut down");
        }
        let mut request = request.clone();
        for (name, value) in [(DRIVER_HEADER, self.driver.map(HeaderValue::from)), (TEST_HEADER, self.test.clone())] {
            if let Some(value) = value {
                request.headers.insert(name, value);
            }
        }
        self.recorder.send(&request)
    }
}
