//! Carries a new name into a constraint that the reviewer wrote.

use std::sync::LazyLock;

use deviate_model::number;
use regex::{Captures, Regex};

use super::is_same;
use crate::pict::quote;

/// A parameter in brackets, a value in quotes, or a number with the sign that makes it a limit.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"\[([^\]]*)\]|"((?:[^"\\]|\\.)*)"|<>|(?:[<>]=?\s*)?-?\d+(?:\.\d+)?"#).expect("a valid pattern")
});

pub(super) fn parameter(statement: &str, old: &str, new: &str) -> String {
    let renamed = |found: &Captures| match found.get(1) {
        Some(name) if is_same(name.as_str().trim(), old) => format!("[{new}]"),
        _ => found[0].to_owned(),
    };
    NAME.replace_all(statement, renamed).into_owned()
}

/// A value belongs to the parameter that was last named before it.
pub(super) fn value(statement: &str, parameter: &str, old: &str, new: &str) -> String {
    let mut is_its_turn = false;
    let renamed = |found: &Captures| {
        is_its_turn = found.get(1).map_or(is_its_turn, |name| is_same(name.as_str().trim(), parameter));
        match &found[0] {
            bare if is_its_turn && bare == old && number(new).is_some() => new.to_owned(),
            text if is_its_turn && (text == old || is_same(text, &quote(old))) => quote(new),
            other => other.to_owned(),
        }
    };
    NAME.replace_all(statement, renamed).into_owned()
}
