//! Splits a line into a label and its content.

use std::sync::LazyLock;

use regex::Regex;

use super::Section;
use super::entry::{Entry, Item};
use crate::language::pattern;

pub static TITLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?i:use[ -]?case\s*(?:#|no\.?|uc)?[ -]?[0-9]+[\w.]*|uc[-_ .]?[a-z]{0,4}-?[0-9]+[\w.]*)(?:\s+|\s*[-–—:]\s*)\p{L}",
    )
});

/// The section that the line opens, and what follows its label.
pub fn label(entry: &Entry) -> Option<(Section, Option<Entry>)> {
    let text = entry.text.as_str();
    let separators = [text.find(':'), text.find('\t'), text.find(" - "), text.find(" – "), text.find(" — ")];
    let ends = separators.into_iter().flatten().min().into_iter().chain([entry.stressed, text.len()]);
    ends.filter(|end| *end > 0 && text.is_char_boundary(*end)).find_map(|end| {
        let section = Section::labelled(&text[..end])?;
        let start = text.len() - text[end..].trim_start_matches([':', ' ', '\t', '-', '–', '—']).len();
        let rest = Entry { depth: entry.depth, party: entry.party, ..Entry::default() };
        Some((section, (start < text.len()).then(|| rest.with_text(&entry.text.slice_from(start)))))
    })
}

/// "Alternative flow 2", as opposed to "Alternative flows"
pub fn names_one_branch(label: &Entry) -> bool {
    let name = label.text.as_str().split(':').next().unwrap_or_default().to_lowercase();
    let is_lettered =
        name.trim_end().rsplit(' ').next().is_some_and(|last| last.len() == 1 && last.contains(char::is_alphabetic));
    is_lettered
        || name.contains(|it: char| it.is_ascii_digit())
        || ["specific", "bounded", "global"].iter().any(|it| name.starts_with(it))
}

/// What a label has in brackets, which may be the step at which its branch starts.
pub fn remark(label: &Entry) -> Entry {
    let text = label.text.as_str();
    let start = text.find('(').map_or(text.len(), |bracket| bracket + 1);
    Entry { text: label.text.slice(start..text.trim_end_matches([')', ':']).len().max(start)), ..Entry::default() }
}

/// A use case's name that is set off by bold type or by its number, and not as a heading, before the first label.
pub fn is_caption(entry: &Entry, next: &Item) -> bool {
    let (Item::Entry(next), text) = (next, entry.text.as_str()) else { return false };
    let is_set_off = entry.stressed >= text.len()
        || entry.number.as_ref().is_some_and(|it| it.parse::<u8>().is_ok())
            && next.is_bullet
            && entry.depth <= next.depth;
    let is_short = (1..8).contains(&text.split_whitespace().count())
        && !text.ends_with('.')
        && entry.heading.is_none()
        && !entry.is_key;
    let opens = |(section, rest): (Section, Option<Entry>)| {
        matches!(section, Section::Actors | Section::Preconditions)
            || section == Section::Flow && rest.is_none() && next.text.as_str().contains(' ')
    };
    is_set_off && is_short && label(entry).is_none() && !TITLE.is_match(text) && label(next).is_some_and(opens)
}
