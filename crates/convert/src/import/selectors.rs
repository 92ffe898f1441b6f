//! Targets from the pieces that other tools' selectors are made of.

use deviate_flow::{Target, Template};
use deviate_screen::{Role, Selector, Subject, squeeze};

pub(super) fn css(selector: &str) -> Target {
    Target::new(Subject::Selector(Selector::Css(Template::literal(selector))))
}

pub(super) fn xpath(path: &str) -> Target {
    Target::new(Subject::Selector(Selector::Xpath(Template::literal(path))))
}

pub(super) fn test_id(id: &str) -> Target {
    Target::new(Subject::Selector(Selector::TestId(Template::literal(id))))
}

/// `None` with neither a role nor a name. An icon font's characters are no part of a name.
pub(super) fn described(role: Option<Role>, name: &str) -> Option<Target> {
    let name = squeeze(&name.replace(|character| ('\u{e000}'..='\u{f8ff}').contains(&character), ""));
    let name = (!name.is_empty()).then(|| Template::literal(&name));
    (role.is_some() || name.is_some()).then(|| Target::described(role, name))
}

/// A CSS selector for the elements whose attribute has this value.
pub(super) fn with_attribute(name: &str, value: &str) -> String {
    let is_word = value.starts_with(|first: char| first.is_ascii_alphabetic())
        && value.chars().all(|character| character.is_ascii_alphanumeric() || "-_".contains(character));
    if name == "id" && is_word {
        return format!("#{value}");
    }
    format!("[{name}='{}']", value.replace('\\', "\\\\").replace('\'', "\\'").replace('\n', "\\a "))
}
