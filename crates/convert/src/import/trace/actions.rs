//! The calls that act on a page.

use deviate_flow::{Claim, SAMPLE_PREFIX, Step, Target, Template};
use deviate_screen::{Role, Subject};

use super::archive::Call;
use super::page::Element;
use super::{Focus, Reader, Written, locator};
use crate::import::passwords::sounds_secret;
use crate::import::selectors::css;
use crate::import::{items_of, text_of};

/// The starts of the methods that change nothing.
const LOOKING: [&str; 23] = [
    "wait",
    "is",
    "query",
    "inner",
    "textContent",
    "inputValue",
    "getAttribute",
    "title",
    "content",
    "screenshot",
    "pdf",
    "boundingBox",
    "ariaSnapshot",
    "accessibility",
    "scrollIntoView",
    "highlight",
    "resolve",
    "frameElement",
    "contentFrame",
    "bringToFront",
    "cookies",
    "storageState",
    "getProperty",
];

impl Reader<'_> {
    pub(super) fn action(&mut self, call: &Call) -> Written {
        let (method, params) = (call.method.as_str(), &call.params);
        if method == "waitForSelector" {
            return self.wait_for_selector(call);
        } else if LOOKING.iter().any(|start| method.starts_with(start)) {
            return Ok(false);
        }
        self.turn_to_tab_of(call);
        let focus = self.focus.take();
        match method {
            "goto" if params["url"] == "about:blank" => return Ok(false),
            "goto" => self.draft.open(text_of(&params["url"])),
            "goBack" => self.draft.add(Step::Back),
            "goForward" => self.draft.add(Step::Forward),
            "reload" => self.draft.add(Step::Reload),
            "mouseWheel" if params["deltaY"].as_f64().is_some_and(|down| down > 0.0) => self.draft.add(Step::Scroll),
            "keyboardPress" => self.press(focus, text_of(&params["key"])),
            "keyboardType" | "keyboardInsertText" => {
                let text = text_of(&params["text"]);
                let focus = match focus {
                    Some(focus) if focus.is_field => Some(self.as_it_was(focus, call, text)),
                    other => self.field_that_took(call, text).or(other),
                };
                self.type_into(focus.ok_or("the trace doesn't say which field had the focus")?, text);
            }
            "setInputFiles" => self.upload(call)?,
            "blur" => self.draft.press("Tab"),
            "click" | "dblclick" | "tap" | "hover" | "check" | "uncheck" | "fill" | "type" | "press" | "focus"
            | "selectOption" | "dispatchEvent" => {
                self.use_element(call, focus)?;
            }
            "setViewportSize" => {
                let size = &params["viewportSize"];
                return Err(format!("for the same size, add --viewport {}x{}", size["width"], size["height"]));
            }
            _ if method.starts_with("eval") => return Err("a flow runs no scripts".into()),
            _ => return Err("a flow has no such step".into()),
        }
        Ok(true)
    }

    /// The locator in a flow's words, or where those fall short, the element that it found.
    pub(super) fn target(&mut self, call: &Call, element: Option<&Element>) -> Result<Target, String> {
        let mut locator = locator::read(text_of(&call.params["selector"]));
        // The page's own methods, unlike a locator's, take the first of several matches.
        if call.log.iter().any(|line| line.contains("Proceeding with the first")) {
            locator.target.iter_mut().for_each(|target| target.nth = Some(1));
        }
        let described = element.filter(|_| !locator.is_faithful).and_then(Element::describe);
        if let Some(target) = locator.target.clone().filter(|_| locator.is_faithful).or(described) {
            return Ok(target);
        }
        let target = locator.target.ok_or("a flow has no such target, and the trace has no snapshot of the element")?;
        let selector = text_of(&call.params["selector"]).replace("internal:", "");
        self.draft.warn(&format!("the next target is only near to the test's, which was {selector}"));
        Ok(target)
    }

    fn use_element(&mut self, call: &Call, earlier: Option<Focus>) -> Result<(), String> {
        let (method, params) = (call.method.as_str(), &call.params);
        if !matches!(params["button"].as_str(), None | Some("left")) || !items_of(&params["modifiers"]).is_empty() {
            return Err("a flow clicks with the main button, and holds no key".into());
        } else if method == "dispatchEvent" && params["type"] != "click" {
            return Err("a flow sends only real input".into());
        } else if params["trial"] == true {
            return Err("it was only a trial".into());
        }
        let element = self.trace.snapshots.element(&call.call_id);
        let target = self.target(call, element.as_ref())?;
        let is_secret = is_secret(call, element.as_ref());
        let is_field = element.as_ref().is_none_or(|element| element.page.is_field(element.index));
        let fresh = Focus { target: target.clone(), is_secret, is_field, text: String::new(), is_taken: false };
        let mut focus = earlier.filter(|focus| focus.target == target).unwrap_or(fresh);
        let step = match method {
            "type" => {
                let text = text_of(&params["text"]);
                self.type_into(self.as_it_was(focus, call, text), text);
                return Ok(());
            }
            "press" => {
                self.press_on(focus, text_of(&params["key"]), element.as_ref());
                return Ok(());
            }
            "focus" => {
                self.draft.pass_over(&format!("focus {target}"));
                self.focus = Some(focus);
                return Ok(());
            }
            "fill" => {
                text_of(&params["value"]).clone_into(&mut focus.text);
                Step::Fill(target, Template::literal(&focus.text))
            }
            "selectOption" => Step::Select(target, Template::literal(&self.choice(call, element.as_ref())?)),
            "hover" => Step::Hover(target),
            "check" => Step::Check(target, None),
            "uncheck" => Step::Uncheck(target),
            _ if method == "dblclick" || params["clickCount"] == 2 => Step::DoubleClick(target),
            _ => Step::Click(target),
        };
        self.draft.add(step);
        self.draft.keep_secret(is_secret);
        self.focus = Some(Focus { is_taken: method != "hover", ..focus });
        Ok(())
    }

    /// Where Tab or the app has moved the focus, the page shows which field the keys went to.
    fn field_that_took(&self, call: &Call, text: &str) -> Option<Focus> {
        let page = self.trace.snapshots.page_after(&call.call_id)?;
        let before =
            |index: usize| page.attribute(index, "__playwright_value_")?.strip_suffix(text.trim_end_matches('\n'));
        let fields: Vec<(usize, &str)> =
            (0..page.nodes.len()).filter_map(|index| Some((index, before(index)?))).collect();
        let [(index, text)] = fields[..] else { return None };
        let (text, field) = (text.to_owned(), Element { page, index });
        let is_secret = is_secret(call, Some(&field));
        Some(Focus { target: field.describe()?, is_secret, is_field: true, text, is_taken: true })
    }

    /// Other keys, or the app, may have changed the field's text since the test last entered some.
    fn as_it_was(&self, focus: Focus, call: &Call, text: &str) -> Focus {
        match self.field_that_took(call, text) {
            Some(field) => Focus { text: field.text, ..focus },
            None => focus,
        }
    }

    /// Playwright's keys add to a field's text, and a flow's `type` replaces it.
    fn type_into(&mut self, mut focus: Focus, text: &str) {
        let (text, has_enter) = text.strip_suffix('\n').map_or((text, false), |text| (text, true));
        self.draft.take_back(|step| matches!(step, Step::Fill(last, _) | Step::Type(last, _) if *last == focus.target));
        focus.text += text;
        self.draft.add(Step::Type(focus.target.clone(), Template::literal(&focus.text)));
        self.draft.keep_secret(focus.is_secret);
        if has_enter {
            focus.text.clear();
            self.draft.press("Enter");
        }
        self.focus = Some(Focus { is_taken: true, ..focus });
    }

    /// A flow gives a widget the focus by clicking it, and a click is all that Enter or Space does to a button.
    fn press_on(&mut self, mut focus: Focus, key: &str, element: Option<&Element>) {
        let stated = if let Subject::Described { role, .. } = focus.target.subject { role } else { None };
        let role = element.and_then(|element| element.page.role(element.index)).or(stated);
        let is_pressed = matches!(role, Some(Role::BUTTON | Role::LINK | Role::CHECKBOX | Role::RADIO));
        if is_pressed && ["Enter", "Space", " "].contains(&key) && !focus.is_taken {
            return self.draft.add(Step::Click(focus.target));
        }
        focus.is_taken |= is_pressed || [css("body"), css("html")].contains(&focus.target);
        self.press(Some(focus), key);
    }

    fn press(&mut self, focus: Option<Focus>, key: &str) {
        let Some(mut focus) = focus else { return self.draft.press(key) };
        if focus.is_secret && key.chars().count() == 1 {
            return self.type_into(focus, key);
        }
        if !std::mem::replace(&mut focus.is_taken, true) {
            self.draft.add(Step::Click(focus.target.clone()));
        }
        self.draft.press(key);
        // What the field most likely holds now, for a trace without snapshots.
        match key {
            "Backspace" => drop(focus.text.pop()),
            _ if key == "Enter" || key.to_lowercase().ends_with("+a") => focus.text.clear(),
            _ if key.chars().count() == 1 => focus.text += key,
            _ => {}
        }
        self.focus = Some(focus).filter(|_| !key.ends_with("Tab"));
    }

    /// A test may pick by value or by place, and a flow picks by label.
    fn choice(&mut self, call: &Call, list: Option<&Element>) -> Result<String, String> {
        let [wanted, others @ ..] = items_of(&call.params["options"]) else {
            return Err("it picks nothing by name".into());
        };
        if !others.is_empty() {
            self.draft.leave_out("all choices but the first", "a flow picks one");
        }
        let value = [&call.result["values"][0], &wanted["value"], &wanted["valueOrLabel"]]
            .into_iter()
            .find_map(|it| it.as_str());
        let options = list.map(Element::options).unwrap_or_default();
        let shown = options.iter().find(|(known, _)| Some(known.as_str()) == value).map(|(_, label)| label.as_str());
        if let Some(label) = wanted["label"].as_str().or(shown) {
            return Ok(label.to_owned());
        }
        let value = value.ok_or("the trace has no snapshot with the choice's label")?;
        let label = wanted["valueOrLabel"].as_str().filter(|given| *given != value);
        if label.is_none() {
            self.draft.warn("the trace has the value of the choice below: if its label differs, write that");
        }
        Ok(label.unwrap_or(value).to_owned())
    }

    fn upload(&mut self, call: &Call) -> Result<(), String> {
        let paths = items_of(&call.params["localPaths"]).iter().map(text_of);
        let files: Vec<&str> =
            paths.chain(items_of(&call.params["payloads"]).iter().map(|it| text_of(&it["name"]))).collect();
        let [file, others @ ..] = &files[..] else { return Err("the trace names no file".into()) };
        // A file chooser's field is nameless. A flow names the button that opened it.
        let opener = self.draft.take_back(|step| call.class == "ElementHandle" && matches!(step, Step::Click(_)));
        let field = match opener {
            Some(Step::Click(button)) => button,
            _ => self.target(call, self.trace.snapshots.element(&call.call_id).as_ref())?,
        };
        if !others.is_empty() {
            self.draft.leave_out("all files but the first", "a flow uploads one");
        }
        let found = call.params["localPaths"].get(0).and_then(|_| (self.locate)(file));
        let file = found.unwrap_or_else(|| {
            let name = file.rsplit(['/', '\\', ':']).next().unwrap_or_default();
            self.draft.warn(&format!("the test's file {name} is not here, so a sample takes its place"));
            format!("{SAMPLE_PREFIX}small-{name}")
        });
        self.draft.add(Step::Upload(field, Template::literal(&file)));
        Ok(())
    }

    /// An element that is attached may be invisible, and then a flow can't see it.
    fn wait_for_selector(&mut self, call: &Call) -> Written {
        let state = call.params["state"].as_str().unwrap_or("visible");
        let locator = locator::read(text_of(&call.params["selector"]));
        let Some(target) = locator.target.filter(|_| locator.is_faithful && state != "attached") else {
            return Ok(false);
        };
        self.turn_to_tab_of(call);
        self.draft.expect(state != "visible", Claim::Widget(target));
        Ok(true)
    }
}

/// By the field's type, which the snapshot and the log both give, or else by its names: a password may be on show.
pub(super) fn is_secret(call: &Call, field: Option<&Element>) -> bool {
    let attributes = ["type", "autocomplete", "name", "id"].map(|name| field.and_then(|field| field.attribute(name)));
    let own_part = text_of(&call.params["selector"]).rsplit(">>").next();
    call.log.iter().any(|line| line.contains("resolved to") && line.contains("type=\"password\""))
        || attributes.into_iter().chain([own_part]).flatten().any(sounds_secret)
}
