//! How alike two labels or widgets are, by their words, a lexicon and embeddings.
//!
//! Embeddings put opposites close together ("Save page" and "Delete page"), so the lexicon has the last word on those.

mod comparison;
mod crowd;
mod features;
mod glue;
mod lexicon;
mod matcher;
mod memory;
mod other_app;
mod paper;
mod phrase;
mod profile;
mod purpose;
mod redesign;
mod regions;
mod rivalry;
mod score;
mod sentence;
mod sources;
mod split;
mod stage;
mod twins;
mod weights;

pub use features::{Features, Kind};
pub use matcher::{Matcher, Method, Relation};
pub use memory::Embed;
pub use score::{Score, Signal};

/// The words of a text or an identifier, in lower case and without accents: `txtFirstname2` is "txt first name 2".
pub fn words(text: &str) -> Vec<String> {
    glue::words(text, glue::Style::Prose)
}

/// The names of the concepts that a text mentions, longest phrase first. A word counts towards one phrase only.
///
/// Only the first few sentences of a long text are read.
pub fn concepts(text: &str) -> Vec<&'static str> {
    let mut terms = phrase::Phrase::of(text, glue::Style::Prose).terms;
    terms.sort_by_key(|term| std::cmp::Reverse(term.stems.len()));
    let mut names = Vec::new();
    for name in terms.iter().filter_map(|term| Some(term.concept?.name())) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
