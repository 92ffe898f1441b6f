use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use deviate_events::{
    Check, Event, Finding, FlowOutcome, Halt, Milestone, Origin, Picture, Place, Problem, Progress, Replays,
    SeenWidget, StepRecord, Survey, Way,
};
use deviate_report::{Command, Ending, Invocation, Reporter, Summary};

pub const HOSTILE: &str = "<script>alert(1)</script>\"']]>&\u{1b}[2J\u{0}\u{9b}\u{202e}\u{ffff}\r\nend";

#[derive(Clone, Default)]
pub struct Buffer(Arc<Mutex<Vec<u8>>>);

impl Buffer {
    pub fn text(&self) -> String {
        String::from_utf8(self.0.lock().unwrap().clone()).unwrap()
    }
}

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Reported {
    pub summary: Summary,
    pub results: String,
    pub diagnostics: String,
    pub html: String,
    pub json: String,
    pub junit: String,
}

pub fn invocation(command: Command) -> Invocation {
    Invocation {
        program: "deviate".to_owned(),
        command,
        url: "http://shop.test/".to_owned(),
        flows: vec!["buy.flow".to_owned()],
        has_task: true,
        seed: (command == Command::Explore).then_some(42),
        settings: vec![("mode".to_owned(), "pullback".to_owned())],
        replay_arguments: ["--url", "http://shop.test/", "--reset", "make clean"].map(str::to_owned).to_vec(),
    }
}

pub fn start(out: &Path) -> Reporter {
    Reporter::with_streams(out, invocation(Command::Explore), io::sink(), io::sink()).unwrap()
}

pub fn report_in(out: &Path, invocation: Invocation, events: Vec<Event>, ending: Ending) -> Reported {
    let (results, diagnostics) = (Buffer::default(), Buffer::default());
    let reporter = Reporter::with_streams(out, invocation, results.clone(), diagnostics.clone()).unwrap();
    events.into_iter().for_each(|event| reporter.handle(event));
    let summary = reporter.finish(ending).unwrap();
    Reported {
        results: results.text(),
        diagnostics: diagnostics.text(),
        html: read(&summary.report),
        json: read(out.join("report.json")),
        junit: read(out.join("junit.xml")),
        summary,
    }
}

pub fn report(invocation: Invocation, events: Vec<Event>, ending: Ending) -> Reported {
    report_in(tempfile::tempdir().unwrap().path(), invocation, events, ending)
}

pub fn explore(events: Vec<Event>) -> Reported {
    report(invocation(Command::Explore), events, Ending::Completed)
}

pub fn explore_in(out: &Path, events: Vec<Event>) -> Reported {
    report_in(out, invocation(Command::Explore), events, Ending::Completed)
}

pub fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

pub fn names(folder: impl AsRef<Path>) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[track_caller]
pub fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("{part:?} is missing or out of order in:\n{text}")).1;
    }
}

pub fn problem(check: Check, message: &str) -> Problem {
    Problem { detail: format!("detail of {message}\n\tat cart.js:7"), ..Problem::new(check, message, "site") }
}

pub fn picture(bytes: &[u8]) -> Picture {
    Picture { jpeg: bytes.to_vec(), width: 1280, height: 800, outline: None }
}

pub fn step(text: &str, origin: Origin) -> StepRecord {
    let note = (origin == Origin::Stray).then(|| "a negative number".to_owned());
    StepRecord { text: text.to_owned(), origin, note, picture: None }
}

pub fn finding(number: usize, message: &str) -> Finding {
    Finding {
        number,
        problem: problem(Check::Crash, message),
        source: "buy.flow".to_owned(),
        window: "/cart".to_owned(),
        ignored_by: None,
        signature: format!("signature of {message}"),
        steps: vec![
            step("open home", Origin::Flow),
            step("fill Quantity -1", Origin::Stray),
            step("pay", Origin::Flow),
        ],
        replays: Replays { played: 3, failed: 3 },
        occurrences: 7,
        shrunk: true,
        variants: Vec::new(),
        blame: Default::default(),
        flow: format!("# flow {number}: {message}\n"),
        picture: None,
    }
}

pub fn found(number: usize, message: &str) -> Event {
    Event::Finding(finding(number, message))
}

