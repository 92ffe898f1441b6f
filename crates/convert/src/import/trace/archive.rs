//! What a trace's archive holds, in the order in which it happened.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Seek};

use serde::Deserialize;
use serde_json::Value;
use zip::ZipArchive;

use super::snapshots::{Heading, Snapshots};
use crate::import::{Unreadable, items_of, text_of};

/// Of the events, unpacked. Pictures and the app's files are not read.
const LARGEST: u64 = 256 << 20;
/// Of one event that is not a snapshot.
const LARGEST_EVENT: usize = 4 << 20;
const MOST_CALLS: usize = 100_000;
/// That of Playwright 1.32.
const OLDEST_VERSION: u64 = 4;
const RECORD_AGAIN: &str = "record it again with `npx playwright test --trace on`, and take test-results/…/trace.zip";

/// A call of the library, a step of the test runner, or an event of the browser.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Call {
    #[serde(rename = "type")]
    pub kind: String,
    pub call_id: String,
    /// The runner's step, where its id is not the call's own.
    pub step_id: Option<String>,
    pub parent_id: Option<String>,
    pub page_id: Option<String>,
    #[serde(alias = "time")]
    pub start_time: f64,
    pub class: String,
    pub method: String,
    pub title: Option<String>,
    pub api_name: Option<String>,
    pub params: Value,
    pub result: Value,
    pub error: Value,
    message: String,
    snapshot: Option<Heading>,
    #[serde(skip)]
    pub log: Vec<String>,
    /// Which of the browser's contexts it is of.
    #[serde(skip)]
    pub context: usize,
}

#[derive(Default)]
pub(super) struct Trace {
    pub contexts: Vec<Value>,
    pub calls: Vec<Call>,
    pub snapshots: Snapshots,
    pub has_failed: bool,
    /// The first request of some page came with cookies.
    pub began_with_cookies: bool,
}

impl Call {
    pub fn name(&self) -> &str {
        self.title.as_deref().or(self.api_name.as_deref()).unwrap_or(&self.method)
    }

    /// Older versions tell of an assertion that failed by its result alone.
    pub fn has_failed(&self) -> bool {
        !self.error.is_null()
            || (self.result["matches"].is_boolean() && self.result["matches"] == (self.params["isNot"] == true))
    }
}

/// Whether an archive has a trace's files in it, whatever they hold.
pub fn is_trace(file: impl Read + Seek) -> bool {
    ZipArchive::new(file).is_ok_and(|archive| archive.file_names().flatten().any(|name| name.ends_with(".trace")))
}

pub(super) fn read(file: impl Read + Seek) -> Result<Trace, Unreadable> {
    let damaged =
        |error: &dyn std::fmt::Display| Unreadable::new(format!("is not a whole zip archive: {error}"), RECORD_AGAIN);
    let mut archive = ZipArchive::new(file).map_err(|error| damaged(&error))?;
    let (mut trace, mut allowance) = (Trace::default(), LARGEST);
    let too_large =
        || Unreadable::new(format!("has more than {} MiB of events", LARGEST >> 20), "trace a shorter test");
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| damaged(&error))?;
        let name = entry.name().map_err(|error| damaged(&error))?.into_owned();
        let is_hidden = name.starts_with("__MACOSX/") || name.contains("resources/") || name.contains("attachments/");
        if is_hidden || !(name.ends_with(".trace") || name.ends_with(".network")) {
            continue;
        }
        allowance = allowance.checked_sub(entry.size()).ok_or_else(too_large)?;
        // An entry that holds more than it says is cut off.
        let size = entry.size();
        let mut lines = BufReader::new(entry.take(size)).lines().map(|line| line.map_err(|error| damaged(&error)));
        if name.ends_with(".trace") {
            trace.read_events(&name, lines)?;
        } else if let Some(first) = lines.next().transpose()?.filter(|line| line.len() < LARGEST_EVENT) {
            let request = serde_json::from_str::<Value>(&first).unwrap_or_default()["snapshot"].take();
            trace.began_with_cookies |=
                request["pageref"].is_string() && !items_of(&request["request"]["cookies"]).is_empty();
        }
    }
    if trace.contexts.is_empty() {
        return Err(Unreadable::new("is not a Playwright trace: it has no `.trace` file with a heading", RECORD_AGAIN));
    }
    trace.calls.sort_by(|one, other| one.start_time.total_cmp(&other.start_time));
    Ok(trace)
}

impl Trace {
    fn read_events(
        &mut self,
        name: &str,
        lines: impl Iterator<Item = Result<String, Unreadable>>,
    ) -> Result<(), Unreadable> {
        let (mut places, mut offset) = (HashMap::new(), 0.0);
        let mut lines = (1..).zip(lines).peekable();
        while let Some((number, line)) = lines.next() {
            let line = line?;
            let is_bulk = line.len() > LARGEST_EVENT && !line.starts_with(r#"{"type":"frame-snapshot""#);
            if is_bulk || line.trim().is_empty() {
                continue;
            }
            let mut event: Call = match serde_json::from_str(&line) {
                Ok(event) => event,
                // A test that was killed leaves half a line. An event of another shape is of a kind that isn't used.
                Err(error)
                    if (error.is_eof() && lines.peek().is_none())
                        || error.is_data() && !line.contains("\"before\"") =>
                {
                    continue;
                }
                Err(error) => {
                    let message = format!("is damaged at line {number}, column {} of its {name}", error.column());
                    return Err(Unreadable::new(message, RECORD_AGAIN));
                }
            };
            let earlier = places.get(&event.call_id).and_then(|&place| self.calls.get_mut(place));
            match (event.kind.as_str(), earlier) {
                ("context-options", _) => offset = self.add_context(&line)?,
                ("before" | "event", _) => {
                    places.insert(event.call_id.clone(), self.calls.len());
                    self.calls.push(Call {
                        start_time: event.start_time + offset,
                        context: self.contexts.len(),
                        ..event
                    });
                }
                ("after", Some(call)) => (call.result, call.error) = (event.result, event.error),
                ("log", Some(call)) => call.log.push(event.message),
                ("frame-snapshot", _) => {
                    event.snapshot.take().into_iter().for_each(|it| self.snapshots.add(it, line.clone()))
                }
                ("error", _) => self.has_failed = true,
                _ => {}
            }
            if self.calls.len() > MOST_CALLS {
                return Err(Unreadable::too_long());
            }
        }
        Ok(())
    }

    /// Returns what turns its times into the clock's. The runner and the browser may be in different processes.
    fn add_context(&mut self, line: &str) -> Result<f64, Unreadable> {
        let context: Value = serde_json::from_str(line).unwrap_or_default();
        if context["version"].as_u64().is_none_or(|version| version < OLDEST_VERSION) {
            return Err(Unreadable::new("was recorded by a Playwright older than 1.32", RECORD_AGAIN));
        }
        let clocks = context["wallTime"].as_f64().zip(context["monotonicTime"].as_f64());
        self.contexts.push(context);
        Ok(clocks.map_or(0.0, |(wall, monotonic)| wall - monotonic))
    }

    /// The first that any context gives.
    pub fn setting(&self, pointer: &str) -> &str {
        let mut values = self.contexts.iter().filter_map(|context| context.pointer(pointer)).map(text_of);
        values.find(|text| !text.is_empty()).unwrap_or_default()
    }
}
