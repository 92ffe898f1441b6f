//! A Playwright trace, of its test runner or of its library in any language.

mod actions;
mod archive;
mod assertions;
mod describe;
mod locator;
mod page;
mod patterns;
mod runner;
mod selector;
mod snapshots;
mod tabs;

use std::collections::HashSet;
use std::io::{Read, Seek};

pub use archive::is_trace;
use archive::{Call, Trace};
use deviate_flow::{Claim, Step, Target, Template};
use deviate_screen::DialogAnswer;

use super::draft::Draft;
use super::{Locate, Reliance, Unreadable, text_of, web_address};

/// Methods that set the browser up in ways that change nothing for a flow.
const PLUMBING: [&str; 10] = [
    "ownerFrame",
    "newPage",
    "newContext",
    "updateSubscription",
    "dispose",
    "setDefaultTimeoutNoReply",
    "setDefaultNavigationTimeoutNoReply",
    "setTestIdAttributeName",
    "saveAs",
    "pathAfterFinished",
];

struct Reader<'trace> {
    trace: &'trace Trace,
    locate: Locate<'trace>,
    draft: Draft,
    tabs: tabs::Tabs,
    focus: Option<Focus>,
    awaits_download: bool,
}

/// The widget that the test's keys go to.
struct Focus {
    target: Target,
    is_secret: bool,
    /// It takes text, for all that the trace tells.
    is_field: bool,
    /// What the test has entered there.
    text: String,
    /// The flow has put the focus there too.
    is_taken: bool,
}

pub(super) fn read(file: impl Read + Seek, locate: Locate) -> Result<Draft, Unreadable> {
    let trace = archive::read(file)?;
    // The runner's titles start with the place of the test.
    let title = trace.setting("/title");
    let title = title.split_once(" › ").filter(|(place, _)| place.contains(':')).map_or(title, |(_, title)| title);
    let draft = Draft::new(title, web_address(trace.setting("/options/baseURL")));
    let mut reader =
        Reader { trace: &trace, locate, draft, tabs: tabs::Tabs::default(), focus: None, awaits_download: false };
    reader.note_setup();

    let steps = runner::Steps::new(&trace.calls);
    let fatal = fatal_call(&trace, &steps);
    for call in &trace.calls {
        match call.class.as_str() {
            _ if steps.was_retried(call) => {}
            _ if call.kind == "event" => reader.event(call),
            "Test" => steps.write(call, &mut reader.draft),
            _ => reader.call(call, fatal == Some(&call.call_id)),
        }
        if reader.draft.is_too_long() {
            return Err(Unreadable::too_long());
        }
    }
    Ok(reader.draft)
}

/// The call that ended the test by failing. A test goes on after any other, so it didn't count on that one.
fn fatal_call<'trace>(trace: &'trace Trace, steps: &runner::Steps) -> Option<&'trace String> {
    let mut calls = trace.calls.iter().filter(|call| call.class == "Frame" && !steps.is_cleanup(call));
    let is_of_runner = trace.calls.iter().any(|call| call.class == "Test");
    calls.next_back().filter(|last| last.has_failed() && (trace.has_failed || !is_of_runner)).map(|last| &last.call_id)
}

