//! The steps so far, merged and tidied as they come.

use std::collections::BTreeSet;
use std::path::Path;

use deviate_flow::{CLOSES_THE_TAB, Claim, Flow, Line, RECORDED_AT, SECRET_PREFIX, Step, Template};
use deviate_screen::{DialogAnswer, Need, Role, Target, Widget};
use url::{Position, Url};

use crate::scene::{Aim, Scene};
use crate::{Uploads, Vault};

/// A finished flow, with what its reader must know.
#[derive(Clone, Debug, Default)]
pub struct Recording {
    pub flow: Flow,
    /// The origin that its paths start from.
    pub origin: Option<String>,
    /// What could not be carried over, with the line of the comment that says so.
    pub losses: Vec<(usize, String)>,
    /// The environment variables that must hold its passwords.
    pub variables: BTreeSet<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    pub step: Option<Step>,
    /// What could not be carried over or, beside a step, a remark on it.
    pub note: String,
    /// Tells the element that it is about from all others.
    pub element: String,
    /// The label of the field, if a password was filled in.
    pub secret: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Transcript {
    pub entries: Vec<Entry>,
    origin: Option<String>,
}

pub(crate) fn literal(target: &Target) -> deviate_flow::Target {
    target.map(|text| Template::literal(text))
}

fn is_tab(step: &Step) -> bool {
    matches!(step, Step::Press(key) if matches!(key.as_literal(), Some("Tab" | "Shift+Tab")))
}

impl Transcript {
    pub fn push(&mut self, step: Step) {
        self.push_about("", step);
    }

    pub fn push_about(&mut self, element: &str, step: Step) {
        // A step that names its widget moves the focus by itself.
        while step.is_action() && step.target().is_some() && self.take_last(|_, last| is_tab(last)).is_some() {}
        self.entries.push(Entry { step: Some(step), element: element.to_owned(), ..Entry::default() });
    }

    /// A loop that does the same thing again and again is noted once.
    pub fn note(&mut self, note: &str) {
        if !self.since_last_action().iter().any(|entry| entry.note == note) {
            self.entries.push(Entry { note: note.to_owned(), ..Entry::default() });
        }
    }

    fn last_action(&self) -> Option<usize> {
        self.entries.iter().rposition(|entry| entry.step.as_ref().is_some_and(Step::is_action))
    }

    pub fn remark(&mut self, remark: &str) {
        if let Some(action) = self.last_action() {
            remark.clone_into(&mut self.entries[action].note);
        }
    }

    /// The element that the last action went to.
    pub fn last_element(&self) -> Option<&str> {
        self.last_action().map(|index| self.entries[index].element.as_str())
    }

    pub fn since_last_action(&self) -> &[Entry] {
        &self.entries[self.last_action().map_or(0, |index| index + 1)..]
    }

    /// Drops those of the expectations since the last action that `is_void` picks by their element and claim.
    pub fn withdraw(&mut self, is_void: impl Fn(&str, &Claim) -> bool) {
        let start = self.entries.len() - self.since_last_action().len();
        let is_withdrawn = |entry: &mut Entry| matches!(&entry.step, Some(Step::Expect { claim, .. }) if is_void(&entry.element, claim));
        self.entries.extract_if(start.., is_withdrawn).for_each(drop);
    }

    /// Takes back the last step, unless it opened a dialog and so can't have been for nothing.
    pub fn take_last(&mut self, is_it: impl Fn(&str, &Step) -> bool) -> Option<Step> {
        let before = self.entries.iter().rev().nth(1).and_then(|entry| entry.step.as_ref());
        if before.is_some_and(Step::is_preface) {
            return None;
        }
        self.entries.pop_if(|last| last.step.as_ref().is_some_and(|step| is_it(&last.element, step)))?.step
    }

    pub fn is_entered(&self, word: &str) -> bool {
        let holds_it =
            |step: &Step| matches!(step, Step::Fill(_, text) | Step::Select(_, text) if text.to_text().contains(word));
        self.entries.iter().filter_map(|entry| entry.step.as_ref()).any(holds_it)
    }

    /// The first site's addresses become paths, so that `--url` can point the flow at another copy of the app.
    pub fn open(&mut self, address: &str) {
        let Some(url) = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https")) else {
            if !address.starts_with("about:") {
                self.note(&format!("a visit to a {}: address", address.split(':').next().unwrap_or_default()));
            }
            return;
        };
        if url.password().is_some() {
            self.note("the user and password in the address: give them with --auth");
        }
        let (origin, path) = (url.origin().ascii_serialization(), &url[Position::BeforePath..]);
        let is_own = *self.origin.get_or_insert_with(|| origin.clone()) == origin && !path.starts_with("//");
        self.push(Step::Open(Template::literal(&format!("{}{path}", if is_own { "" } else { &origin }))));
    }

