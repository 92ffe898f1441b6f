//! A browser that a person works in, and what they are seen to do there.

use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use deviate_screen::{DialogAnswer, DriverError, Freshness, Interrupt};
use serde_json::{Value, json};

use super::Chromium;
use crate::Options;
use crate::browser::{ROOT, text};
use crate::script::walker_with;

/// `page/record/tell.js` has the same name.
const BINDING: &str = "__deviateTell";
/// A page that is showing a dialog answers nothing until that is closed.
const LONGEST_ANSWER: Duration = Duration::from_secs(2);
/// The height of the tab strip and the address bar, roughly.
const BARS: u32 = 90;

static WATCH: LazyLock<String> = LazyLock::new(|| {
    let modules = [
        include_str!("../../page/record/aim.js"),
        include_str!("../../page/record/tell.js"),
        include_str!("../../page/record/reveal.js"),
        include_str!("../../page/record/pick.js"),
        include_str!("../../page/record/typing.js"),
        include_str!("../../page/record/pointing.js"),
        include_str!("../../page/record/watch.js"),
    ];
    format!("(() => {{{}\nwatchPerson();}})();", walker_with(&modules))
});

#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    pub tab: String,
    pub happening: Happening,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    /// A message from the scripts in `page/record/`.
    Told(String),
    Opened {
        by_page: bool,
    },
    /// If the person closed it, how many pages its history held before the last one.
    Closed {
        pages_before: Option<usize>,
    },
    /// From the address bar.
    Visited(String),
    Reloaded,
    /// Back, if it is less than zero.
    Travelled(i64),
    Answered(DialogAnswer),
    Chose(Vec<PathBuf>),
    Downloaded(String),
}

/// An event, with its session and its method.
pub(super) type Overheard = VecDeque<(String, String, Value)>;

#[derive(PartialEq)]
enum Traveller {
    Person,
    Page,
}

#[derive(Default)]
struct Watched {
    target: String,
    has_page: bool,
    /// The page has asked for the navigation that comes next.
    is_asked: bool,
    /// When the page last went through its history, or closed its tab.
    scripted: Option<Instant>,
    /// Who is going through the history.
    traveller: Option<Traveller>,
    /// Where that last led, and the id of the history's last entry then.
    last_travel: Option<(i64, Value)>,
    pages_before: usize,
    dialog: String,
}

pub struct Watcher {
    browser: Chromium,
    tabs: HashMap<String, Watched>,
}

impl Chromium {
    /// Returns whether the event is the person's to deal with, and not the driver's.
    pub(super) fn overhear(&mut self, session: &str, method: &str, params: &Value) -> Result<bool, DriverError> {
        let Some(overheard) = &mut self.own.overheard else { return Ok(false) };
        if !method.starts_with("Network.") {
            overheard.push_back((session.to_owned(), method.to_owned(), params.clone()));
        }
        if method == "Target.attachedToTarget" {
            let session = text(&params["sessionId"]);
            self.send(&session, "Runtime.addBinding", json!({"name": BINDING}))?;
            self.send(&session, "Page.addScriptToEvaluateOnNewDocument", json!({"source": *WATCH}))?;
        }
        Ok(matches!(method, "Page.javascriptDialogOpening" | "Inspector.targetCrashed"))
    }
}

impl Watcher {
    pub fn open(program: &Path, options: &Options, address: &str) -> Result<Self, DriverError> {
        let mut browser = Chromium::launch(program, options)?;
        browser.own.overheard = Some(Overheard::new());
        browser.reset(Freshness::New)?;
        let mut watcher = Self { browser, tabs: HashMap::new() };
        // The empty page that the tab starts with is no step.
        while watcher.watch()?.is_some() {}
        let browser = &mut watcher.browser;
        let window = browser.call("Browser.getWindowForTarget", json!({}))?.unwrap_or_default();
        let bounds =
            json!({"left": 0, "top": 0, "width": options.device.width, "height": options.device.height + BARS});
        browser.send(ROOT, "Browser.setWindowBounds", json!({"windowId": window["windowId"], "bounds": bounds}))?;
        browser.open(address)?;
        Ok(watcher)
    }

    /// Whether the first page could not be loaded.
    pub fn is_stranded(&mut self) -> Result<bool, DriverError> {
        let is_waiting = |browser: &Chromium| browser.tabs.first().is_some_and(|tab| tab.document == 0);
        self.browser.pump_while(LONGEST_ANSWER, is_waiting)?;
        Ok(self.browser.tabs.first().is_some_and(|tab| tab.unreachable.is_some()))
    }

