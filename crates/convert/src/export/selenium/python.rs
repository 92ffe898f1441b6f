//! Spells Python so that text stays text.

use crate::export::javascript;

/// JSON's escapes are Python's too, and only characters of one UTF-16 unit are ever escaped.
pub(super) use javascript::{concatenation, string};

/// A comment of one line, whatever the text holds.
pub(super) fn comment(text: &str) -> String {
    javascript::comment(text).replacen("//", "#", 1)
}

/// A name that pytest collects, for a function or a file.
pub(in crate::export) fn test_name(title: &str) -> String {
    const MOST_WORDS: usize = 12;
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<&str> = words.skip_while(|word| word.eq_ignore_ascii_case("test")).take(MOST_WORDS).collect();
    format!("test_{}", if words.is_empty() { "flow".to_owned() } else { words.join("_").to_lowercase() })
}
