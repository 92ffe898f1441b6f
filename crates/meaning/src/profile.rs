//! A widget's features, analysed for comparing.

use crate::comparison::Weighed;
use crate::glue::Style;
use crate::lexicon::Family;
use crate::memory::Memory;
use crate::phrase::{Phrase, is_faint};
use crate::purpose::Purpose;
use crate::sources::{self, Source, Sources};
use crate::split::clip;
use crate::{Features, Kind, stage};
use std::sync::Arc;

const MOST_OF_A_LIST: usize = 4;
/// A longer text beside a field is advice, or several labels run together.
const MOST_TERMS_OF_A_LABEL: usize = 4;
const MOST_DESCRIBING_WORDS: usize = 12;

pub struct Profile<'a> {
    pub features: &'a Features,
    pub name: Arc<Phrase>,
    pub identifiers: Arc<Phrase>,
    pub link: Arc<Phrase>,
    pub beside: Vec<Arc<Phrase>>,
    pub context: Vec<Arc<Phrase>>,
    /// What a person reads as its label, the most telling first, and then the hints in its markup.
    pub sources: Vec<Source>,
    label_count: usize,
    pub purpose: Purpose,
    /// From -1 for a control that opens a form to 1 for one that sends it.
    pub stage: f64,
    /// What is embedded.
    pub description: String,
}

impl<'a> Profile<'a> {
    pub fn of(features: &'a Features, memory: &Memory) -> Self {
        let list = |texts: &[String]| -> Vec<_> {
            texts.iter().take(MOST_OF_A_LIST).map(|text| memory.phrase(text, Style::Prose)).collect()
        };
        let (name, beside, context) = (name(features, memory), list(&features.beside), list(&features.context));
        let [identifiers, link, icon] = [features.identifiers.as_str(), last_of(&features.link), &features.icon]
            .map(|text| memory.phrase(text, Style::Identifier));
        let is_input = features.kind.is_input();
        let mut found = Sources { all: Vec::new(), is_input };

        found.add(&name, sources::NAME);
        list(&features.aliases).iter().for_each(|alias| found.add(alias, sources::STAND_IN));
        let is_named = found.all.iter().any(|source| source.phrase.is_telling());
        found.add(&icon, if is_named { sources::ORNAMENT } else { sources::STAND_IN });
        let is_label = |text: &Arc<Phrase>| text.terms.len() <= MOST_TERMS_OF_A_LABEL || !names_a_field(&identifiers);
        let has_label = is_input && !name.is_telling() && beside.first().is_some_and(is_label);
        let (label, neighbours) = beside.split_at(usize::from(has_label));
        label.iter().for_each(|label| found.add(label, sources::NAME));
        let label_count = found.all.len();

        found.add(&identifiers, if is_named && !is_input { sources::ORNAMENT } else { sources::MARKUP });
        found.add(&link, sources::LINK);
        let said = Purpose::of(&found.all, is_input);
        let stage = stage::of(features, &said, &context);
        for (text, trust) in implied(features, &said, stage) {
            found.add(&memory.phrase(text, Style::Identifier), trust);
        }
        let nearness = if is_input { sources::BESIDE_INPUT } else { sources::BESIDE_CONTROL };
        neighbours.iter().for_each(|neighbour| found.add(neighbour, nearness));

        let sources = found.all;
        Self {
            purpose: Purpose::of(&sources, is_input),
            description: describe(features, is_named, &sources[..label_count], &identifiers),
            context,
            stage,
            features,
            name,
            identifiers,
            link,
            beside,
            sources,
            label_count,
        }
    }

    pub fn labels(&self) -> &[Source] {
        &self.sources[..self.label_count]
    }

    /// The text that best says what it is.
    pub fn headline(&self) -> Option<&Phrase> {
        let mut trusted = self.sources.iter().filter(|source| source.trust > sources::GUESS);
        trusted.find(|source| source.phrase.is_telling()).map(|source| &*source.phrase)
    }

    pub fn raw_identifiers(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        clip(&self.features.identifiers).split_whitespace()
    }

    /// Each of its terms once.
    pub fn bag(&self) -> Vec<Weighed<'_>> {
        let mut bag: Vec<Weighed> = Vec::new();
        for source in &self.sources {
            let share = source.trust * source.phrase.brevity();
            for term in &source.phrase.terms {
                match bag.iter_mut().find(|(known, _)| known.stems == term.stems) {
                    Some((_, weight)) => *weight = weight.max(share * term.weight),
                    None => bag.push((term, share * term.weight)),
                }
            }
        }
        bag
    }
}

fn name(features: &Features, memory: &Memory) -> Arc<Phrase> {
    let name = memory.phrase(&features.name, Style::Prose);
    let has_more = !features.icon.is_empty() || !features.aliases.is_empty() || features.kind.takes_text();
    if name.is_telling() || has_more { name } else { Arc::new(name.as_whole_name(&features.name)) }
}

fn names_a_field(identifiers: &Phrase) -> bool {
    identifiers.concepts().any(|concept| concept.family() == Family::Field)
}

/// What its type and kind say, as words, and how far they can be trusted.
fn implied<'a>(features: &'a Features, said: &Purpose, stage: f64) -> impl Iterator<Item = (&'a str, f64)> {
    let by_type = if features.kind.is_input() {
        Some((features.input_type.as_str(), sources::MARKUP))
    } else if !said.acts() {
        Some((features.input_type.as_str(), sources::GUESS))
    } else {
        (stage > said.sending()).then_some(("submit", stage))
    };
    let by_kind = match features.kind {
        Kind::Password => Some(("password", sources::NAME)),
        Kind::Paragraphs => Some(("content", sources::GUESS)),
        _ => None,
    };
    by_type.into_iter().chain(by_kind)
}

/// The folders of a link say where the app lives, and its end says what it does.
fn last_of(link: &str) -> &str {
    let path = link.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
    path.rmatch_indices('/').nth(1).map_or(link, |(start, _)| &link[start..])
}

fn describe(features: &Features, is_named: bool, labels: &[Source], identifiers: &Phrase) -> String {
    // A name goes as it is written, since a multilingual model needs its accents.
    let written = [&features.name].into_iter().chain(&features.aliases).find(|text| is_named && !text.is_empty());
    let written = written.map(|text| clip(text).to_lowercase()).unwrap_or_default();
    let mut words: Vec<&str> = written.split_whitespace().collect();
    let known = labels.first().filter(|_| is_named).map_or(&[][..], |label| &label.phrase.words);
    let markup = identifiers.words.iter().filter(|_| !is_named);
    for word in labels.iter().flat_map(|label| &label.phrase.words).chain(markup) {
        if !is_faint(word) && !known.contains(word) && !words.contains(&word.as_str()) {
            words.push(word);
        }
    }
    words.truncate(MOST_DESCRIBING_WORDS);
    words.join(" ")
}
