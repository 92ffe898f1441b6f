//! Opens a browser, and keeps the flow's file up to date while a person works there.

use std::env;
use std::path::Path;
use std::time::{Duration, Instant};

use deviate_play::Secrets;
use deviate_record::{Recording, Scribe, Uploads};
use deviate_screen::DriverError;
use deviate_web::{Access, Family, Options, Place, Watcher, find_browser};
use url::Url;

use super::{announce, say_how_to_play, vault};
use crate::arguments::RecordArguments;
use crate::input::{access, address};
use crate::interrupt::interrupt;
use crate::status::{Failure, Status};
use crate::{console, saving};

/// A step may yet change: a click into a double click, or into an upload.
const BEFORE_ECHO: Duration = Duration::from_millis(700);
const LONGEST_FIRST_LOAD: Duration = Duration::from_secs(120);

pub fn record(url: &str, arguments: &RecordArguments) -> Result<Status, Failure> {
    let (mut secrets, path) = (Secrets::default(), &arguments.output);
    let url = address::resolve(url, &mut secrets).map_err(|fix| Failure::bad_input("--url is not an address", fix))?;
    let access = access::load(&arguments.visitor, &url, &mut secrets)?;
    console::hide(&secrets);
    check_output(path, arguments.force)?;
    check_display()?;
    let setting = arguments.browser.as_deref().filter(|setting| !setting.is_empty()).unwrap_or("chromium");
    if Family::of(setting) == Family::Firefox {
        let fix = "name Chromium, Chrome or Edge with --browser. The flow plays in Firefox all the same";
        return Err(Failure::bad_input("Firefox can't be recorded by hand", fix));
    }
    let program = find_browser(Some(setting), true).map_err(Failure::could_not_run)?;

    let mut watcher = match open(&program, &url, access, arguments) {
        Err(DriverError::Interrupted) => return Ok(Status::Interrupted),
        outcome => outcome.map_err(Failure::could_not_run)?,
    };
    let mut scribe = Scribe::new(url.as_str(), Uploads::new(path.parent().unwrap_or(Path::new(""))), vault(secrets));
    console::tell(
        "Recording. To add an expect, press F8 and click, or Alt+click. To end, close the window or press Ctrl-C.",
    );

    let mut desk = Desk { path, written: String::new(), echoed: Vec::new(), changed: Instant::now() };
    // Ctrl-C and a browser that has exited both end a recording in the usual way.
    while let Some(sighting) = watcher.has_windows().then(|| watcher.watch().ok()).flatten() {
        match sighting {
            Some(sighting) => scribe.take(sighting),
            None => desk.keep_up(&scribe.recording(), scribe.is_in_a_field())?,
        }
    }
    let recording = scribe.recording();
    desk.keep_up(&recording, false)?;
    desk.echo(&recording, 0);
    drop(watcher);
    announce(path, &recording);
    say_how_to_play(&path.display().to_string(), recording.origin.as_deref(), &recording.variables);
    Ok(Status::NothingWrong)
}

fn check_output(path: &Path, may_replace: bool) -> Result<(), Failure> {
    if path.extension().is_none_or(|extension| extension != "flow") {
        let fix = "give -o a name that ends in .flow. `deviate convert` turns that into other formats";
        return Err(Failure::bad_input(format!("{} is not a flow's name", path.display()), fix));
    }
    if !may_replace && path.metadata().is_ok_and(|there| there.is_file() && there.len() > 0) {
        let fix = "name another file, or add --force to replace it";
        return Err(Failure::bad_input(format!("{} is there already", path.display()), fix));
    }
    saving::check(path, [])
}

fn check_display() -> Result<(), Failure> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") {
        return Ok(());
    }
    Err(Failure::could_not_run(
        "there is no display to show a browser on\nhelp: record on a desktop, or set DISPLAY. --webdriver needs none",
    ))
}

fn open(program: &Path, url: &Url, access: Access, arguments: &RecordArguments) -> Result<Watcher, DriverError> {
    let origin = url.origin().ascii_serialization();
    let options = Options {
        family: Family::Chrome,
        place: Place::Here(program.to_owned()),
        headed: true,
        websocket: false,
        hang_limit: LONGEST_FIRST_LOAD,
        interrupt: interrupt(),
        access: Access { origins: vec![origin.clone()], ..access },
        device: arguments.visitor.device(),
        measures_coverage: false,
    };
    let mut watcher = Watcher::open(program, &options, url.as_str())?;
    match watcher.is_stranded()? {
        true => Err(DriverError::Unreachable(format!(
            "{origin} can't be opened\nhelp: is the app running there? It may need --insecure or --auth"
        ))),
        false => Ok(watcher),
    }
}

/// The file, and what the terminal shows of it.
struct Desk<'path> {
    path: &'path Path,
    written: String,
    echoed: Vec<String>,
    changed: Instant,
}

impl Desk<'_> {
    fn keep_up(&mut self, recording: &Recording, is_typing: bool) -> Result<(), Failure> {
        let text = recording.flow.to_string();
        if text != self.written {
            saving::replace_text(self.path, &text).map_err(|error| saving::unwritable(self.path, &error))?;
            (self.written, self.changed) = (text, Instant::now());
        } else if self.changed.elapsed() >= BEFORE_ECHO {
            self.echo(recording, usize::from(is_typing));
        }
        Ok(())
    }

    /// Prints from the first line that is new or has changed, but for the last few.
    fn echo(&mut self, recording: &Recording, held_back: usize) {
        let mut lines: Vec<String> = recording.flow.lines.iter().map(ToString::to_string).collect();
        lines.truncate(lines.len().saturating_sub(held_back));
        let same = lines.iter().zip(&self.echoed).take_while(|(line, echoed)| line == echoed).count();
        for (number, line) in (1..).zip(&lines).skip(same) {
            console::tell(&format!("{number:>4}  {line}"));
        }
        self.echoed = lines;
    }
}
