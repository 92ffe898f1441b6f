//! A ticket office that lives in memory, so that searches can be tested in milliseconds.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::{
    Action, Belongings, DialogAnswer, Driver, DriverError, Fence, Field, FieldKind, Freshness, Observation, Picture,
    Refusal, Role, Screen, Selector, Signal, Widget, WidgetId,
};

pub const URL: &str = "http://localhost/";

pub const FLOW: &str = r#"open "/login"
fill "Password" "open sesame"
click button "Sign in"
fill "Seats" "2"
click button "Reserve"
fill "Name" "Robin"
check "Terms"
click button "Continue"
click button "Pay"
expect text "Enjoy the show"
"#;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Fault {
    /// Seats that are no number give a 500.
    Seats,
    /// A name outside ASCII gives a 500, a page later.
    Accents,
    /// A double click on Pay gives the same 500.
    DoublePay,
    /// Cancelling the note makes Continue throw.
    CancelledNote,
    /// Choosing the balcony leaves Continue disabled for good.
    Balcony,
    /// Half of the reloads of the payment page throw, with no period that replays in turn could fall in step with.
    FlakyReload,
    /// A reload of the payment page throws while the caches are cold: the first time, and for a new visitor.
    ColdReload,
    /// Once anyone has pressed Release, nobody can reserve.
    Release,
}

/// What all visitors share.
#[derive(Debug, Default)]
pub struct Office {
    pub faults: Vec<Fault>,
    /// The name of everything that was clicked or filled in.
    pub used: Vec<String>,
    /// Each field that was filled in, with its text.
    pub entered: Vec<(String, String)>,
    /// Whether each control has a function of its own, as coverage sees it.
    pub has_scripts: bool,
    reloads: usize,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Call {
    Reset,
    Step,
    /// A step that loads a page.
    Load,
}

type Hook = Box<dyn FnMut(Call) -> Result<(), DriverError> + Send>;

#[derive(Default)]
pub struct Simulated {
    hook: Option<Hook>,
    office: Arc<Mutex<Office>>,
    history: Vec<&'static str>,
    document: u64,
    fields: BTreeMap<String, String>,
    name: String,
    note_is_open: bool,
    note_was_cancelled: bool,
    is_jammed: bool,
    is_cold: bool,
    signals: Vec<Signal>,
    functions: Vec<u64>,
}

impl Office {
    pub fn with(faults: &[Fault]) -> Arc<Mutex<Self>> {
        Arc::new(Mutex::new(Self { faults: faults.to_vec(), ..Self::default() }))
    }
}

impl Simulated {
    pub fn new(office: &Arc<Mutex<Office>>) -> Self {
        Self { office: Arc::clone(office), ..Self::default() }
    }

    /// For standing in for a real browser's delays and mishaps.
    pub fn after_each(self, hook: impl FnMut(Call) -> Result<(), DriverError> + Send + 'static) -> Self {
        Self { hook: Some(Box::new(hook)), ..self }
    }

    fn finish(&mut self, call: Call) -> Result<(), DriverError> {
        self.hook.as_mut().map_or(Ok(()), |hook| hook(call))
    }

