//! Takes apart words that were written as one, such as "firstname".

use crate::lexicon;
use crate::split::split;

const LONGEST_GLUED: usize = 40;
/// Shorter words end too many others by chance, as "city" does "capacity".
const SHORTEST_ENDING: usize = 5;

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Style {
    /// Written for people, where a "notebook" is neither a note nor a booking.
    Prose,
    Identifier,
}

pub fn words(text: &str, style: Style) -> Vec<String> {
    let mut words = Vec::new();
    for word in split(text) {
        let parts = match style {
            _ if !may_be_glued(&word) => None,
            Style::Prose => known_parts(&word).filter(|parts| is_plainly_glued(parts)),
            Style::Identifier => known_parts(&word).or_else(|| known_ending(&word)),
        };
        words.extend(parts.unwrap_or_else(|| vec![&word]).into_iter().map(str::to_owned));
    }
    words
}

fn may_be_glued(word: &str) -> bool {
    (5..=LONGEST_GLUED).contains(&word.len()) && word.is_ascii() && lexicon::get().known_form(word).is_none()
}

fn is_plainly_glued(parts: &[&str]) -> bool {
    let lexicon = lexicon::get();
    parts.len() > 2 || lexicon.is_phrase(parts) || parts.iter().any(|part| lexicon.lists.faint.has(part))
}

/// The fewest known words that spell it.
fn known_parts(word: &str) -> Option<Vec<&str>> {
    let mut best: Vec<Option<Vec<&str>>> = vec![None; word.len() + 1];
    best[0] = Some(Vec::new());
    for end in 2..=word.len() {
        best[end] = (0..end - 1)
            .filter_map(|start| {
                let (before, part) = (best[start].as_ref()?, &word[start..end]);
                may_follow(before.last().copied(), part).then(|| [before.as_slice(), &[part]].concat())
            })
            .min_by_key(Vec::len);
    }
    best.pop()?
}

fn known_ending(word: &str) -> Option<Vec<&str>> {
    let cuts = (2..word.len()).map(|start| word.split_at(start));
    cuts.filter(|(_, ending)| ending.len() >= SHORTEST_ENDING || lexicon::get().lists.endings.has(ending))
        .find_map(|(prefix, ending)| Some([vec![prefix], known_parts(ending)?].concat()))
}

fn may_follow(before: Option<&str>, part: &str) -> bool {
    let lexicon = lexicon::get();
    if part.len() > 2 {
        return lexicon.is_part(part)
            || part.strip_suffix('s').is_some_and(|one| one.len() > 3 && lexicon.is_part(one));
    }
    // Two letters are in too many words by chance, so they need a phrase to vouch for them.
    before.is_some_and(|before| matches!(part, "to" | "of" | "id") || lexicon.is_phrase(&[before, part]))
}
