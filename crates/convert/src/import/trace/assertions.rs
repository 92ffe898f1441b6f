//! Web-first assertions as expectations. One that a flow can only make looser is; one that could turn false is not.

use deviate_flow::{Claim, Target, Template};
use deviate_screen::{Subject, spell_tick, squeeze};
use serde_json::Value;

use super::actions::is_secret;
use super::archive::Call;
use super::locator::{self, Locator, counts_alike};
use super::page::Element;
use super::patterns::{self, Plain};
use super::{Reader, Written};
use crate::import::passwords::UNREADABLE;
use crate::import::{items_of, text_of};

const TOO_FINE: &str = "a flow's target would match more than its locator does";
const NO_PATTERNS: &str = "a flow has no regular expressions";

struct Assertion<'trace> {
    call: &'trace Call,
    negated: bool,
    locator: Locator,
    element: Option<Element>,
}

impl Reader<'_> {
    pub(super) fn assertion(&mut self, call: &Call) -> Written {
        let params = &call.params;
        let mut assertion = Assertion {
            call,
            negated: params["isNot"] == true,
            locator: locator::read(text_of(&params["selector"])),
            element: self.trace.snapshots.element(&call.call_id),
        };
        let expected = items_of(&params["expectedText"]);
        self.turn_to_tab_of(call);
        match (text_of(&params["expression"]), expected) {
            ("to.be.visible" | "to.be.in.viewport", _) if !assertion.negated => self.presence(&assertion)?,
            ("to.be.visible" | "to.be.attached", _) if assertion.negated => self.absence(&assertion)?,
            ("to.be.hidden", _) if assertion.negated => self.presence(&assertion)?,
            ("to.be.hidden" | "to.be.detached", _) if !assertion.negated => self.absence(&assertion)?,
            ("to.have.count", _) => self.count(&assertion, params["expectedNumber"].as_u64().unwrap_or(0) as usize)?,
            (state @ ("to.be.checked" | "to.be.unchecked"), _) => {
                let mut options = items_of(&params["expectedValue"]["value"]["o"]).iter();
                let is_off =
                    state == "to.be.unchecked" || options.any(|it| it["k"] == "checked" && it["v"]["b"] == false);
                let tick = spell_tick(is_off == std::mem::take(&mut assertion.negated));
                self.value(&assertion, tick)?;
            }
            ("to.have.value", _) if is_secret(call, assertion.element.as_ref()) => return Err(UNREADABLE.into()),
            ("to.be.empty", _) => self.value(&assertion, "")?,
            ("to.have.value", [wanted]) => {
                let wanted = wanted["string"].as_str().ok_or(NO_PATTERNS)?;
                let options = assertion.element.iter().flat_map(Element::options);
                let label = options.filter(|(value, _)| value == wanted).map(|(_, label)| label).next();
                self.value(&assertion, label.as_deref().unwrap_or(wanted))?;
            }
            ("to.have.text", [wanted]) => self.text(&assertion, wanted)?,
            ("to.have.text.array" | "to.contain.text.array", []) if !assertion.negated => self.absence(&assertion)?,
            ("to.have.text.array" | "to.contain.text.array", _) if !assertion.negated => {
                expected.iter().try_for_each(|wanted| self.page_text(&assertion, wanted))?;
            }
            ("to.have.url", [wanted]) => self.address(&assertion, wanted)?,
            _ => return Err("a flow can't check that".into()),
        }
        Ok(true)
    }

    fn presence(&mut self, assertion: &Assertion) -> Result<(), String> {
        let Locator { text, is_only_text, is_faithful, .. } = &assertion.locator;
        // What a pattern matched, such as an order's number, is likely to be another in the next run.
        let claim = match text.as_ref().filter(|_| *is_only_text || !is_faithful) {
            Some(text) => Claim::Text(Template::literal(text)),
            None => Claim::Widget(self.target(assertion.call, assertion.element.as_ref())?),
        };
        self.draft.expect(false, claim);
        Ok(())
    }

    fn absence(&mut self, assertion: &Assertion) -> Result<(), String> {
        let Locator { target, text, is_only_text, is_faithful } = &assertion.locator;
        let is_exact = text_of(&assertion.call.params["selector"]).contains("\"s");
        let name = target.as_ref().and_then(Target::name).map(Template::to_text);
        let claim = match (target, text) {
            // A flow has no exact names, so a longer one that is still there would count.
            _ if is_exact && name.is_some_and(|name| self.may_show(assertion.call, &name)) => {
                return Err(TOO_FINE.into());
            }
            (_, Some(text)) if *is_only_text && *is_faithful => Claim::Text(Template::literal(text)),
            (Some(target), _) if *is_faithful => Claim::Widget(target.clone()),
            (_, Some(text)) if !self.may_show(assertion.call, text) => Claim::Text(Template::literal(text)),
            _ => return Err(TOO_FINE.into()),
        };
        self.draft.expect(true, claim);
        Ok(())
    }

    /// Whether the text was anywhere on the page, for all that the trace tells.
    fn may_show(&self, call: &Call, text: &str) -> bool {
        let page = self.trace.snapshots.page_after(&call.call_id);
        page.is_none_or(|page| page.text(0).to_lowercase().contains(&squeeze(text).to_lowercase()))
    }

    fn count(&mut self, assertion: &Assertion, count: usize) -> Result<(), String> {
        let target = assertion
            .locator
            .target
            .clone()
            .filter(|it| assertion.locator.is_faithful && it.nth.is_none() && counts_alike(it));
        match (count, assertion.negated, target) {
            (0, false, _) => self.absence(assertion),
            (0, true, _) | (1, false, None) => self.presence(assertion),
            (_, false, Some(target)) => {
                let nth = |nth: usize| Claim::Widget(Target { nth: Some(nth), ..target.clone() });
                self.draft.expect(false, nth(count));
                self.draft.expect(true, nth(count.saturating_add(1)));
                Ok(())
            }
            _ => Err("a flow can't count those".into()),
        }
    }

    fn value(&mut self, assertion: &Assertion, value: &str) -> Result<(), String> {
        let target = self.target(assertion.call, assertion.element.as_ref())?;
        self.draft.expect(assertion.negated, Claim::Value(target, Template::literal(value), None));
        Ok(())
    }

    fn text(&mut self, assertion: &Assertion, wanted: &Value) -> Result<(), String> {
        let is_whole = wanted["matchSubstring"] != true && wanted["ignoreCase"] != true;
        let Some(whole) = wanted["string"].as_str().filter(|_| is_whole) else {
            return self.page_text(assertion, wanted);
        };
        // A target that is plain text is taken for a caption, and an element that its own text names tells nothing.
        let target = self.target(assertion.call, assertion.element.as_ref())?;
        if matches!(target.subject, Subject::Described { role: None, .. })
            && assertion.element.as_ref().is_none_or(|it| it.tag() != "output")
        {
            return self.page_text(assertion, wanted);
        }
        self.draft
            .expect(assertion.negated, Claim::Value(target, Template::literal(&as_shown(whole, assertion)), None));
        Ok(())
    }

    /// A flow looks for a part of a text on the whole page.
    fn page_text(&mut self, assertion: &Assertion, wanted: &Value) -> Result<(), String> {
        let Plain { text, is_all } = plain(wanted)?;
        let is_of_page = ["body", "html"].contains(&text_of(&assertion.call.params["selector"]));
        if assertion.negated && !(is_all && is_of_page) && self.may_show(assertion.call, &text) {
            return Err("a flow looks at the whole page, which may have that text elsewhere".into());
        }
        self.draft.expect(assertion.negated, Claim::Text(Template::literal(&as_shown(&text, assertion))));
        Ok(())
    }

    fn address(&mut self, assertion: &Assertion, wanted: &Value) -> Result<(), String> {
        let Plain { text, is_all } = plain(wanted)?;
        let part = self.draft.shorten(&text);
        // Without its host, a pattern holds wherever the app is.
        let host = self.draft.home.as_ref().map(|home| home.authority().to_owned()).unwrap_or_default();
        let part = part.split_once(&host).filter(|_| !host.is_empty()).map_or(part.as_str(), |(_, path)| path);
        let actual = self.trace.snapshots.tab(&assertion.call.call_id).next_back();
        if assertion.negated && actual.map_or(!is_all || part == "/", |tab| tab.frame_url.contains(part)) {
            return Err("a flow looks for a part of the address, and this one is in it".into());
        }
        self.draft.expect(assertion.negated, Claim::Url(Template::literal(part)));
        Ok(())
    }
}

fn plain(wanted: &Value) -> Result<Plain, &'static str> {
    match wanted["string"].as_str() {
        Some(text) => Ok(Plain { text: squeeze(text), is_all: true }),
        None => patterns::in_expression(text_of(&wanted["regexSource"])).ok_or(NO_PATTERNS),
    }
}

/// Playwright runs the texts of two blocks together, and a reader sees a space between them.
fn as_shown(text: &str, assertion: &Assertion) -> String {
    let shown = assertion.element.as_ref().map(|element| element.page.text(element.index));
    let is_same =
        |shown: &String| shown.split_whitespace().collect::<String>() == text.split_whitespace().collect::<String>();
    shown.filter(is_same).unwrap_or_else(|| squeeze(text))
}