    fn office<T>(&self, work: impl FnOnce(&mut Office) -> T) -> T {
        work(&mut self.office.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn has(&self, fault: Fault) -> bool {
        self.office(|office| office.faults.contains(&fault))
    }

    fn page(&self) -> &'static str {
        self.history.last().copied().unwrap_or_default()
    }

    fn value(&self, name: &str) -> String {
        self.fields.get(name).cloned().unwrap_or_default()
    }

    fn widgets(&self) -> Vec<Widget> {
        let control = |role, name: &str| Widget { role, name: name.to_owned(), interactive: true, ..Widget::default() };
        let button = |name| control(Role::BUTTON, name);
        let link = |name, address: &str| Widget { link: Some(address.to_owned()), ..control(Role::LINK, name) };
        let text = |name| Widget { starts_line: true, interactive: false, ..control(Role::TEXT, name) };
        let field = |name, kind| Widget {
            field: Some(Field { kind, ..Field::default() }),
            value: Some(self.value(name)),
            ..control(Role::TEXTBOX, name)
        };
        let mut widgets = match self.page() {
            "login" => return numbered(vec![field("Password", FieldKind::Password), button("Sign in")]),
            "seats" => vec![field("Seats", FieldKind::Line), button("Reserve"), button("Release")],
            "details" if self.note_is_open => {
                return numbered(vec![
                    Widget { interactive: false, ..control(Role::DIALOG, "Note") },
                    button("Keep"),
                    button("Cancel"),
                ]);
            }
            "details" => vec![
                field("Name", FieldKind::Line),
                Widget {
                    options: Some(vec!["Stalls".to_owned(), "Circle".to_owned(), "Balcony".to_owned()]),
                    value: Some(self.fields.get("Area").cloned().unwrap_or("Stalls".to_owned())),
                    ..control(Role::COMBOBOX, "Area")
                },
                Widget { checked: Some(self.fields.contains_key("Terms")), ..control(Role::CHECKBOX, "Terms") },
                button("Add a note"),
                Widget { disabled: self.is_jammed || !self.fields.contains_key("Terms"), ..button("Continue") },
            ],
            "payment" => vec![button("Pay")],
            "done" => vec![text("Enjoy the show")],
            "account" => vec![
                field("New password", FieldKind::Password),
                button("Change password"),
                button("Delete my account"),
                button("Send invitation"),
            ],
            _ => vec![text("Something went wrong")],
        };
        widgets.extend([
            link("Account", "http://localhost/account"),
            link("Sign out", "http://localhost/login"),
            link("Sponsor", "http://127.0.0.1/"),
        ]);
        numbered(widgets)
    }

    fn load(&mut self) {
        *self = Self {
            hook: self.hook.take(),
            history: std::mem::take(&mut self.history),
            name: std::mem::take(&mut self.name),
            is_cold: self.is_cold,
            signals: std::mem::take(&mut self.signals),
            functions: std::mem::take(&mut self.functions),
            document: self.document + 1,
            ..Self::new(&self.office)
        };
    }

    fn go(&mut self, page: &'static str) {
        self.history.push(page);
        self.load();
    }

    fn fail(&mut self) {
        let url = format!("{URL}{}", self.page());
        self.signals.push(Signal::ErrorStatus {
            method: "POST".to_owned(),
            url,
            status: 500,
            body: String::new(),
            is_page: true,
        });
        self.go("error");
    }

    fn throw(&mut self, message: &str) {
        let message = message.to_owned();
        self.signals.push(Signal::Exception {
            stack: message.clone(),
            message,
            scripts: Vec::new(),
            site: self.page().to_owned(),
            leaving: false,
        });
    }

    fn click(&mut self, name: &str, twice: bool) {
        if self.office(|office| office.has_scripts) {
            self.functions.push(name.bytes().map(u64::from).sum());
        }
        let is_released =
            self.has(Fault::Release) && self.office(|office| office.used.iter().any(|used| used == "Release"));
        match name {
            "Sign in" if self.value("Password") == "open sesame" => self.go("seats"),
            "Reserve" if self.value("Seats").parse::<u8>().is_ok() && !is_released => self.go("details"),
            "Reserve" if self.has(Fault::Seats) => self.fail(),
            "Terms" if self.fields.remove("Terms").is_none() => {
                drop(self.fields.insert(name.to_owned(), String::new()))
            }
            "Add a note" => self.note_is_open = true,
            "Keep" | "Cancel" => (self.note_is_open, self.note_was_cancelled) = (false, name == "Cancel"),
            "Continue" if self.note_was_cancelled && self.has(Fault::CancelledNote) => {
                self.throw("TypeError: note is null")
            }
            "Continue" if !self.value("Name").is_empty() => {
                self.name = self.value("Name");
                self.go("payment");
            }
            "Pay" if (twice && self.has(Fault::DoublePay)) || (!self.name.is_ascii() && self.has(Fault::Accents)) => {
                self.fail()
            }
            "Pay" => self.go("done"),
            "Account" => self.go("account"),
            "Sign out" => self.go("login"),
            _ => {}
        }
    }

    fn take(&self, id: WidgetId) -> Result<Widget, DriverError> {
        let widget =
            self.widgets().into_iter().find(|widget| widget.id == id).ok_or(DriverError::Refused(Refusal::Gone))?;
        if widget.disabled {
            return Err(DriverError::Refused(Refusal::Disabled));
        }
        self.office(|office| office.used.push(widget.name.clone()));
        Ok(widget)
    }
}

fn numbered(widgets: Vec<Widget>) -> Vec<Widget> {
    widgets
        .into_iter()
        .zip(0..)
        .map(|(widget, number)| Widget { id: WidgetId(number.into()), shape: number, ..widget })
        .collect()
}

impl Driver for Simulated {
    fn reset(&mut self, freshness: Freshness) -> Result<(), DriverError> {
        *self = Self { is_cold: freshness == Freshness::New, hook: self.hook.take(), ..Self::new(&self.office) };
        self.finish(Call::Reset)
    }

