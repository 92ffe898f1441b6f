//! A constraint's words and signs. Each is a slice of the line, and text keeps its quotes.

use crate::Mistake;
use crate::text::Line;

/// A sign comes before those that it starts with.
const SIGNS: [&str; 18] =
    ["&&", "||", "=>", "==", "!=", "<=", ">=", "=", "<", ">", "!", "+", "-", "*", "/", "%", "(", ")"];

pub fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_in_word)
}

fn is_in_word(letter: char) -> bool {
    !letter.is_whitespace() && !"&|=<>!+-*/%()\"':;,[]{}“”„‘’".contains(letter)
}

pub fn split(line: Line<'_>) -> Result<Vec<&str>, Mistake> {
    let labelled = line.text.split_once(':').filter(|(label, _)| is_word(label.trim()));
    let mut rest = labelled.map_or(line.text, |(_, rest)| rest).trim().trim_end_matches(';');
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next().filter(|_| !rest.starts_with("-- ")) {
        let length = if first == '"' || first == '\'' {
            let unclosed = || line.mistake(&rest[..1], "this text is never closed", format!("end it with {first}"));
            rest[1..].find(first).ok_or_else(unclosed)? + 2
        } else if is_in_word(first) {
            rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len())
        } else {
            let sign = SIGNS.iter().find(|sign| rest.starts_with(*sign)).ok_or_else(|| {
                let fix = format!("use {}, and put text in straight double quotes", SIGNS.join(" "));
                line.mistake(&rest[..first.len_utf8()], format!("`{first}` means nothing in a constraint"), fix)
            })?;
            sign.len()
        };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}