    pub fn has_windows(&self) -> bool {
        !self.tabs.is_empty()
    }

    /// Returns nothing once the browser has been quiet for a moment.
    pub fn watch(&mut self) -> Result<Option<Sighting>, DriverError> {
        let start = Instant::now();
        loop {
            match self.browser.own.overheard.as_mut().and_then(VecDeque::pop_front) {
                Some((session, method, params)) => {
                    let tab = params["sessionId"].as_str().map_or(session, str::to_owned);
                    if let Some(happening) = self.understand(&tab, &method, &params)? {
                        return Ok(Some(Sighting { tab, happening }));
                    }
                }
                None if start.elapsed() >= Interrupt::GLANCE => return Ok(None),
                None => drop(self.browser.pump(Interrupt::GLANCE)?),
            }
        }
    }

    fn ask(&mut self, session: &str, method: &str, params: Value) -> Result<Value, DriverError> {
        let (call, start) = (self.browser.send(session, method, params)?, Instant::now());
        while start.elapsed() < LONGEST_ANSWER {
            if let Some((_, reply)) = self.browser.pump(Interrupt::GLANCE)?.filter(|(answered, _)| *answered == call) {
                return Ok(reply.unwrap_or_default());
            }
        }
        Ok(Value::Null)
    }

    fn understand(&mut self, session: &str, method: &str, params: &Value) -> Result<Option<Happening>, DriverError> {
        match method {
            "Target.attachedToTarget" => return self.adopt(session, &params["targetInfo"]).map(Some),
            "Browser.downloadWillBegin" => return Ok(Some(Happening::Downloaded(text(&params["suggestedFilename"])))),
            "Runtime.bindingCalled" => return self.hear(session, params),
            _ => {}
        }
        let Some(tab) = self.tabs.get_mut(session) else { return Ok(None) };
        let is_main = [&params["frameId"], &params["frame"]["id"]].iter().any(|frame| **frame == tab.target.as_str());
        Ok(match method {
            "Target.detachedFromTarget" => {
                let pages_before = Some(tab.pages_before).filter(|_| !tab.was_scripted());
                self.tabs.remove(session);
                Some(Happening::Closed { pages_before })
            }
            "Page.frameRequestedNavigation" if is_main => {
                tab.is_asked = params["disposition"] == "currentTab";
                None
            }
            "Page.frameStartedNavigating" if is_main => tab.start_navigating(params),
            "Page.frameNavigated" | "Page.navigatedWithinDocument" if is_main => self.arrive(session)?,
            "Page.frameStoppedLoading" if is_main => self.count_pages(session)?,
            "Page.javascriptDialogOpening" => {
                tab.dialog = text(&params["type"]);
                None
            }
            "Page.javascriptDialogClosed" => match (tab.dialog.as_str(), params["result"] == true) {
                ("alert", _) | ("beforeunload", true) => None,
                (_, false) => Some(DialogAnswer::Dismiss),
                (kind, true) => Some(DialogAnswer::Accept((kind == "prompt").then(|| text(&params["userInput"])))),
            }
            .map(Happening::Answered),
            _ => None,
        })
    }

    /// Undoes what suits a driver and not a person.
    fn adopt(&mut self, session: &str, info: &Value) -> Result<Happening, DriverError> {
        self.browser.send(session, "Page.setInterceptFileChooserDialog", json!({"enabled": false}))?;
        if !self.browser.options.device.is_handheld() {
            self.browser.send(session, "Emulation.clearDeviceMetricsOverride", json!({}))?;
        }
        let by_page = !text(&info["url"]).starts_with("chrome");
        let tab = Watched { target: text(&info["targetId"]), has_page: !by_page, ..Watched::default() };
        self.tabs.insert(session.to_owned(), tab);
        Ok(Happening::Opened { by_page })
    }

