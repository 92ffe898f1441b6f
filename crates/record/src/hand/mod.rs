//! Writes down what a person does in a browser.

mod message;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use deviate_flow::{Claim, Step, Template};
use deviate_screen::{Chord, Need, Role, Target, Widget, spell_tick, squeeze};
use deviate_web::snapshot::Collage;
use deviate_web::{Happening, Sighting};
use message::{Message, Moment, Shot};

use crate::scene::{Aim, Scene};
use crate::tabs::Tabs;
use crate::transcript::{Transcript, literal};
use crate::{Recording, Uploads, Vault, lasting};

struct Field {
    element: String,
    target: Target,
    secret: Option<String>,
}

pub struct Scribe {
    transcript: Transcript,
    uploads: Uploads,
    vault: Vault,
    tabs: Tabs,
    /// The latest screen of each frame, by its tab and its path there.
    shots: HashMap<(String, Vec<i32>), Shot>,
    /// The one that was last typed into.
    field: Option<Field>,
    /// What was clicked to open the file chooser.
    chooser: Option<deviate_flow::Target>,
}

impl Scribe {
    /// `address` is the one that the browser was opened at.
    pub fn new(address: &str, uploads: Uploads, vault: Vault) -> Self {
        let (mut transcript, tabs, shots): (Transcript, _, _) = Default::default();
        transcript.open(address);
        Self { transcript, uploads, vault, tabs, shots, field: None, chooser: None }
    }

    /// The flow so far. A password that is half typed gets no variable to keep.
    pub fn recording(&self) -> Recording {
        self.transcript.finish(&mut self.vault.clone())
    }

    /// Whether more typing would change the last step.
    pub fn is_in_a_field(&self) -> bool {
        matches!(self.transcript.entries.last().and_then(|entry| entry.step.as_ref()), Some(Step::Fill(..)))
    }

    pub fn take(&mut self, Sighting { tab, happening }: Sighting) {
        match happening {
            Happening::Opened { by_page: true } => self.tabs.see(&tab, &mut self.transcript),
            Happening::Opened { by_page: false } => self.tabs.leave_out(&tab),
            Happening::Closed { pages_before: Some(pages) } => self.tabs.close(&tab, pages, &mut self.transcript),
            Happening::Closed { pages_before: None } => self.tabs.keep_only(|open| open != tab),
            Happening::Visited(address) => self.acting_in(&tab).open(&address),
            Happening::Reloaded => self.acting_in(&tab).push(Step::Reload),
            Happening::Travelled(pages) => {
                let step = if pages < 0 { Step::Back } else { Step::Forward };
                (0..pages.abs()).for_each(|_| self.acting_in(&tab).push(step.clone()));
            }
            Happening::Answered(answer) => self.transcript.answer(answer),
            Happening::Downloaded(name) => {
                let name = name.rsplit(|letter: char| letter.is_ascii_digit()).next().unwrap_or_default();
                self.expect(Claim::Download(Template::literal(name)));
            }
            Happening::Chose(files) => match self.chooser.take() {
                Some(target) => {
                    let files: Vec<&Path> = files.iter().map(PathBuf::as_path).collect();
                    self.transcript.upload(target, &files, &self.uploads);
                }
                None => self.transcript.note("files that were dropped on a field"),
            },
            Happening::Told(text) => {
                if let Ok(message) = serde_json::from_str(&text) {
                    self.read(&tab, message);
                }
            }
        }
    }

    fn acting_in(&mut self, tab: &str) -> &mut Transcript {
        self.tabs.act_in(tab, &mut self.transcript);
        &mut self.transcript
    }

