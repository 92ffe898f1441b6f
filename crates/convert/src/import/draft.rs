//! A flow as an importer writes it, line by line.

use std::collections::BTreeSet;

use deviate_flow::{Claim, Flow, Line, RECORDED_AT, Step, Target, Template};
use deviate_screen::{Chord, DialogAnswer};
use percent_encoding::percent_decode_str;
use url::{Position, Url};

use super::{Imported, MOST_LINES, Passwords, Reliance, Unreadable, web_address};
use crate::Loss;

#[derive(Default)]
pub(super) struct Draft {
    pub title: String,
    /// Where the app was. Addresses of its origin become paths.
    pub home: Option<Url>,
    pub reliances: BTreeSet<Reliance>,
    /// Other tests run it.
    pub is_called: bool,
    /// Passwords that no step enters.
    pub other_secrets: Vec<String>,
    /// The app is a desktop program, which needs no opening.
    opens_itself: bool,
    lines: Vec<Drafted>,
    idle_steps: usize,
}

#[derive(Default)]
struct Drafted {
    step: Option<Step>,
    comment: Option<String>,
    is_loss: bool,
    is_secret: bool,
}

impl Draft {
    pub fn new(title: &str, home: Option<Url>) -> Self {
        Self { title: title.to_owned(), home, ..Self::default() }
    }