pub fn flaky(number: usize, message: &str) -> Event {
    Event::Finding(Finding { replays: Replays { played: 5, failed: 2 }, ..finding(number, message) })
}

pub fn ignored(number: usize, message: &str) -> Event {
    Event::Finding(Finding { ignored_by: Some(message.to_owned()), ..finding(number, message) })
}

pub fn widget(name: &str, tries: usize, off_limits: bool) -> SeenWidget {
    SeenWidget { name: name.to_owned(), tries, off_limits }
}

pub fn place(window: &str, on_happy_path: bool) -> Place {
    Place { window: window.to_owned(), on_happy_path, visits: 1, ..Place::default() }
}

pub fn way(from: usize, to: usize, origin: Origin) -> Way {
    Way { from, to, step: format!("go from {from} to {to}"), origin, times: 1 }
}

pub fn surveyed(places: Vec<Place>, ways: Vec<Way>) -> Event {
    Event::Surveyed(Survey { places, ways, curve: Vec::new() })
}

pub fn progress() -> Event {
    Event::Progress(Progress { runs: 200, finished_runs: 150, screens: 9, ..Progress::default() })
}

pub fn played(source: &str, failure: Option<&str>) -> Event {
    Event::FlowPlayed(FlowOutcome {
        source: source.to_owned(),
        steps: vec![step("open home", Origin::Flow), step("click Pay", Origin::Flow)],
        problem: failure.map(|message| problem(Check::Step, message)),
        line: Some(4),
        seconds: 1.5,
        picture: Some(picture(b"last screen")),
    })
}

pub fn halted() -> Event {
    Event::Halted(Halt { reason: "buy.flow no longer passes.".to_owned(), last_strays: vec!["click Wipe".to_owned()] })
}

/// Puts [`HOSTILE`] wherever the app's text can get.
pub fn hostile_events() -> Vec<Event> {
    let text = || HOSTILE.to_owned();
    let step = StepRecord { text: text(), origin: Origin::Stray, note: Some(text()), picture: Some(picture(b"step")) };
    let finding =
        Finding { steps: vec![step], variants: vec![text()], source: text(), window: text(), ..finding(0, HOSTILE) };
    let place = |on_happy_path| Place {
        heading: Some(text()),
        widgets: vec![widget(HOSTILE, 2, false)],
        ..place(HOSTILE, on_happy_path)
    };
    let survey = Survey {
        places: [true, true, false].map(place).to_vec(),
        ways: [(1, Origin::Flow), (2, Origin::Stray)]
            .map(|(to, origin)| Way { step: text(), ..way(0, to, origin) })
            .to_vec(),
        curve: vec![Milestone { runs: 1, ..Milestone::default() }],
    };
    vec![
        Event::Finding(finding),
        flaky(1, HOSTILE),
        ignored(2, HOSTILE),
        Event::Surveyed(survey),
        played(HOSTILE, Some(HOSTILE)),
        Event::Warning(problem(Check::ConsoleError, HOSTILE)),
        Event::Noise(problem(Check::Exception, HOSTILE)),
        Event::Note(text()),
        Event::Halted(Halt { reason: text(), last_strays: vec![text()] }),
    ]
}

#[track_caller]
pub fn assert_only_text(text: &str) {
    let is_more = |character: &char| {
        (character.is_control() && *character != '\n') || matches!(character, '\u{202e}' | '\u{ffff}')
    };
    assert_eq!(text.chars().find(is_more), None);
}

#[track_caller]
pub fn assert_all_only_text(reported: &Reported) {
    for text in [&reported.results, &reported.diagnostics, &reported.html, &reported.junit] {
        assert_only_text(text);
    }
    assert_eq!(reported.html.matches("<script>").count(), 1);
    assert!(reported.html.contains("alert(1)") && !reported.junit.contains("<script>"));
}

#[track_caller]
pub fn assert_documented(report: &serde_json::Value, pointers: &[&str]) {
    let documentation = read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/reports.md"));
    for field in pointers.iter().flat_map(|pointer| report.pointer(pointer).unwrap().as_object().unwrap().keys()) {
        assert!(documentation.contains(&format!("`{field}`")), "{field}");
    }
}

#[track_caller]
pub fn between<'text>(text: &'text str, start: &str, end: &str) -> &'text str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}