    /// A page may say that it has arrived before the browser's history does.
    fn arrive(&mut self, session: &str) -> Result<Option<Happening>, DriverError> {
        let Some(tab) = self.tabs.get_mut(session) else { return Ok(None) };
        (tab.has_page, tab.is_asked) = (true, false);
        let Some(traveller) = tab.traveller.take() else { return Ok(None) };
        let (known, start) = (tab.last_travel.clone(), Instant::now());
        while start.elapsed() < LONGEST_ANSWER {
            let history = self.ask(session, "Page.getNavigationHistory", json!({}))?;
            let (Some(entries), Some(place)) = (history["entries"].as_array(), history["currentIndex"].as_i64()) else {
                self.browser.pump(Interrupt::GLANCE)?;
                continue;
            };
            // A visit since the last travel has put a new entry at the end, and the tab there.
            let last = entries.last().map(|entry| entry["id"].clone()).unwrap_or_default();
            let from = known.as_ref().filter(|(_, id)| *id == last).map_or(entries.len() as i64 - 1, |(from, _)| *from);
            if let Some(tab) = self.tabs.get_mut(session).filter(|_| place != from) {
                tab.last_travel = Some((place, last));
                return Ok((traveller == Traveller::Person).then_some(Happening::Travelled(place - from)));
            }
        }
        Ok(None)
    }

    fn count_pages(&mut self, session: &str) -> Result<Option<Happening>, DriverError> {
        let place = self.ask(session, "Page.getNavigationHistory", json!({}))?["currentIndex"].as_u64();
        if let Some((tab, place)) = self.tabs.get_mut(session).zip(place) {
            tab.pages_before = place as usize;
        }
        Ok(None)
    }

    fn hear(&mut self, session: &str, params: &Value) -> Result<Option<Happening>, DriverError> {
        /// Only a message with a screen in it is longer, and that is not for this side to read.
        const LONGEST_OWN: usize = 20_000;
        let payload = text(&params["payload"]);
        let message: Value = (payload.len() < LONGEST_OWN).then(|| payload.parse().ok()).flatten().unwrap_or_default();
        match message["kind"].as_str() {
            Some("scripted") => {
                self.tabs.get_mut(session).into_iter().for_each(|tab| tab.scripted = Some(Instant::now()))
            }
            Some("arm") => {
                let tab = self.browser.tabs.iter().find(|tab| tab.session == session);
                let contexts: Vec<u32> =
                    tab.iter().flat_map(|tab| tab.frames.values()).filter_map(|it| it.context).collect();
                for context in contexts.into_iter().filter(|context| params["executionContextId"] != *context) {
                    let expression = format!("globalThis.__deviateRecorder?.arm({})", message["isOn"] == true);
                    self.browser.send(
                        session,
                        "Runtime.evaluate",
                        json!({"expression": expression, "contextId": context}),
                    )?;
                }
            }
            Some("files") => {
                return self.find_files(session, &params["executionContextId"], &message["names"]).map(Some);
            }
            _ => return Ok(Some(Happening::Told(payload))),
        }
        Ok(None)
    }

    /// A page knows only a file's name. That is all there is, if the page has gone already.
    fn find_files(&mut self, session: &str, context: &Value, names: &Value) -> Result<Happening, DriverError> {
        let mut paths = Vec::new();
        for (index, name) in names.as_array().into_iter().flatten().enumerate() {
            let lookup =
                json!({"expression": format!("__deviateRecorder.filesChosen()[{index}]"), "contextId": context});
            let file = self.ask(session, "Runtime.evaluate", lookup)?;
            let about = self.ask(session, "DOM.getFileInfo", json!({"objectId": file["result"]["objectId"]}))?;
            paths.push(about["path"].as_str().map_or_else(|| text(name), str::to_owned).into());
        }
        Ok(Happening::Chose(paths))
    }
}

impl Watched {
    fn was_scripted(&mut self) -> bool {
        self.scripted.take().is_some_and(|then| then.elapsed() < LONGEST_ANSWER)
    }

    /// A navigation that the page didn't ask for is the person's. A tab's first page comes of the click that opened it.
    fn start_navigating(&mut self, params: &Value) -> Option<Happening> {
        let is_own = !std::mem::take(&mut self.is_asked) && self.has_page && !self.was_scripted();
        let (kind, address) = (text(&params["navigationType"]), text(&params["url"]));
        self.traveller =
            kind.starts_with("history").then_some(if is_own { Traveller::Person } else { Traveller::Page });
        match kind {
            _ if !is_own || self.traveller.is_some() || address.starts_with("chrome") => None,
            _ if kind.starts_with("reload") => Some(Happening::Reloaded),
            _ => Some(Happening::Visited(address)),
        }
    }
}
