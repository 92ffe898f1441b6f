//! How likely it is that a widget is a lesson's counterpart. Every judgement of labels goes through here.

use std::hash::{DefaultHasher, Hash, Hasher};

use deviate_meaning::{Features, Kind, Matcher, Relation, Score, concepts, words};

use crate::features::label;
use crate::source::{Lesson, Trait};
use crate::wording::{apart_from, holds_words, says, says_unlike};

/// Ratings are scaled so that this is the line between a counterpart and none, whatever the method.
pub(crate) const THRESHOLD: f64 = 0.5;
/// Another app's name for the widget counts a little less than its own.
const SECOND_HAND: f64 = 0.9;
const BY_NAME_ALONE: f64 = 0.8;

pub(crate) struct Rater<'a> {
    pub matcher: &'a Matcher,
    pub relation: Relation,
    pub unguided: Option<u64>,
}

impl Rater<'_> {
    /// `rivals` are the source's other widgets that may be on this screen too, and so may have a better claim.
    pub fn rate(&self, lesson: &Lesson, rivals: &[Features], candidates: &[Features]) -> Vec<f64> {
        if lesson.has(Trait::NamesData) && self.unguided.is_none() {
            return candidates.iter().map(|candidate| rate_as_data(lesson, candidate)).collect();
        }
        let mut best = vec![0.0; candidates.len()];
        for (order, own) in lesson.features.iter().enumerate() {
            for (best, rating) in best.iter_mut().zip(self.compare(own, rivals, candidates)) {
                *best = f64::max(*best, if order == 0 { rating } else { rating * SECOND_HAND });
            }
        }
        // Beside "Products" itself, "Product types" is something else.
        let is_namesake = |other: &Features| !lesson.label().is_empty() && words(label(other)) == words(lesson.label());
        if self.unguided.is_none()
            && candidates.iter().zip(&best).any(|(other, it)| is_namesake(other) && *it > THRESHOLD)
        {
            best.iter_mut().zip(candidates).filter(|(_, other)| !is_namesake(other)).for_each(|(it, _)| *it *= 0.85);
        }
        best
    }

    pub fn compare(&self, own: &Features, rivals: &[Features], candidates: &[Features]) -> Vec<f64> {
        if let Some(seed) = self.unguided {
            return candidates.iter().map(|other| by_chance((seed, label(own), label(other), &other.link))).collect();
        }
        let mut ratings = self.compare_in_earnest(own, rivals, candidates);
        // A link to a list is the same link with "View" in front, and its address and classes may well differ.
        if own.kind == Kind::Link {
            let bare = |link: &Features| {
                if link.kind == Kind::Link { apart_from(&link.name, &["view"]) } else { String::new() }
            };
            let names: Vec<String> = candidates.iter().map(bare).collect();
            let by_name = self.likeness(&bare(own), &names.iter().map(String::as_str).collect::<Vec<_>>());
            for ((rating, by_name), other) in ratings.iter_mut().zip(by_name).zip(candidates) {
                if *rating > 0.0 && !self.makes_another_thing(&own.name, &other.name) {
                    *rating = rating.max(by_name * BY_NAME_ALONE);
                }
            }
        }
        ratings
    }

    /// Checks decide the result, so they are judged alike with and without guidance.
    pub fn compare_in_earnest(&self, own: &Features, rivals: &[Features], candidates: &[Features]) -> Vec<f64> {
        let queries = [std::slice::from_ref(own), rivals].concat();
        let scores = self.matcher.score_together(&queries, candidates, self.relation).swap_remove(0);
        let rate = |(score, other): (Score, &Features)| {
            let (own, other) = (label(own), label(other));
            // An embedding alone never chooses a click that destroys something.
            let is_reckless = says_unlike(other, own, &["delete"]) || (says(other, &["delete"]) && !score.is_worded);
            let rating = if is_reckless { 0.0 } else { self.scaled(score) };
            if rating > 0.2 && self.makes_another_thing(own, other) { 0.2 } else { rating }
        };
        scores.into_iter().zip(candidates).map(rate).collect()
    }

    pub fn likeness(&self, text: &str, others: &[&str]) -> Vec<f64> {
        self.matcher.likeness(text, others).into_iter().map(|score| self.scaled(score)).collect()
    }

    /// "New project" is no way to a "New ticket", however alike their forms are.
    pub fn makes_another_thing(&self, own: &str, other: &str) -> bool {
        const MAKING: &[&str] = &["create"];
        // As a noun, "post" is one more word for a page.
        const WRITINGS: &[&str] = &["page", "publish"];
        let names_its_thing = !apart_from(other, &["create", "submit", "save", "item"]).is_empty();
        says(own, MAKING)
            && says(other, MAKING)
            && names_its_thing
            && !(says(own, WRITINGS) && says(other, WRITINGS))
            && self.differ_apart_from(own, other, MAKING)
    }

    pub fn differ_apart_from(&self, own: &str, other: &str, shared: &[&str]) -> bool {
        let [own, other] = [own, other].map(|text| apart_from(text, shared));
        !own.is_empty() && !other.is_empty() && self.likeness(&own, &[&other])[0] < 0.35
    }

    fn scaled(&self, score: Score) -> f64 {
        let threshold = self.matcher.threshold();
        match score.value {
            _ if score.is_opposite => 0.0,
            value if value < threshold => THRESHOLD * value / threshold,
            value => THRESHOLD + (1.0 - THRESHOLD) * (value - threshold) / (1.0 - threshold),
        }
    }
}

