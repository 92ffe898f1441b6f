//! How alike two labels or widgets are, by their words, a lexicon and embeddings.
//!
//! Embeddings put opposites close together ("Save page" and "Delete page"), so the lexicon has the last word on those.

mod comparison;
mod features;
mod lexicon;
mod matcher;
mod phrase;
mod split;

pub use features::{Features, Kind};
pub use matcher::{Embed, Matcher, Method, Relation, Score};

/// The words of a text or an identifier, in lower case and without accents: `txtFirstname2` is "txt first name 2".
pub fn words(text: &str) -> Vec<String> {
    lexicon::get().words(text)
}

/// The names of the concepts that a text mentions, longest phrase first. A word counts towards one phrase only.
pub fn concepts(text: &str) -> Vec<&'static str> {
    let mut terms = phrase::Phrase::of(text).terms;
    terms.sort_by_key(|term| std::cmp::Reverse(term.stems.len()));
    let mut names = Vec::new();
    for concept in terms.iter().filter_map(|term| term.concept) {
        let name = lexicon::get().name(concept);
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