    fn read(&mut self, tab: &str, message: Message) {
        match message {
            Message::Screen { shot } => drop(self.shots.insert((tab.to_owned(), shot.path.clone()), shot)),
            Message::Click(moment) => {
                let scene = self.approach(tab, &moment);
                self.transcript.click(&moment.element, &scene, &moment.aim);
            }
            Message::DoubleClick { first, second } => self.double_click(tab, &first, &second),
            Message::Fill { moment, text, is_secret } => {
                let scene = self.approach(tab, &moment);
                let label = scene.widget(&moment.aim, Need::Text).map_or("", Widget::label);
                let (target, secret) = (scene.target(&moment.aim, Need::Text), is_secret.then(|| label.to_owned()));
                // The click that put the caret there may have been on its label, or on a paragraph in it.
                let is_its_click = |_: &str, step: &Step| matches!(step, Step::Click(clicked) if *clicked == literal(&scene.target(&moment.aim, Need::Pointer)));
                while self.transcript.take_last(is_its_click).is_some() {}
                self.field = Some(Field { element: moment.element.clone(), target, secret });
                self.fill(&moment.element, &text);
            }
            Message::Refill { element, text } => self.fill(&element, &text),
            Message::Select { moment, labels } => {
                let target = self.approach(tab, &moment).target(&moment.aim, Need::Choice);
                if let Some(label) = labels.last() {
                    self.transcript.select(&moment.element, &target, label, labels.len() > 1);
                }
            }
            Message::Press { key } if key.parse::<Chord>().is_ok() => {
                self.acting_in(tab).push(Step::press(&key));
            }
            Message::Press { key } => self.transcript.note(&format!("the key {key}")),
            Message::Chooser => {
                if let Some(Step::Click(target)) = self.transcript.take_last(|_, step| matches!(step, Step::Click(_))) {
                    self.chooser = Some(target);
                }
            }
            Message::Expect { moment, selection } => {
                let scene = self.approach(tab, &moment);
                self.expect(self.claim(&scene, &moment.aim, &selection));
            }
            Message::Lost { what } => self.transcript.note(&what),
        }
    }

    /// Writes the hovers that lead to an element, and returns the screen that it is on.
    fn approach(&mut self, tab: &str, moment: &Moment) -> Scene {
        let scene = self.scene(tab, &moment.shot);
        let transcript = self.acting_in(tab);
        for opener in &moment.openers {
            let hover = Step::Hover(literal(&scene.opener(opener, &moment.aim)));
            transcript.take_last(|_, last| *last == hover);
            transcript.push(hover);
        }
        scene
    }

    fn scene(&mut self, tab: &str, own: &Shot) -> Scene {
        self.shots.insert((tab.to_owned(), own.path.clone()), own.clone());
        let (mut collage, mut frame) = (Collage::default(), None);
        let mut waiting = vec![(Vec::new(), None)];
        while let Some((path, owner)) = waiting.pop() {
            let Some(shot) = self.shots.get(&(tab.to_owned(), path)) else { continue };
            let Some(number) = collage.add(&shot.page, owner) else { continue };
            frame = frame.or((shot.path == own.path).then_some(number));
            let inner = shot.frames.iter().map(|it| ([&shot.path[..], &[it.index]].concat(), Some((number, it.node))));
            waiting.extend(inner);
        }
        Scene::new(collage, frame, &own.page)
    }

    fn fill(&mut self, element: &str, text: &str) {
        if let Some(field) = self.field.as_ref().filter(|field| field.element == element) {
            self.transcript.fill(element, &field.target, text, field.secret.as_deref());
        }
    }

    fn double_click(&mut self, tab: &str, first: &Moment, second: &str) {
        let scene = self.scene(tab, &first.shot);
        // Two clicks on a box are two steps already, and a second click on something new is a click of its own.
        if scene.widget(&first.aim, Need::Pointer).is_some_and(|widget| widget.checked.is_some() || widget.disabled) {
            return;
        }
        for element in [second, &first.element] {
            self.transcript.take_last(|last, step| last == element && matches!(step, Step::Click(_)));
        }
        self.acting_in(tab).push(Step::DoubleClick(literal(&scene.target(&first.aim, Need::Pointer))));
    }

    fn expect(&mut self, claim: Claim) {
        let step = Step::Expect { negated: false, claim };
        self.transcript.take_last(|_, last| *last == step);
        self.transcript.push(step);
    }

    fn claim(&self, scene: &Scene, aim: &Aim, selection: &str) -> Claim {
        let text = |text: &str| Claim::Text(Template::literal(text));
        let target = || literal(&scene.target_to_see(aim, Need::Pointer));
        match scene.widget(aim, Need::Pointer) {
            _ if !selection.trim().is_empty() => text(&squeeze(selection)),
            Some(Widget { checked: Some(is_ticked), .. }) => {
                Claim::Value(target(), Template::literal(spell_tick(*is_ticked)), None)
            }
            Some(widget @ Widget { value: Some(value), .. }) if widget.is_input() && !widget.is_password() => {
                Claim::Value(target(), Template::literal(value), None)
            }
            Some(Widget { role: Role::TEXT | Role::GENERIC, .. }) if let Some(line) = scene.line(aim) => {
                text(&lasting::text(&line, |word| self.transcript.is_entered(word)).unwrap_or_else(|| squeeze(&line)))
            }
            _ => Claim::Widget(target()),
        }
    }
}