    fn act(&mut self, action: &Action) -> Result<(), DriverError> {
        let document = self.document;
        match action {
            Action::Open(_) => self.go("login"),
            Action::Click(id) | Action::DoubleClick(id) => {
                self.click(&self.take(*id)?.name, matches!(action, Action::DoubleClick(_)))
            }
            Action::Fill(id, text) | Action::Type(id, text) => {
                let name = self.take(*id)?.name;
                self.office(|office| office.entered.push((name.clone(), text.clone())));
                self.fields.insert(name, text.clone());
            }
            Action::Choose(id, option) => {
                let widget = self.take(*id)?;
                let chosen = widget.options.into_iter().flatten().nth(*option).unwrap_or_default();
                self.is_jammed |= chosen == "Balcony" && self.has(Fault::Balcony);
                self.fields.insert(widget.name, chosen);
            }
            Action::Press(chord) if chord.key == "Escape" => self.note_is_open = false,
            Action::Back if self.history.len() > 1 => {
                self.history.pop();
                self.load();
            }
            Action::Back | Action::Forward => {
                return Err(DriverError::impossible("has no page to go to"));
            }
            Action::Reload => {
                self.load();
                if self.page() == "payment" {
                    self.office(|office| office.reloads += 1);
                    let reloads = self.office(|office| office.reloads);
                    if (self.has(Fault::FlakyReload) && reloads.count_ones() % 2 == 1)
                        || (self.has(Fault::ColdReload) && (reloads == 1 || self.is_cold))
                    {
                        self.throw("Error: no basket");
                    }
                }
            }
            Action::Seek { .. } => return Err(DriverError::Refused(Refusal::Gone)),
            Action::Press(_) | Action::Hover(_) | Action::Upload(..) | Action::Scroll => {}
        }
        self.finish(if self.document == document { Call::Step } else { Call::Load })
    }

    fn observe(&mut self, _: Option<&Selector>) -> Result<Observation, DriverError> {
        let screen = Screen {
            has_history: true,
            url: format!("{URL}{}", self.page()),
            widgets: self.widgets(),
            document: self.document,
            ..Screen::default()
        };
        Ok(Observation { screen, signals: std::mem::take(&mut self.signals) })
    }

    fn wait_for_change(&mut self, limit: Duration) -> Result<(), DriverError> {
        std::thread::sleep(limit);
        Ok(())
    }

    fn screenshot(&mut self, _: Option<WidgetId>, _: &[String]) -> Result<Picture, DriverError> {
        Err(DriverError::impossible("draws nothing"))
    }

    fn coverage(&mut self) -> Result<Vec<u64>, DriverError> {
        Ok(std::mem::take(&mut self.functions))
    }

    fn belongings(&mut self) -> Result<Option<Belongings>, DriverError> {
        Ok(None)
    }

    fn inherit(&mut self, _: &Belongings) -> Result<(), DriverError> {
        Ok(())
    }

    fn confine(&mut self, _: Fence) {}

    fn answer_dialogs(&mut self, _: DialogAnswer) {}
}
