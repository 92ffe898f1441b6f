//! Expectations as assertions that retry.

use deviate_flow::{Claim, Target, Template, parse_tick};
use deviate_screen::{Need, Role, Subject, spell_tick, squeeze, tidy};

use super::{Helper, Writer};
use crate::export::javascript::string;

/// Whether an assertion waits until it holds.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Timing {
    Retrying,
    AtOnce,
}

impl Timing {
    /// The start of an assertion about what an expression gives, which may be a promise.
    fn expect(self, value: &str) -> String {
        match self {
            Self::Retrying if value.contains("(await ") => format!("expect.poll(async () => {value})"),
            Self::Retrying => format!("expect.poll(() => {value})"),
            Self::AtOnce => format!("expect(await {value})"),
        }
    }
}

impl Writer<'_> {
    /// An expression to await.
    pub(super) fn assertion(&mut self, timing: Timing, negated: bool, claim: &Claim) -> String {
        let not = if negated { ".not" } else { "" };
        let is_visible = |element: String| match timing {
            Timing::Retrying => format!("expect({element}){not}.toBeVisible()"),
            Timing::AtOnce => format!("expect(await {element}.isVisible()).toBe({})", !negated),
        };
        match claim {
            Claim::Widget(target @ Target { near: Some(text), .. }) if negated => {
                let (matches, anchor) = (self.candidates(target, Need::Sight), self.anchor(text));
                timing.expect(&format!("((await {matches}.count()) * (await {anchor}.count()))")) + ".toBe(0)"
            }
            Claim::Widget(target) => is_visible(self.first_match(target)),
            Claim::Text(text) => {
                self.call(Helper::Names);
                is_visible(format!("page.getByText({}).first()", self.text(text)))
            }
            Claim::Url(part) => {
                let part = self.text(part);
                // An address may hold a % that starts no escape.
                let decoded = "decodeURIComponent(url.href.replace(/%(?![0-9a-f]{2})/gi, \"%25\"))";
                let is_plain = part.chars().all(|it| it.is_ascii_alphanumeric() || "\"/-_.?=#".contains(it));
                let also = if is_plain { String::new() } else { format!(" || {decoded}.includes({part})") };
                format!("expect(page){not}.toHaveURL((url) => url.href.includes({part}){also})")
            }
            Claim::Download(part) => {
                let names = timing.expect("downloads.join(\"\\n\")");
                format!("{names}{not}.toContain({}.toLowerCase())", self.operand(part))
            }
            Claim::Value(target, value, Some(tolerance)) => {
                let (values, value, tolerance) = (self.values(target), self.text(value), self.text(tolerance));
                let is_near = format!("(shown) => {}(shown, {value}, {tolerance})", self.call(Helper::Numbers));
                format!("{}.toBe({})", timing.expect(&format!("(await {values}).some({is_near})")), !negated)
            }
            Claim::Value(target, value, None) => self.has_value(timing, negated, target, value),
        }
    }

    fn has_value(&mut self, timing: Timing, negated: bool, target: &Target, value: &Template) -> String {
        let tick = value.as_literal().and_then(parse_tick);
        let is_box = matches!(target.subject, Subject::Described { role: Some(Role::CHECKBOX | Role::RADIO), .. });
        if let (true, Some(tick), false) = (is_box, tick, negated) {
            return format!("expect({}){}.toBeChecked()", self.first_match(target), if tick { "" } else { ".not" });
        }
        let matcher = match (value.as_literal(), tick.map(spell_tick)) {
            (Some(text), Some(tick)) if text != tick => {
                format!("toContainEqual(expect.stringMatching(/^({}|{tick})$/))", text.trim())
            }
            (Some(text), _) => format!("toContain({})", string(&squeeze(text))),
            (None, _) => format!("toContain({}.trim().replace(/\\s+/g, \" \"))", self.operand(value)),
        };
        format!("{}{}.{matcher}", timing.expect(&self.values(target)), if negated { ".not" } else { "" })
    }

    /// A promise of what each match shows.
    pub(super) fn values(&mut self, target: &Target) -> String {
        let caption = match &target.subject {
            Subject::Described { role: None, name: Some(name) } => {
                let name = name.as_literal().map_or(name.clone(), |name| Template::literal(&tidy(name)));
                format!(", {}", self.text(&name))
            }
            _ => String::new(),
        };
        format!("{}({}{caption})", self.call(Helper::Values), self.matches(target, Need::Sight))
    }
}
