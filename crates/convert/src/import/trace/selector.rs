//! Playwright's selectors, as its locators spell them in a trace: parts with `>>` between them.

use std::sync::LazyLock;

use deviate_screen::Role;
use regex::Regex;

use super::patterns;
use crate::import::selectors::with_attribute;
use crate::pattern;

const STRING: &str = r#""(?:[^"\\]|\\.)*""#;

static ATTRIBUTE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r#"\[([\w-]+)(?:=({STRING}[is]?|'[^']*'[is]?|/(?:[^/\\]|\\.)+/[a-z]*|[^\]]*))?\]"#))
});
static ENGINE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)^(?:internal:)?([\w-]+(?::light)?)\s*=(.*)$"));
/// CSS that only Playwright understands.
static EXTENDED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r":(?:has-text|text|text-is|text-matches|nth-match|near|above|below|left-of|right-of|light)\(|:visible|:scope",
    )
});
static WITH_TEXT: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"^([^,]*?):(?:has-text|text|text-is)\(({STRING}|'[^']*')\)$")));

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    Role(Role, Option<String>),
    /// A label, a placeholder, a title or a picture's text.
    Name(String),
    Text(String),
    TestId(String),
    Css(String),
    Xpath(String),
    HasText(String),
    /// Counted from 0, or back from -1.
    Nth(i64),
    /// Narrows the matches in a way that a flow can't.
    Unsayable,
}

/// Without the frames that it passes through, which a flow's targets reach into by themselves.
pub(super) fn parse(selector: &str) -> Vec<Part> {
    let mut parts = Vec::new();
    for source in split(selector) {
        let (engine, body) = match ENGINE.captures(source) {
            Some(found) => (found.extract::<2>().1[0], found.extract::<2>().1[1].trim()),
            None if source.trim_start_matches('(').starts_with("//") || source.starts_with("..") => ("xpath", source),
            None if source.starts_with(['"', '\'']) => ("text", source),
            None => ("css", source),
        };
        match engine {
            // A call on an element's handle has no selector.
            _ if body.is_empty() => {}
            "control" => parts.clear(),
            "describe" => {}
            "visible" if body == "true" => {}
            "css" | "css:light" => add_css(body, &mut parts),
            "role" => add_role(body, &mut parts),
            "xpath" => parts.push(Part::Xpath(body.to_owned())),
            "nth" => parts.push(body.parse().map_or(Part::Unsayable, Part::Nth)),
            "text" => add_text(body, Part::Text, &mut parts),
            "label" => add_text(body, Part::Name, &mut parts),
            "has-text" => add_text(body, Part::HasText, &mut parts),
            "has" => match &parse_inner(body)[..] {
                [Part::Text(text) | Part::Role(_, Some(text))] => parts.push(Part::HasText(text.clone())),
                _ => parts.push(Part::Unsayable),
            },
            "attr" | "testid" => {
                match ATTRIBUTE.captures(body).and_then(|found| Some((found.get(1)?.as_str(), found.get(2)?.as_str())))
                {
                    Some((_, value)) if engine == "attr" => add_text(value, Part::Name, &mut parts),
                    Some((name, value)) if !value.starts_with('/') => parts.push(by_attribute(name, &unquote(value))),
                    _ => parts.push(Part::Unsayable),
                }
            }
            "id" | "data-testid" | "data-test-id" | "data-test" => parts.push(by_attribute(engine, &unquote(body))),
            _ => parts.push(Part::Unsayable),
        }
    }
    parts
}

/// Each level doubles the backslashes, so nesting can't go deep.
fn parse_inner(body: &str) -> Vec<Part> {
    serde_json::from_str::<String>(body).map(|inner| parse(&inner)).unwrap_or_default()
}

fn split(selector: &str) -> Vec<&str> {
    let (mut parts, mut start, mut quote) = (Vec::new(), 0, None);
    let mut characters = selector.char_indices();
    while let Some((at, character)) = characters.next() {
        // In `text=Don't`, the apostrophe opens nothing.
        let is_prose = || selector[start..at].trim_start().strip_prefix("text=").is_some_and(|text| !text.is_empty());
        match (character, quote) {
            ('\\', _) => drop(characters.next()),
            (_, Some(open)) if character == open => quote = None,
            ('"' | '\'' | '`', None) if !is_prose() => quote = Some(character),
            ('>', None) if selector[at..].starts_with(">>") => {
                parts.push(selector[start..at].trim());
                start = at + 2;
                characters.next();
            }
            _ => {}
        }
    }
    parts.push(selector[start..].trim());
    parts
}

fn by_attribute(name: &str, value: &str) -> Part {
    if name == "data-testid" { Part::TestId(value.to_owned()) } else { Part::Css(with_attribute(name, value)) }
}

fn unquote(body: &str) -> String {
    let bare = body.strip_suffix(['i', 's']).filter(|bare| bare.ends_with(['"', '\''])).unwrap_or(body);
    let inside = |quote: char| bare.strip_prefix(quote)?.strip_suffix(quote);
    serde_json::from_str(bare)
        .unwrap_or_else(|_| inside('"').or(inside('\'')).map_or(body.to_owned(), |it| it.replace("\\\"", "\"")))
}

fn add_text(body: &str, part: impl Fn(String) -> Part, parts: &mut Vec<Part>) {
    let expression = body.strip_prefix('/').and_then(|rest| rest.rsplit_once('/'));
    match expression.filter(|(_, flags)| flags.chars().all(|flag| "dgimsuvy".contains(flag))) {
        None => parts.push(part(unquote(body))),
        Some((source, _)) => {
            let plain = patterns::in_expression(source);
            parts.extend(plain.as_ref().map(|plain| part(plain.text.clone())));
            parts.extend(plain.is_none_or(|plain| !plain.is_all).then_some(Part::Unsayable));
        }
    }
}

fn add_role(body: &str, parts: &mut Vec<Part>) {
    let Some(role) = Role::from_name(body.split('[').next().unwrap_or_default().trim()) else {
        return parts.push(Part::Unsayable);
    };
    let attributes: Vec<_> = ATTRIBUTE.captures_iter(body).collect();
    let name = attributes.iter().find(|found| &found[1] == "name").and_then(|found| found.get(2));
    match name {
        Some(name) => add_text(name.as_str(), |name| Part::Role(role, Some(name)), parts),
        None => parts.push(Part::Role(role, None)),
    }
    // A heading's level seldom matters beside its name. A state such as `checked` does.
    if attributes.iter().any(|found| &found[1] != "name" && !(name.is_some() && &found[1] == "level")) {
        parts.push(Part::Unsayable);
    }
}

fn add_css(body: &str, parts: &mut Vec<Part>) {
    let body = body.strip_suffix(":visible").filter(|rest| !rest.is_empty()).unwrap_or(body);
    match WITH_TEXT.captures(body).filter(|found| !EXTENDED.is_match(&found[1])) {
        Some(found) if found[1].is_empty() => parts.push(Part::Text(unquote(&found[2]))),
        Some(found) => parts.extend([Part::Css(found[1].to_owned()), Part::HasText(unquote(&found[2]))]),
        None if EXTENDED.is_match(body) => parts.push(Part::Unsayable),
        None => parts.push(Part::Css(body.to_owned())),
    }
}
