//! Other tools' tests into flows. Whatever can't be carried over stays as a comment, and is reported.

mod draft;
mod paper;
mod passwords;
mod recorder;
mod selectors;
mod side;
mod trace;

use std::collections::BTreeSet;
use std::io::{Read, Seek};

use deviate_flow::{Flow, FlowError};
pub use paper::is_paper_script;
pub use passwords::Passwords;
use serde_json::Value;
pub use trace::is_trace;
use url::Url;

use crate::Loss;

/// The most steps and comments that one file may give.
const MOST_LINES: usize = 10_000;

/// One test.
#[derive(Clone, Debug, Default)]
pub struct Imported {
    pub title: String,
    pub flow: Flow,
    pub losses: Vec<Loss>,
    /// How many of its comments stand for steps that only waited or looked, which a flow has no need of.
    pub idle_steps: usize,
    pub reliances: BTreeSet<Reliance>,
    /// Other tests run it, and it can't be played without what they set up.
    pub is_a_part: bool,
}

/// Something besides its steps that a test relied on, and that its flow will lack.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Reliance {
    Api,
    Routes,
    Storage,
    Credentials,
    Scripts,
    Visitors,
}

/// Why a file gave no flow.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Unreadable {
    pub message: String,
    pub fix: String,
}

/// Reads any number of files, whose flows then agree on which variable holds which password.
#[derive(Debug, Default)]
pub struct Importer {
    pub passwords: Passwords,
}

/// Given the path of a file that a test uploaded, says how the flow is to name it, if it is there.
pub type Locate<'a> = &'a dyn Fn(&str) -> Option<String>;

impl Importer {
    /// The most MiB of a Recorder or Selenium IDE file.
    pub const LARGEST_RECORDING: usize = 16;

    /// There is no flow for a test that opened no page.
    pub fn trace(&mut self, archive: impl Read + Seek, locate: Locate) -> Result<Vec<Imported>, Unreadable> {
        self.finish(vec![trace::read(archive, locate)?])
    }

    /// Of Chrome's Recorder or Selenium IDE, which gives a flow for each of its tests.
    pub fn recording(&mut self, file: &Value) -> Result<Vec<Imported>, Unreadable> {
        match (&file["steps"], &file["tests"]) {
            (Value::Array(steps), _) => self.finish(vec![recorder::read(file, steps)?]),
            (_, Value::Array(tests)) => self.finish(side::read(file, tests)?),
            _ => Err(Unreadable::new(
                "has neither the `steps` of a Chrome Recorder file nor the `tests` of a Selenium IDE project",
                "in Chrome's Recorder, export as JSON; in Selenium IDE, save the project",
            )),
        }
    }

    /// The outer error is a mistake in the script.
    pub fn paper_script(&mut self, text: &str) -> Result<Result<Vec<Imported>, Unreadable>, FlowError> {
        Ok(self.finish(vec![paper::read(text)?]))
    }

    fn finish(&mut self, mut drafts: Vec<draft::Draft>) -> Result<Vec<Imported>, Unreadable> {
        drafts.retain(|draft| !draft.is_empty());
        drafts.iter().for_each(|draft| draft.name_passwords(&mut self.passwords));
        drafts.into_iter().map(|draft| draft.finish(&self.passwords)).collect()
    }
}

impl Reliance {
    /// What it is, and what to do about it.
    pub fn advice(self) -> (&'static str, &'static str) {
        match self {
            Self::Api => ("API requests", "make the same data with --reset"),
            Self::Routes => ("page.route", "a flow meets the real server"),
            Self::Storage => ("a storageState or cookies", "pass the same file with --storage-state"),
            Self::Credentials => ("HTTP credentials or headers", "pass them with --auth or --header"),
            Self::Scripts => ("scripts of its own in the page", "a flow runs none"),
            Self::Visitors => ("several browser contexts", "a flow is one visitor"),
        }
    }
}

impl Unreadable {
    /// The message goes on from the file's name.
    fn new(message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { message: message.into(), fix: fix.into() }
    }

    fn too_long() -> Self {
        Self::new(format!("has more than {MOST_LINES} steps, or makes a flow of more than 1 MiB"), "split the test")
    }
}

/// A field's text, or nothing.
fn text_of(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items_of(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// An address that the user's browser was sent to.
fn web_address(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}
