//! The parts of a screen's text, or of its address, that are fit to be expected.

use deviate_meaning::words;
use deviate_screen::{Screen, squeeze};

use crate::wording::{holds_words, local_part, statements};

const LONGEST_LINE: usize = 400;
const LONGEST_PART: usize = 100;
const MOST_PARTS: usize = 400;
const JOINTS: [&str; 9] = [". ", "! ", "? ", ": ", "; ", ", ", " - ", " – ", " and "];

/// Each with its line. A part holds all of `data`, and no other number, since those differ from run to run.
pub(super) fn stated_on(screen: &Screen, data: &[String]) -> Vec<(String, String)> {
    let mut parts: Vec<(String, String)> = Vec::new();
    for line in statements(screen).iter().map(|line| squeeze(line)).filter(|line| line.len() <= LONGEST_LINE) {
        let clauses =
            JOINTS.iter().fold(vec![line.as_str()], |all, joint| all.iter().flat_map(|it| it.split(joint)).collect());
        let sentences = line.split_inclusive(['.', '!', '?']);
        for part in clauses.into_iter().chain(sentences).chain([line.as_str()]).flat_map(|it| between_numbers(it, data))
        {
            let part = part.trim_matches(|it: char| !it.is_alphanumeric()).to_owned();
            let keeps_data = data.is_empty() || holds_words(&part, data);
            if keeps_data && (3..=LONGEST_PART).contains(&part.len()) && parts.iter().all(|(known, _)| *known != part) {
                parts.push((part, line.clone()));
            }
        }
        if parts.len() >= MOST_PARTS {
            break;
        }
    }
    parts
}

fn between_numbers(text: &str, data: &[String]) -> Vec<String> {
    let is_foreign = |word: &&str| word.contains(char::is_numeric) && !words(word).iter().all(|it| data.contains(it));
    let all: Vec<&str> = text.split(' ').collect();
    let runs = all.split(is_foreign).map(|run| match run {
        // What led up to the number says nothing without it.
        [start @ .., "at" | "on" | "for" | "is" | "of" | "to"] if run.len() < all.len() => start.join(" "),
        _ => run.join(" "),
    });
    runs.collect()
}

pub(super) fn of_address(address: &str, data: &[String]) -> Vec<(String, String)> {
    let local = local_part(address);
    let is_fit = |part: &&str| {
        let is_steady = words(part).iter().all(|word| !word.contains(char::is_numeric) || data.contains(word));
        part.len() > 2 && if data.is_empty() { is_steady } else { holds_words(part, data) }
    };
    local.split(['/', '?', '&', '#']).filter(is_fit).map(|part| (part.to_owned(), part.to_owned())).collect()
}

/// "Total" of "Total: 24.00".
pub(super) fn caption(text: &str) -> &str {
    let end = text.find(|it: char| it == ':' || it.is_numeric()).unwrap_or(text.len());
    Some(text[..end].trim_matches(|it: char| !it.is_alphanumeric())).filter(|it| !it.is_empty()).unwrap_or(text.trim())
}
