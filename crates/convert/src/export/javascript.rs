//! Spells JavaScript so that text stays text.

use std::sync::LazyLock;

use deviate_flow::{Piece, Template};
use regex::Regex;

use crate::pattern;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Dialect {
    JavaScript,
    TypeScript,
}

/// The scripts give their types in comments, so that one file serves both dialects, and `tsc` checks it.
static TYPED_NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"/\*\* @type \{(.+?)\} \*/ ((?:\.\.\.)?\w+)"));
static INVISIBLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"[[\p{Cc}\p{Cf}\p{Z}--[ ]]&&[\x00-\uffff]]"));

/// A string literal, which is JSON too.
pub(super) fn string(text: &str) -> String {
    let json = serde_json::Value::from(text).to_string();
    let escape =
        |found: &regex::Captures| found[0].encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect::<String>();
    INVISIBLE.replace_all(&json, escape).into_owned()
}

/// Literals and the code for each variable, joined with `+`.
pub(super) fn concatenation(template: &Template, mut variable: impl FnMut(&str) -> String) -> String {
    let spell = |piece: &Piece| match piece {
        Piece::Literal(text) => string(text),
        Piece::Variable(name) => variable(name),
    };
    let parts: Vec<String> = template.pieces().iter().map(spell).collect();
    if parts.is_empty() { string("") } else { parts.join(" + ") }
}

/// A comment of one line, whatever the text holds.
pub(super) fn comment(text: &str) -> String {
    format!("// {}", INVISIBLE.replace_all(text, " ")).trim_end().to_owned()
}

pub(super) fn array(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

/// The declarations of one of the files in `scripts/`, without what makes it a module.
pub(super) fn declarations(script: &str, dialect: Dialect) -> String {
    let lines = script.lines().filter(|line| !line.starts_with("import ") && !line.starts_with("/** @import "));
    let lines: Vec<&str> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    let spelling = if dialect == Dialect::TypeScript { "$2: $1" } else { "$2" };
    TYPED_NAME.replace_all(lines.join("\n").trim(), spelling).into_owned()
}