    pub fn of_program() -> Self {
        Self { opens_itself: true, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.last_action().is_none()
    }

    pub fn is_too_long(&self) -> bool {
        self.lines.len() > MOST_LINES
    }

    pub fn add(&mut self, step: Step) {
        self.lines.push(Drafted { step: Some(step), ..Drafted::default() });
    }

    pub fn expect(&mut self, negated: bool, claim: Claim) {
        self.add(Step::Expect { negated, claim });
    }

    /// Says that the last step's value is a password.
    pub fn keep_secret(&mut self, is_secret: bool) {
        self.lines.last_mut().into_iter().for_each(|line| line.is_secret = is_secret);
    }

    pub fn comment(&mut self, text: &str) {
        self.lines.push(Drafted { comment: Some(text.to_owned()), ..Drafted::default() });
    }

    /// For a step that only waits or looks.
    pub fn pass_over(&mut self, what: &str) {
        self.idle_steps += 1;
        self.comment(&format!("not needed: {what}"));
    }

    pub fn leave_out(&mut self, what: &str, reason: &str) {
        self.warn(&format!("not carried over: {what} ({reason})"));
    }

    /// A comment that is reported too.
    pub fn warn(&mut self, text: &str) {
        self.lines.push(Drafted { comment: Some(text.to_owned()), is_loss: true, ..Drafted::default() });
    }

    pub fn open(&mut self, address: &str) {
        let address = self.shorten(address);
        self.add(Step::Open(Template::literal(&address)));
    }

    /// An address of the app as a path, and any other without its password.
    pub fn shorten(&mut self, address: &str) -> String {
        let Some(mut url) = web_address(address) else { return address.to_owned() };
        if let Some(password) = url.password() {
            self.other_secrets.push(percent_decode_str(password).decode_utf8_lossy().into_owned());
            self.reliances.insert(Reliance::Credentials);
        }
        let _ = (url.set_username(""), url.set_password(None));
        let root = || url.join("/").unwrap_or_else(|_| url.clone());
        // A path that starts with two slashes would be read as a host.
        let is_home = self.home.get_or_insert_with(root).origin() == url.origin() && !url.path().starts_with("//");
        if is_home { url[Position::BeforePath..].to_owned() } else { url.into() }
    }

    pub fn press(&mut self, key: &str) {
        match key.parse::<Chord>() {
            Ok(chord) => self.add(Step::press(&chord.to_string())),
            Err(_) => self.leave_out(&format!("press {key}"), "a flow has no such key"),
        }
    }

    pub fn last_action(&self) -> Option<&Step> {
        self.lines[self.place_of_last_action()?].step.as_ref()
    }

    fn place_of_last_action(&self) -> Option<usize> {
        self.lines.iter().rposition(|line| line.step.as_ref().is_some_and(Step::is_action))
    }

    /// Takes back the last step, if the next one does its work too.
    pub fn take_back(&mut self, is_covered: impl Fn(&Step) -> bool) -> Option<Step> {
        let last = self.lines.iter().rposition(|line| line.step.is_some())?;
        self.lines[last].step.as_ref().filter(|step| is_covered(step))?;
        self.lines.remove(last).step
    }

    /// Takes back the click that only gave a field the focus.
    pub fn take_back_click(&mut self, field: &Target) {
        self.take_back(|step| matches!(step, Step::Click(clicked) if clicked == field));
    }

    /// Says how the last action's dialog was answered.
    pub fn answer_dialog(&mut self, answer: DialogAnswer<Template>) {
        let Some(mut place) = self.place_of_last_action() else { return };
        if place > 0 && matches!(self.lines[place - 1].step, Some(Step::Dialog(_))) {
            place -= 1;
            self.lines.remove(place);
        }
        if answer != DialogAnswer::Accept(None) {
            self.lines.insert(place, Drafted { step: Some(Step::Dialog(answer)), ..Drafted::default() });
        }
    }

    pub fn remark_on_last_action(&mut self, remark: &str) {
        self.place_of_last_action().into_iter().for_each(|place| self.lines[place].comment = Some(remark.to_owned()));
    }

    pub fn name_passwords(&self, passwords: &mut Passwords) {
        for line in self.lines.iter().filter(|line| line.is_secret) {
            if let Some(Step::Fill(_, text) | Step::Type(_, text)) = &line.step {
                text.as_literal().into_iter().for_each(|value| passwords.add(value));
            }
        }
        self.other_secrets.iter().for_each(|value| passwords.add(value));
    }

    pub fn finish(mut self, passwords: &Passwords) -> Result<Imported, Unreadable> {
        let body = std::mem::take(&mut self.lines);
        let steps = || body.iter().filter_map(|line| line.step.as_ref());
        let is_open = self.opens_itself || matches!(steps().find(|step| step.is_action()), Some(Step::Open(_)));
        let is_a_part = self.is_called && (!is_open || steps().any(|step| !step.variables().is_empty()));
        self.write_heading(is_open);
        self.lines.extend(body);
        let (mut flow, mut losses) = (Flow::default(), Vec::new());
        for drafted in &self.lines {
            let (line, is_loss) = drafted.line(passwords);
            let loss = line.comment().filter(|_| is_loss);
            losses.extend(loss.map(|message| Loss { line: flow.lines.len() + 1, message: message.to_owned() }));
            flow.lines.push(line);
        }
        // The command adds a line of its own.
        if self.is_too_long() || flow.to_string().len() + 200 > Flow::LARGEST {
            return Err(Unreadable::too_long());
        }
        let title = passwords.scrub(&self.title);
        Ok(Imported { title, flow, losses, idle_steps: self.idle_steps, reliances: self.reliances, is_a_part })
    }

    fn write_heading(&mut self, is_open: bool) {
        let mut heading = Vec::from_iter(Some(self.title.clone()).filter(|title| !title.trim().is_empty()));
        if let Some(mut home) = self.home.clone() {
            let _ = (home.set_username(""), home.set_password(None));
            heading.push(format!("{RECORDED_AT}{home}"));
        }
        let advice = self.reliances.iter().map(|reliance| reliance.advice());
        heading.extend(advice.map(|(what, advice)| format!("The test relies on {what}: {advice}.")));
        heading.iter().for_each(|line| self.comment(line));
        if !is_open {
            self.warn("the test began on a page that was already open, so check the address below");
            self.add(Step::Open(Template::literal("./")));
        }
    }
}

impl Drafted {
    /// With whether it is a loss. A step that would not read back as itself becomes one.
    fn line(&self, passwords: &Passwords) -> (Line, bool) {
        let step = self.step.as_ref().map(|step| {
            let hide = |text: &Template| if self.is_secret { passwords.hide_whole(text) } else { text.clone() };
            let step = match step {
                Step::Fill(field, text) => Step::Fill(field.clone(), hide(text)),
                Step::Type(field, text) => Step::Type(field.clone(), hide(text)),
                step => step.clone(),
            };
            step.map_templates(|text| passwords.hide_in(text))
        });
        if let Some(step) = step.as_ref().filter(|step| Flow::parse(&step.to_string()).is_err()) {
            return (Line::new(None, Some(&format!("not carried over: {step} (a flow can't spell it)"))), true);
        }
        (Line::new(step, self.comment.as_ref().map(|comment| passwords.scrub(comment)).as_deref()), self.is_loss)
    }
}