impl Reader<'_> {
    fn note_setup(&mut self) {
        let has = |option: &str| self.trace.contexts.iter().any(|context| !context["options"][option].is_null());
        let visits = self.trace.calls.iter().filter(|call| call.class == "Frame" && call.method == "goto");
        let found = [
            (Reliance::Storage, has("storageState") || self.trace.began_with_cookies),
            (Reliance::Credentials, has("httpCredentials") || has("extraHTTPHeaders")),
            (Reliance::Visitors, visits.map(|call| call.context).collect::<HashSet<_>>().len() > 1),
        ];
        self.draft.reliances.extend(found.into_iter().filter(|(_, is_so)| *is_so).map(|(reliance, _)| reliance));
    }

    fn event(&mut self, event: &Call) {
        match event.method.as_str() {
            "page" | "pageClosed" => self.follow_tabs(event),
            // Playwright dismisses a dialog that the test doesn't answer.
            "dialog" if matches!(text_of(&event.params["type"]), "confirm" | "prompt") => {
                self.draft.answer_dialog(DialogAnswer::Dismiss)
            }
            "download" if std::mem::take(&mut self.awaits_download) => {
                // A number in the name is likely to be another in the next run.
                let name = text_of(&event.params["suggestedFilename"]);
                let part = name.split(|it: char| it.is_ascii_digit()).rev().max_by_key(|part| part.len());
                self.draft.expect(false, Claim::Download(Template::literal(part.unwrap_or(name))));
            }
            _ => {}
        }
    }

    fn call(&mut self, call: &Call, is_fatal: bool) {
        let method = call.method.as_str();
        let reliance = match (call.class.as_str(), method) {
            ("APIRequestContext", "fetch") => Reliance::Api,
            (_, "setNetworkInterceptionPatterns" | "setWebSocketInterceptionPatterns") => Reliance::Routes,
            (_, "addCookies" | "clearCookies" | "setStorageState") => Reliance::Storage,
            (_, "setExtraHTTPHeaders" | "setHTTPCredentials") => Reliance::Credentials,
            (_, "addInitScript" | "addScriptTag" | "exposeBinding" | "setContent") => Reliance::Scripts,
            _ if method.starts_with("clock") => Reliance::Scripts,
            ("Dialog", "accept") => {
                return self
                    .draft
                    .answer_dialog(DialogAnswer::Accept(call.params["promptText"].as_str().map(Template::literal)));
            }
            ("Dialog", _) => return self.draft.answer_dialog(DialogAnswer::Dismiss),
            ("Page", "close") => return self.tabs.close_by_hand(),
            ("Frame" | "Page" | "ElementHandle" | "BrowserContext", _)
                if !PLUMBING.contains(&method) && method != "close" =>
            {
                return self.use_page(call, is_fatal);
            }
            _ => return,
        };
        self.draft.reliances.insert(reliance);
        // A query, a body or a script may hold a token.
        let path = text_of(&call.params["url"]).split(['?', '#']).next().and_then(|url| url.rsplit('@').next());
        let what = match reliance {
            Reliance::Api => format!("request {} {}", text_of(&call.params["method"]), path.unwrap_or_default()),
            Reliance::Routes => "page.route".to_owned(),
            _ => method.to_owned(),
        };
        self.draft.leave_out(&what, reliance.advice().1);
    }

    fn use_page(&mut self, call: &Call, is_fatal: bool) {
        let what = format!(
            "{} {}",
            call.title.as_deref().unwrap_or(call.name()),
            text_of(&call.params["selector"]).replace("internal:", "")
        );
        if call.has_failed() && !is_fatal {
            return self.draft.leave_out(what.trim_end(), "it failed, and the test went on");
        }
        if is_fatal {
            self.draft.warn("the test failed at the next step");
        }
        let written = match call.method.as_str() {
            "expect" => self.assertion(call),
            "__waitInfo__" | "waitForEventInfo" => self.wait(call),
            _ => self.action(call),
        };
        match written {
            Ok(true) => {}
            Ok(false) => self.draft.pass_over(what.trim_end()),
            Err(reason) => self.draft.leave_out(what.trim_end(), &reason),
        }
    }

    fn wait(&mut self, call: &Call) -> Written {
        let info = if call.params["info"].is_object() { &call.params["info"] } else { &call.params };
        if ["download", "popup", "page", "filechooser", "dialog"].contains(&text_of(&info["event"])) {
            self.awaits_download |= info["event"] == "download";
            return Ok(true);
        }
        let awaited = call
            .log
            .iter()
            .find_map(|line| line.strip_prefix("waiting for navigation to \"")?.rsplit_once("\" until "));
        // Python's client quotes a regular expression too.
        let awaited = awaited.filter(|(glob, _)| !glob.starts_with("re.compile") && !glob.starts_with('<'));
        let Some(part) = awaited.and_then(|(glob, _)| patterns::in_glob(glob)) else { return Ok(false) };
        let part = self.draft.shorten(&part.text);
        self.draft.add(Step::Expect { negated: false, claim: Claim::Url(Template::literal(&part)) });
        Ok(true)
    }
}

/// Whether a call was one that a flow needs, or else why it can't be carried over.
type Written = Result<bool, String>;
