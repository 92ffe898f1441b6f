//! The evidence that two widgets are one and the same, before and after a redesign.

use crate::comparison::{ratio, shared_words};
use crate::crowd::Crowd;
use crate::other_app::best_pair;
use crate::phrase::Phrase;
use crate::profile::Profile;
use crate::regions;
use crate::score::{Signal, flag};
use std::sync::Arc;

const MOST_STEPS: usize = 32;
const MOST_LETTERS: usize = 60;
/// In pixels: a move this far halves the evidence of the place.
const FAR: f64 = 150.0;

pub fn signals(old: &Profile, new: &Profile, crowd: &Crowd) -> Vec<Signal> {
    let (old_path, new_path) = (steps(&old.features.path), steps(&new.features.path));
    let bounds = old.features.bounds.zip(new.features.bounds);
    let bounds = bounds.filter(|(old, new)| old.iter().chain(new).all(|number| number.is_finite()));
    let has_links = [old, new].iter().all(|profile| !matches!(profile.features.link.as_str(), "" | "#"));
    let has_same_link = has_links && old.features.link == new.features.link;
    let shared_identifiers = old.raw_identifiers().filter(|old| new.raw_identifiers().any(|new| new == *old));
    let spelling = spelling(&old.name, &new.name);
    // A place tells namesakes and nameless widgets apart, but "Print" is not "Export" for standing where that did.
    let is_nameless = old.labels().is_empty() || new.labels().is_empty();
    let trust = if is_nameless { 0.8 } else { best_pair(old.labels(), new.labels()).max(0.2) };
    let placed = |likeness: Option<f64>| centred(likeness) * trust;
    vec![
        ("spelling", spelling),
        ("named-alike", -flag(old.name.words.is_empty() != new.name.words.is_empty())),
        ("same-link", flag(has_same_link) * crowd.link_rarity(&new.features.link)),
        ("link", centred(has_links.then(|| shared_words(&old.link.words, &new.link.words)))),
        ("same-identifier", shared_identifiers.map(|shared| crowd.identifier_rarity(shared)).fold(0.0, f64::max)),
        ("region", centred(regions::likeness(&old_path, &new_path))),
        ("path-end", placed(shared_end(&old_path, &new_path))),
        ("place", placed(bounds.map(|(old, new)| FAR / (FAR + (old[0] - new[0]).hypot(old[1] - new[1]))))),
        ("slot", centred(shared_end(&old_path, &new_path))),
        ("size", centred(bounds.map(|(old, new)| (ratio(old[2], new[2]) + ratio(old[3], new[3])) / 2.0))),
        ("neighbours", shared_words(&all_words(&old.beside), &all_words(&new.beside))),
    ]
}

/// What one side lacks then speaks neither for nor against.
fn centred(likeness: Option<f64>) -> f64 {
    likeness.map_or(0.0, |likeness| likeness - 0.5)
}

fn spelling(old: &Phrase, new: &Phrase) -> f64 {
    let letters =
        |phrase: &Phrase| phrase.words.iter().flat_map(|word| word.chars()).take(MOST_LETTERS).collect::<Vec<_>>();
    sequence_likeness(&letters(old), &letters(new)).unwrap_or(0.0)
}

/// From the widget up to the root.
fn steps(path: &str) -> Vec<&str> {
    let steps = path.rsplit('/').filter(|step| !step.is_empty());
    steps.map(|step| step.trim_end_matches("[1]")).take(MOST_STEPS).collect()
}

fn sequence_likeness<Item: PartialEq>(old: &Vec<Item>, new: &Vec<Item>) -> Option<f64> {
    let likeness = || 1.0 - strsim::generic_levenshtein(old, new) as f64 / old.len().max(new.len()) as f64;
    (!old.is_empty() && !new.is_empty()).then(likeness)
}

fn shared_end(old: &[&str], new: &[&str]) -> Option<f64> {
    let shared = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    (!old.is_empty() && !new.is_empty()).then(|| 1.0 - 0.6_f64.powi(shared as i32))
}

fn all_words(phrases: &[Arc<Phrase>]) -> Vec<String> {
    phrases.iter().flat_map(|phrase| phrase.words.iter().take(8).cloned()).collect()
}
