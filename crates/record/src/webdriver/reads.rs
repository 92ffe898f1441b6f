//! What a suite reads, as expectations. Each is written only if it holds on the screen as a flow would see it.

use deviate_flow::{Claim, Step, Template};
use deviate_screen::{Need, Screen, spell_tick, squeeze};
use serde_json::Value;

use super::session::{Session, Use};
use super::wire::Reply;
use crate::lasting::{self, LONGEST_TEXT};
use crate::transcript::literal;

/// A suite that reads more between two actions is going through a table, and not asserting each cell.
const MOST_IN_A_ROW: usize = 12;
const ADDRESS: &str = "address";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Read {
    Text,
    Displayed,
    Selected,
    Value,
}

impl Read {
    pub fn of_attribute(name: &str) -> Option<Self> {
        match name {
            "value" => Some(Self::Value),
            "checked" => Some(Self::Selected),
            "innerText" | "textContent" => Some(Self::Text),
            _ => None,
        }
    }
}

fn shows(screen: &Screen, text: &str) -> bool {
    squeeze(&screen.text()).to_lowercase().contains(&squeeze(text).to_lowercase())
}

impl Session {
    pub(super) fn note_read(&mut self, element: &str, read: Option<Read>, reply: &Reply) {
        let search = self.search_of(element);
        if reply.is_error("stale element reference") {
            return self.note_gone(&search);
        }
        let Some((read, value)) = read.zip(reply.success()) else { return };
        self.unused = None;
        if read == Read::Displayed && value == false {
            return self.note_gone(&search);
        }
        // A wait reads again and again, and only its last answer counts. Text or a value says more than being there.
        let is_bare = read == Read::Displayed;
        self.transcript.withdraw(|about, claim| about == search && (!is_bare || matches!(claim, Claim::Widget(_))));
        let recent = self.transcript.since_last_action();
        if recent.iter().any(|entry| entry.element == search) {
            return;
        } else if recent.len() >= MOST_IN_A_ROW {
            return self.transcript.note("further things that the test read here");
        }
        if !self.has_alert()
            && let Ok(Some(used)) = self.before_using(element)
            && let Some(claim) = self.claim(&used, read, &value)
        {
            self.expect(&search, claim);
        }
    }

    fn expect(&mut self, about: &str, claim: Claim) {
        let step = Step::Expect { negated: false, claim };
        if !self.transcript.since_last_action().iter().any(|entry| entry.step.as_ref() == Some(&step)) {
            self.transcript.push_about(about, step);
        }
    }

    fn claim(&mut self, used: &Use, read: Read, value: &Value) -> Option<Claim> {
        // `Select` reads through a list's entries to find the one to click.
        if used.sight.look.option.is_some() {
            return None;
        }
        let scene = used.scene();
        let is = |need, value: &str| {
            Claim::Value(literal(&scene.target_to_see(&used.aim, need)), Template::literal(value), None)
        };
        match read {
            Read::Text => self.text_claim(&scene.screen, value.as_str()?),
            Read::Displayed => match scene.widget(&used.aim, Need::Sight)? {
                widget if widget.role == deviate_screen::Role::TEXT => {
                    self.text_claim(&scene.screen, &scene.line(&used.aim)?)
                }
                _ => Some(Claim::Widget(literal(&used.target(Need::Sight)))),
            },
            Read::Selected => {
                let is_ticked = scene.widget(&used.aim, Need::Tick)?.checked?;
                Some(is(Need::Tick, spell_tick(is_ticked)))
            }
            Read::Value if used.sight.look.is_secret => None,
            Read::Value => {
                let need =
                    [Need::Text, Need::Choice].into_iter().find(|need| scene.widget(&used.aim, *need).is_some())?;
                let shown = scene.widget(&used.aim, need)?.value.as_deref()?;
                let lasting = lasting::text(shown, |word| self.transcript.is_entered(word)).unwrap_or_default();
                (lasting == squeeze(shown)).then(|| is(need, shown))
            }
        }
    }

    fn text_claim(&mut self, screen: &Screen, text: &str) -> Option<Claim> {
        if text.chars().count() > LONGEST_TEXT {
            self.transcript.note("a check of a long text: add `expect text` for the part that counts");
            return None;
        }
        let lasting =
            |text| lasting::text(text, |word| self.transcript.is_entered(word)).filter(|it| shows(screen, it));
        lasting(text).or_else(|| text.lines().find_map(lasting)).map(|text| Claim::Text(Template::literal(&text)))
    }

    /// The suite looked for an element and saw none, so what it had read of it was passing.
    pub(super) fn note_gone(&mut self, search: &str) {
        let is_about_it = |entry: &&crate::transcript::Entry| entry.element == search;
        let earlier =
            self.transcript.since_last_action().iter().rfind(is_about_it).and_then(|entry| entry.step.clone());
        let Some(Step::Expect { negated: false, claim }) = earlier else { return };
        self.transcript.withdraw(|about, _| about == search);
        let Some(sight) = (!self.has_alert()).then(|| self.survey(None).ok()).flatten() else { return };
        let is_gone = match &claim {
            Claim::Text(text) => !shows(&sight.scene.screen, &text.to_text()),
            Claim::Widget(target) => {
                sight.scene.screen.find(&target.map(Template::to_text), Need::Sight).matches.is_empty()
            }
            _ => false,
        };
        if is_gone {
            self.transcript.push_about(search, Step::Expect { negated: true, claim });
        }
    }

    pub(super) fn expect_address(&mut self, address: &str) {
        self.transcript.withdraw(|about, _| about == ADDRESS);
        if let Some(part) = lasting::address(address).filter(|_| self.transcript.last_element().is_some()) {
            self.expect(ADDRESS, Claim::Url(Template::literal(&part)));
        }
    }

    /// A test that ends by finding an element checks that it is there.
    pub(super) fn expect_unused(&mut self) {
        if let Some(element) = self.unused.take() {
            self.note_read(&element, Some(Read::Displayed), &Reply::of(Default::default(), true.into()));
        }
    }

    /// What was read of the element that is now used was a wait for it. What has gone since would be a race.
    pub(super) fn drop_waits(&mut self, used: &Use) {
        let (search, screen) = (self.search_of(&used.element), &used.scene().screen);
        let negated: Vec<String> = (self.transcript.since_last_action().iter())
            .filter(|entry| matches!(entry.step, Some(Step::Expect { negated: true, .. })))
            .map(|entry| entry.element.clone())
            .collect();
        self.transcript.withdraw(|about, claim| match claim {
            Claim::Value(_, value, _) if about == search => matches!(value.as_literal(), Some("" | "yes" | "no")),
            _ if about == search => true,
            Claim::Text(text) => !shows(screen, &text.to_text()) && !negated.iter().any(|gone| gone == about),
            Claim::Url(part) => !screen.url.contains(&part.to_text()),
            _ => false,
        });
    }
}
