//! Selenium's locators as targets.

use deviate_flow::{Piece, Target, Template};
use deviate_screen::{Role, Selector, Subject};
use serde_json::Value;

use crate::import::passwords::sounds_secret;
use crate::import::selectors::with_attribute;
use crate::import::{items_of, text_of};

pub(super) fn target(locator: &Template) -> Result<Target, String> {
    let unusable = || "a flow has no such locator".to_owned();
    let [Piece::Literal(start), rest @ ..] = locator.pieces() else { return Err(unusable()) };
    let (strategy, start) = match start.split_once('=') {
        _ if start.starts_with(['/', '(']) => ("xpath", start.as_str()),
        Some((strategy, start)) => (strategy.trim(), start),
        None => ("id", start.as_str()),
    };
    let around = |before: &str, after: &str| -> Template {
        let [before, after] = [format!("{before}{start}"), after.to_owned()].map(Piece::Literal);
        [before].into_iter().chain(rest.iter().cloned()).chain([after]).collect()
    };
    let selector = match strategy {
        _ if start.is_empty() && rest.is_empty() => return Err(unusable()),
        "link" | "linkText" | "partialLinkText" => {
            return Ok(Target::described(Some(Role::LINK), Some(around("", ""))));
        }
        "id" | "name" if rest.is_empty() => Selector::Css(Template::literal(&with_attribute(strategy, start))),
        "id" | "name" => Selector::Css(around(&format!("[{strategy}='"), "']")),
        "css" => Selector::Css(around("", "")),
        "xpath" => Selector::Xpath(around("", "")),
        _ => return Err(unusable()),
    };
    Ok(Target::new(Subject::Selector(selector)))
}

/// Selenium takes the first match, where a flow refuses a tie. The IDE records only locators that have none, so
/// this matters for the kinds that people write by hand.
pub(super) fn first_of(target: Target) -> Target {
    let may_tie = match target.selector() {
        Some(Selector::Css(css)) => !css.to_text().contains(['#', '[', ':']),
        Some(Selector::Xpath(path)) => !path.to_text().contains("@id") && !path.to_text().starts_with('('),
        _ => false,
    };
    Target { nth: may_tie.then_some(1), ..target }
}

/// Whether any of the locators that were recorded for a command is of a password field.
pub(super) fn is_secret(command: &Value) -> bool {
    let others = items_of(&command["targets"]).iter().map(|pair| text_of(&pair[0]));
    // The form around a field may be the one for changing a password.
    let own_part = |locator: &str| locator.rsplit(['/', '>']).next().is_some_and(sounds_secret);
    others.chain([text_of(&command["target"])]).any(own_part)
}
