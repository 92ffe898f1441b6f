//! Expectations as assertions that retry.

use deviate_flow::{Claim, Target, Template, parse_tick};
use deviate_screen::{Need, Role, Subject, squeeze, tidy};

use super::{Helper, Writer};
use crate::export::javascript::string;

impl Writer<'_> {
    /// An expression to await. `expect` is the function to assert with.
    pub(super) fn assertion(&mut self, expect: &str, negated: bool, claim: &Claim) -> String {
        let not = if negated { ".not" } else { "" };
        match claim {
            Claim::Widget(Target { near: Some(text), .. }) if negated && let Some(target) = claim.target() => {
                let (matches, anchor) = (self.candidates(target, Need::Sight), self.anchor(text));
                let pairs = format!("async () => (await {matches}.count()) * (await {anchor}.count())");
                format!("{expect}.poll({pairs}).toBe(0)")
            }
            Claim::Widget(target) => format!("{expect}({}){not}.toBeVisible()", self.first_match(target)),
            Claim::Text(text) => {
                self.call(Helper::Names);
                format!("{expect}(page.getByText({}).first()){not}.toBeVisible()", self.text(text))
            }
            Claim::Url(part) => {
                let part = self.text(part);
                // An address may hold a % that starts no escape.
                let decoded = "decodeURIComponent(url.href.replace(/%(?![0-9a-f]{2})/gi, \"%25\"))";
                let is_plain =
                    part.chars().all(|character| character.is_ascii_alphanumeric() || "\"/-_.?=#".contains(character));
                let also = if is_plain { String::new() } else { format!(" || {decoded}.includes({part})") };
                format!("{expect}(page){not}.toHaveURL((url) => url.href.includes({part}){also})")
            }
            Claim::Download(part) => {
                format!(
                    "{expect}.poll(() => downloads.join(\"\\n\")){not}.toContain({}.toLowerCase())",
                    self.operand(part)
                )
            }
            Claim::Value(target, value, Some(tolerance)) => {
                let (values, value, tolerance) = (self.values(target), self.text(value), self.text(tolerance));
                let is_near = format!("(shown) => {}(shown, {value}, {tolerance})", self.call(Helper::Numbers));
                format!("{expect}.poll(async () => (await {values}).some({is_near})).toBe({})", !negated)
            }
            Claim::Value(target, value, None) => self.has_value(expect, negated, target, value),
        }
    }

    fn has_value(&mut self, expect: &str, negated: bool, target: &Target, value: &Template) -> String {
        let tick = value.as_literal().and_then(parse_tick);
        let role = match &target.subject {
            Subject::Described { role, .. } => *role,
            Subject::Selector(_) => None,
        };
        if let (Some(Role::CHECKBOX | Role::RADIO), Some(tick), false) = (role, tick, negated) {
            return format!("{expect}({}){}.toBeChecked()", self.first_match(target), if tick { "" } else { ".not" });
        }
        let (values, not) = (self.values(target), if negated { ".not" } else { "" });
        let wait = if values.contains("(await ") { "async " } else { "" };
        let matcher = match (value.as_literal(), tick.map(|tick| if tick { "yes" } else { "no" })) {
            (Some(text), Some(tick)) if text != tick => {
                format!("toContainEqual(expect.stringMatching(/^({}|{tick})$/))", text.trim())
            }
            (Some(text), _) => format!("toContain({})", string(&squeeze(text))),
            (None, _) => format!("toContain({}.trim().replace(/\\s+/g, \" \"))", self.operand(value)),
        };
        format!("{expect}.poll({wait}() => {values}){not}.{matcher}")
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
