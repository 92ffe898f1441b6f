//! What is common among the candidates, and so tells them apart badly.

use crate::comparison::Weighed;
use crate::profile::Profile;
use std::collections::HashMap;

#[derive(Default)]
pub struct Crowd<'a> {
    widgets: usize,
    terms: HashMap<&'a [String], usize>,
    identifiers: HashMap<&'a str, usize>,
    links: HashMap<&'a str, usize>,
}

impl<'a> Crowd<'a> {
    pub fn of(candidates: &'a [Profile]) -> Self {
        let mut crowd = Self { widgets: candidates.len(), ..Self::default() };
        for candidate in candidates {
            for (term, _) in candidate.bag() {
                *crowd.terms.entry(&term.stems).or_default() += 1;
            }
            for identifier in candidate.raw_identifiers() {
                *crowd.identifiers.entry(identifier).or_default() += 1;
            }
            *crowd.links.entry(&candidate.features.link).or_default() += 1;
        }
        crowd
    }

    /// The widget's terms, with the common ones counting for less.
    pub fn bag<'b>(&self, profile: &'b Profile) -> Vec<Weighed<'b>> {
        let mut bag = profile.bag();
        for (term, weight) in &mut bag {
            let count = self.terms.get(term.stems.as_slice()).map_or(1.0, |count| *count as f64);
            *weight *= 1.0 - count.ln() / (self.widgets as f64 + 4.0).ln();
        }
        bag
    }

    pub fn identifier_rarity(&self, identifier: &str) -> f64 {
        rarity(&self.identifiers, identifier)
    }

    pub fn link_rarity(&self, link: &str) -> f64 {
        rarity(&self.links, link)
    }
}

fn rarity(counts: &HashMap<&str, usize>, key: &str) -> f64 {
    counts.get(key).map_or(0.0, |count| 1.0 / *count as f64)
}
