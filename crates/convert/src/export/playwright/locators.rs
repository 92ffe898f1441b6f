//! A flow's strings and targets as expressions.

use deviate_flow::{Piece, SECRET_PREFIX, Target, Template, UNIQUE};
use deviate_screen::{Need, Role, Selector, Subject};

use super::{Helper, Writer};
use crate::export::javascript::{concatenation, string};
use crate::export::plan::unset;

impl Writer<'_> {
    pub(super) fn text(&mut self, template: &Template) -> String {
        concatenation(template, |name| self.variable(name))
    }

    /// The text, ready for a method call.
    pub(super) fn operand(&mut self, template: &Template) -> String {
        let text = self.text(template);
        if template.pieces().len() > 1 { format!("({text})") } else { text }
    }

    fn variable(&mut self, name: &str) -> String {
        if self.names_read.contains(name) {
            return value_read(name);
        }
        if name == UNIQUE {
            self.uses_unique = true;
            return UNIQUE.to_owned();
        }
        if !name.starts_with(SECRET_PREFIX) {
            self.lose(unset(name));
        }
        format!("{}({})", self.call(Helper::Environment), string(name.strip_prefix(SECRET_PREFIX).unwrap_or(name)))
    }

    /// Everything that answers to a target, before `near` and `nth` choose.
    pub(super) fn candidates(&mut self, target: &Target, need: Need) -> String {
        self.call(Helper::Names);
        let mut code = "page".to_owned();
        if let Some(container) = &target.within {
            code += &self.by_role(container.role, container.name.as_ref());
        }
        code + &match &target.subject {
            Subject::Described { role: Some(role), name } => self.by_role(*role, name.as_ref()),
            Subject::Described { role: None, name } => {
                let name = self.text(&name.clone().unwrap_or_default());
                match need {
                    Need::Pointer | Need::Sight => format!(".getByText({name}, {{ exact: true }})"),
                    _ => format!(".getByLabel({name})"),
                }
            }
            Subject::Selector(Selector::TestId(id)) => format!(".getByTestId({})", self.text(id)),
            Subject::Selector(Selector::Css(css)) => self.by_selector("", css, need),
            Subject::Selector(Selector::Xpath(path)) => self.by_selector("xpath=", path, need),
        }
    }

    fn by_role(&mut self, role: Role, name: Option<&Template>) -> String {
        let options = name.map(|name| format!(", {{ name: {} }}", self.text(name))).unwrap_or_default();
        format!(".getByRole(\"{role}\"{options})")
    }

    fn by_selector(&mut self, engine: &str, selector: &Template, need: Need) -> String {
        let pieces = [Piece::Literal(engine.to_owned())].into_iter().chain(selector.pieces().iter().cloned());
        let filter = if need == Need::File { "" } else { ".filter({ visible: true })" };
        format!(".locator({}){filter}", self.text(&pieces.collect()))
    }

    pub(super) fn anchor(&mut self, text: &Template) -> String {
        format!("page.getByText({}, {{ exact: true }})", self.text(text))
    }

    /// It may still have several matches, where the target has neither `near` nor `nth`.
    pub(super) fn matches(&mut self, target: &Target, need: Need) -> String {
        let candidates = self.candidates(target, need);
        match (&target.near, target.nth) {
            (Some(text), nth) => {
                let place = nth.map(|nth| format!(", {}", nth - 1)).unwrap_or_default();
                format!("(await {}({candidates}, {}{place}))", self.call(Helper::Nearest), self.anchor(text))
            }
            (None, Some(1)) => format!("{candidates}.first()"),
            (None, Some(nth)) => format!("{candidates}.nth({})", nth - 1),
            (None, None) => candidates,
        }
    }

    pub(super) fn first_match(&mut self, target: &Target) -> String {
        let is_one = target.near.is_some() || target.nth.is_some();
        self.matches(target, Need::Sight) + if is_one { "" } else { ".first()" }
    }

    /// The one element for an action. Links to one address count as one in a flow, and as several in Playwright.
    pub(super) fn element(&mut self, target: &Target, need: Need) -> String {
        match (&target.subject, need) {
            (Subject::Described { role: None | Some(Role::LINK), .. }, Need::Pointer) => self.first_match(target),
            _ => self.matches(target, need),
        }
    }
}

pub(super) fn value_read(name: &str) -> String {
    let is_word = name.chars().all(|character| character.is_ascii_alphabetic() || character == '_');
    if is_word { format!("read.{name}") } else { format!("read[{}]", string(name)) }
}
