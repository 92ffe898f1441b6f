//! A selector's parts as a target.

use deviate_flow::{Target, Template};
use deviate_screen::{Container, Role, Subject};

use super::selector::{Part, parse};
use crate::import::selectors::{css, described, test_id, with_attribute, xpath};

/// The tags that have one role, whatever their attributes.
const TAG_ROLES: [(&str, &str); 10] = [
    ("a", "link"),
    ("article", "article"),
    ("button", "button"),
    ("dialog", "dialog"),
    ("form", "form"),
    ("li", "listitem"),
    ("main", "main"),
    ("nav", "navigation"),
    ("td", "cell"),
    ("tr", "row"),
];

#[derive(Debug, Default)]
pub(super) struct Locator {
    pub target: Option<Target>,
    /// The target finds what the locator does, and no more.
    pub is_faithful: bool,
    /// What it looks for, if it is a `getByText` or ends in a filter by text.
    pub text: Option<String>,
    /// It is one `getByText`, and nothing else.
    pub is_only_text: bool,
}

/// One element on the way down, with its filters.
struct Link {
    part: Part,
    has_text: Option<String>,
    nth: Option<i64>,
}

pub(super) fn read(selector: &str) -> Locator {
    let (mut links, mut is_faithful) = (Vec::<Link>::new(), true);
    for part in parse(selector) {
        match (part, links.last_mut()) {
            (Part::HasText(text), Some(last @ Link { has_text: None, nth: None, .. })) => last.has_text = Some(text),
            (Part::Nth(nth), Some(last @ Link { nth: None, .. })) => last.nth = Some(nth),
            (Part::HasText(_) | Part::Nth(_) | Part::Unsayable, _) => is_faithful = false,
            (part, last) => match last.and_then(|last| Some((last.joined(&part)?, last))) {
                Some((joined, last)) => last.part = joined,
                None => links.push(Link { part, has_text: None, nth: None }),
            },
        }
    }
    let Some(last) = links.pop() else { return Locator::default() };
    let text = last.has_text.clone().or(if let Part::Text(text) = &last.part { Some(text.clone()) } else { None });
    let is_only_text =
        links.is_empty() && matches!(last, Link { part: Part::Text(_), has_text: None, nth: None | Some(0 | -1) });
    let Some((mut target, is_whole)) = last.target() else { return Locator::default() };
    // A flow's targets reach into every frame, so only a name or an attribute tells this frame's element from others.
    let is_anywhere = matches!(&last.part, Part::Role(_, None))
        || matches!(&last.part, Part::Css(css) if !css.contains(['#', '[', '.']));
    is_faithful &= is_whole && !(selector.contains("enter-frame") && is_anywhere && last.has_text.is_none());
    if let Some(outer) = links.pop() {
        target.within = outer.container();
        is_faithful &= target.within.is_some() && outer.nth.is_none() && links.iter().all(Link::is_only_a_region);
        if target.within.is_none() {
            target.near = outer.has_text.as_deref().map(Template::literal);
        }
    }
    Locator { target: Some(target), is_faithful, text, is_only_text }
}

/// A flow counts only whole matches of a name, and links to one address as one, where Playwright counts them all.
pub(super) fn counts_alike(target: &Target) -> bool {
    match &target.subject {
        Subject::Described { role, name } => name.is_none() && *role != Some(Role::LINK),
        Subject::Selector(_) => true,
    }
}

impl Link {
    /// Two selectors of one kind make one.
    fn joined(&self, inner: &Part) -> Option<Part> {
        let as_css = |part: &Part| match part {
            Part::Css(css) if css.contains(',') => Some(format!(":is({css})")),
            Part::Css(css) => Some(css.clone()),
            Part::TestId(id) => Some(with_attribute("data-testid", id)),
            _ => None,
        };
        match (&self.part, inner) {
            _ if self.has_text.is_some() || self.nth.is_some() => None,
            (Part::Xpath(outer), Part::Xpath(inner)) => {
                Some(Part::Xpath(format!("({outer})/{}", inner.strip_prefix('/').unwrap_or(inner))))
            }
            (outer, inner) => Some(Part::Css(format!("{} {}", as_css(outer)?, as_css(inner)?))),
        }
    }

    fn role(&self) -> Option<(Role, Option<&String>)> {
        match &self.part {
            Part::Role(role, name) => Some((*role, name.as_ref().or(self.has_text.as_ref()))),
            Part::Css(tag) => {
                Some((Role::from_name(TAG_ROLES.iter().find(|(known, _)| known == tag)?.1)?, self.has_text.as_ref()))
            }
            _ => None,
        }
    }

    fn container(&self) -> Option<Container<Template>> {
        self.role().map(|(role, name)| Container { role, name: name.map(|name| Template::literal(name)) })
    }

    /// Such as the `table` around a row, which picks nothing out.
    fn is_only_a_region(&self) -> bool {
        matches!(self, Self { part: Part::Role(_, None), has_text: None, nth: None })
    }

    /// With whether it says all that the link does.
    fn target(&self) -> Option<(Target, bool)> {
        let by_role = self.role().filter(|_| self.has_text.is_some() || matches!(self.part, Part::Role(..)));
        let mut target = match (&self.part, by_role) {
            (_, Some((role, name))) => described(Some(role), name.map_or("", String::as_str))?,
            (Part::Name(name) | Part::Text(name), _) => described(None, name)?,
            (Part::TestId(id), _) => test_id(id),
            (Part::Css(selector), _) => css(selector),
            (Part::Xpath(path), _) if path.starts_with(['/', '(']) => xpath(path),
            _ => return None,
        };
        let has_lost_text =
            self.has_text.is_some() && (by_role.is_none() || matches!(self.part, Part::Role(_, Some(_))));
        if has_lost_text {
            target.near = self.has_text.as_deref().map(Template::literal);
        }
        target.nth = self.nth.and_then(|nth| usize::try_from(nth).ok()).map(|nth| nth + 1);
        let keeps_place = self.nth.is_none_or(|nth| nth == 0 || (nth > 0 && counts_alike(&target)));
        Some((target, !has_lost_text && keeps_place))
    }
}
