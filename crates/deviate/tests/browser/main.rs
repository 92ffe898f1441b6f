//! The `deviate` program, driving a real Chromium against pages on loopback.
#![cfg(test)]

#[cfg(target_os = "linux")]
mod by_hand;
#[cfg(unix)]
mod converting;
mod copies;
mod demo;
mod deriving;
mod exploring;
#[cfg(unix)]
mod grid;
mod healing;
#[cfg(unix)]
mod hub;
mod lookalikes;
mod oracles;
mod pages;
#[cfg(target_os = "linux")]
mod processes;
mod rows;
mod running;
mod selenium;
#[path = "../support/served.rs"]
mod served;
mod server;
mod transferring;
#[path = "../support/turn.rs"]
mod turn;
mod visitors;
mod workbench;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use serde_json::Value;
use served::Served;
use server::Server;
use tempfile::TempDir;
use turn::Turn;

/// A folder to work in, and an app to work on.
struct Project {
    folder: TempDir,
    server: Server,
    _turn: Turn,
}

impl Project {
    fn with_flow(flow: &str) -> Self {
        Self::new(flow, Turn::take(false))
    }

    /// For a test that gives Deviate a budget of time, which a crowd of browsers would use up.
    fn in_quiet(flow: &str) -> Self {
        Self::new(flow, Turn::take(true))
    }

    fn new(flow: &str, turn: Turn) -> Self {
        let project = Self { folder: TempDir::new().unwrap(), server: Server::start(), _turn: turn };
        project.write("test.flow", flow);
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn program(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_deviate"));
        command.current_dir(&self.folder);
        command
    }

    fn deviate(&self, words: &str) -> Command {
        let mut command = self.program();
        command.args(words.split(' ')).args(["--url", &self.server.url]);
        command
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The demo app, and its address.
    fn demo(&self, more: &[&str]) -> (Served, String) {
        Served::start(self.program().args(["demo", "--no-explore", "--port", "0"]).args(more))
    }

    fn report(&self) -> Value {
        serde_json::from_slice(&fs::read(self.path("deviate-out/report.json")).unwrap()).unwrap()
    }

    fn files(&self, folder: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut files: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
        files.sort();
        files
    }
}

#[track_caller]
fn wait_until(is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(90));
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn printed(output: &Output) -> String {
    format!("{}{}", String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr))
}

#[track_caller]
fn expect_status(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{}", printed(&output));
    printed(&output)
}