    pub fn click(&mut self, element: &str, scene: &Scene, aim: &Aim) {
        let target = |need| literal(&scene.target(aim, need));
        let step = match scene.widget(aim, Need::Pointer) {
            Some(Widget { disabled: true, .. }) => return,
            Some(Widget { checked: Some(false), .. } | Widget { role: Role::RADIO, .. }) => {
                Step::Check(target(Need::Tick), None)
            }
            Some(Widget { checked: Some(true), role, .. }) if role.name() != "menuitemradio" => {
                Step::Uncheck(target(Need::Tick))
            }
            // It only opens the list, and `select` does that.
            Some(Widget { options: Some(_), .. }) => return,
            _ => Step::Click(target(Need::Pointer)),
        };
        self.push_about(element, step);
    }

    /// Replaces what was entered there just before, and the clicks that only put the caret there.
    pub fn fill(&mut self, element: &str, target: &Target, text: &str, secret: Option<&str>) {
        let mut target = literal(target);
        let is_void = |last: &str, step: &Step| {
            last == element && matches!(step, Step::Fill(..) | Step::Click(_) | Step::DoubleClick(_))
        };
        while let Some(earlier) = self.take_last(is_void) {
            // Typing may have changed the screen, and the merged step meets it as the first one did.
            if let Step::Fill(first, _) = earlier {
                target = first;
            }
        }
        self.push_about(element, Step::Fill(target, Template::literal(text)));
        if let Some(entry) = self.entries.last_mut() {
            entry.secret = secret.map(str::to_owned);
        }
    }

    /// Arrow keys pass through other entries on the way to the one that is meant.
    pub fn select(&mut self, element: &str, target: &Target, label: &str, takes_several: bool) {
        let earlier = self.take_last(|last, step| last == element && matches!(step, Step::Select(..)));
        if takes_several && earlier.is_some() {
            self.note("several entries of one list: `select` picks only one");
        }
        self.push_about(element, Step::Select(literal(target), Template::literal(label)));
    }

    pub fn upload(&mut self, target: deviate_flow::Target, files: &[&Path], uploads: &Uploads) {
        let Some(file) = files.first() else { return };
        if files.len() > 1 {
            self.note("all files but the first: `upload` gives only one");
        }
        let path = uploads.keep(file).unwrap_or_else(|error| {
            let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
            self.note(&format!("the file {name} ({error}): put it beside the flow"));
            name
        });
        self.push(Step::Upload(target, Template::literal(&path)));
    }

    /// A flow gives its answer before the action that opens the dialog.
    pub fn answer(&mut self, answer: DialogAnswer) {
        let step = Step::Dialog(match answer {
            DialogAnswer::Accept(text) => DialogAnswer::Accept(text.as_deref().map(Template::literal)),
            DialogAnswer::Dismiss => DialogAnswer::Dismiss,
        });
        let Some(action) = self.last_action() else { return };
        match self.entries[..action].last().and_then(|entry| entry.step.as_ref()) {
            Some(earlier) if *earlier == step => {}
            Some(Step::Dialog(_)) => self.note(&format!("`{step}` for a second dialog: one action has one answer")),
            _ => self.entries.insert(action, Entry { step: Some(step), ..Entry::default() }),
        }
    }

    pub fn finish(&self, vault: &mut Vault) -> Recording {
        for entry in &self.entries {
            if let (Some(Step::Fill(_, value)), Some(label)) = (&entry.step, &entry.secret) {
                vault.keep(&value.to_text(), label);
            }
        }
        let mut recording = Recording { origin: self.origin.clone(), ..Recording::default() };
        let lines = &mut recording.flow.lines;
        lines.extend(self.origin.iter().map(|origin| Line::new(None, Some(&format!("{RECORDED_AT}{origin}/")))));
        // Closing the tabs at the end is only the way to stop.
        let closings = self.entries.iter().rev().take_while(|entry| entry.element == CLOSES_THE_TAB).count();
        for entry in &self.entries[..self.entries.len() - closings] {
            let Some(step) = &entry.step else {
                let note = vault.hide_in(&Template::literal(&entry.note)).to_text();
                lines.push(Line::new(None, Some(&format!("Not carried over: {note}"))));
                recording.losses.push((lines.len(), note));
                continue;
            };
            let step = step.map_templates(|text| vault.hide_in(text));
            let variables = step.variables();
            recording
                .variables
                .extend(variables.iter().filter_map(|it| it.strip_prefix(SECRET_PREFIX)).map(String::from));
            lines.push(Line::new(Some(step), Some(entry.note.as_str()).filter(|remark| !remark.is_empty())));
        }
        recording
    }
}
