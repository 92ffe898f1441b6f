//! Carries a new name into a constraint that the reviewer wrote.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::is_same;
use crate::pict::quote;

/// A parameter in brackets, or a value in quotes.
static NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"\[([^\]]*)\]|"((?:[^"\\]|\\.)*)""#).expect("a valid pattern"));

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
        if is_its_turn && is_same(&found[0], &quote(old)) { quote(new) } else { found[0].to_owned() }
    };
    NAME.replace_all(statement, renamed).into_owned()
}
