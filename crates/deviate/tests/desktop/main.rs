//! The `deviate` program, driving real GTK and Qt programs.
#![cfg(test)]
#![cfg(target_os = "linux")]

mod checks;
mod isolation;
mod messages;
mod playing;
mod searching;
#[path = "../support/mod.rs"]
mod support;
#[path = "../support/turn.rs"]
mod turn;

use std::process::Command;

use serde_json::Value;
use support::{Folder, Printed};

const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs");

/// The command for one of the tests' own programs. Only the system's Python has the toolkits.
fn own(name: &str) -> String {
    format!("/usr/bin/python3 '{PROGRAMS}/{name}.py'")
}

impl Folder {
    /// With a copy of each of these files of `programs/`.
    fn with(names: &[&str]) -> Self {
        let folder = Self::new();
        for name in names {
            let copy = folder.0.path().join(name);
            std::fs::create_dir_all(copy.parent().unwrap()).unwrap();
            std::fs::copy(format!("{PROGRAMS}/{name}"), copy).unwrap();
        }
        folder
    }

    fn driving(&self, app: &str, line: &str) -> Command {
        let mut command = self.deviate(line);
        command.args(["--app", app]);
        command
    }

    /// Returns all that it printed.
    #[track_caller]
    fn drive(&self, app: &str, line: &str, status: i32) -> String {
        finish(&mut self.driving(app, line), status)
    }

    fn report(&self) -> Value {
        serde_json::from_str(&self.read("deviate-out/report.json")).unwrap()
    }
}

#[track_caller]
fn finish(command: &mut Command, wanted: i32) -> String {
    let _turn = turn::Turn::take(false);
    let Printed { status, out, said } = command.output().unwrap().into();
    assert_eq!(status, Some(wanted), "{out}{said}");
    out + &said
}