/// A widget that is surely no counterpart may still be the best way on, so this spreads the low ratings out.
pub(crate) fn as_promise(rating: f64) -> f64 {
    let odds = rating.clamp(0.001, 0.999) / (1.0 - rating.clamp(0.001, 0.999));
    (THRESHOLD + odds.ln() / 9.0).clamp(0.0, 1.0).max(rating)
}

/// Data is never matched by meaning: a solar panel is no wind turbine.
fn rate_as_data(lesson: &Lesson, candidate: &Features) -> f64 {
    let data = &lesson.data;
    let is_same_sort = lesson.features.first().map_or(1.0, |own| sort_likeness(own, candidate, data));
    let rate = |text: &String| {
        let own = words(text);
        let shared = data.iter().filter(|word| own.contains(word)).count() as f64;
        let foreign = own.iter().filter(|word| !data.contains(word)).count() as f64;
        match shared / data.len().max(1) as f64 {
            1.0 => 0.55 + 0.15 / (1.0 + foreign) + 0.05 * f64::from(own.first() == data.first()) + 0.25 * is_same_sort,
            // The source's name may run on into a summary, where the target's is the bare title.
            0.5.. if foreign == 0.0 && shared >= 2.0 => 0.6,
            _ => 0.0,
        }
    };
    [&candidate.name]
        .into_iter()
        .chain(&candidate.aliases)
        .chain(candidate.beside.first())
        .map(rate)
        .fold(0.0, f64::max)
}

/// A page, a ticket and a product may all have one title, and only their addresses tell which is which.
fn sort_likeness(own: &Features, other: &Features, data: &[String]) -> f64 {
    let [ours, theirs] = [own, other].map(|it| concepts(it.link.split('?').next().unwrap_or_default()));
    let shares_a_concept = ours.iter().any(|concept| theirs.contains(concept)) || ours.len() + theirs.len() == 0;
    let is_addressed_alike = holds_words(&own.link, data) == holds_words(&other.link, data);
    (f64::from(shares_a_concept) + f64::from(is_addressed_alike)) / 2.0
}

/// High enough for any widget to be tried as a counterpart.
fn by_chance(pair: impl Hash) -> f64 {
    let mut hasher = DefaultHasher::new();
    pair.hash(&mut hasher);
    THRESHOLD + (hasher.finish() % 1000) as f64 / 2500.0
}
