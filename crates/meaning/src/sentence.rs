//! Whether two bare texts say the same. Expectations rest on this, so a doubt counts against it.

use crate::Score;
use crate::comparison::{Overlap, differ_in_deleting, differ_in_numbers, have_opposite_terms};
use crate::phrase::Phrase;
use crate::weights::logistic;

/// What is left of the value when one text lacks something that the other's point depends on.
const MISMATCH: f64 = 0.4;

/// The same when each has a word in place of the other's, as "Blue teapot" and "Red teapot" do.
const SUBSTITUTION: f64 = 0.6;

pub const SAME: Score = Score { value: 1.0, is_worded: true, is_opposite: false };

pub fn likeness(one: &Phrase, other: &Phrase, cosine: Option<f64>) -> Score {
    if one.words == other.words && !one.words.is_empty() {
        return SAME;
    }
    let is_about_success = one.mentions("success") || other.mentions("success");
    let (one, other) = (&stated(one), &stated(other));
    let overlap = Overlap::of(one, other).mean();
    let is_akin = overlap > 0.25 || is_about_success || cosine.is_some_and(|cosine| cosine > 0.5);
    let differ_in = |name| one.mentions(name) != other.mentions(name);
    let differ_in_outcome = one.is_negative() != other.is_negative() || differ_in("cancelled") || differ_in("pending");
    let is_opposite = have_opposite_terms(one, other) && !(one.is_negative() && other.is_negative())
        || differ_in_deleting(one, other)
        || differ_in_outcome && is_akin;
    let unknown = unknown_share(one).max(unknown_share(other));

    let mut value = blend(overlap, cosine, unknown);
    if overlap > 0.3 && has_strange_term(one, other) && has_strange_term(other, one) {
        value *= SUBSTITUTION;
    }
    // A text in a language that the lexicon lacks can't show whether anything was done.
    let is_understood = unknown < 1.0 || overlap > 0.0;
    let lacks_number = one.numbers.len() > other.numbers.len();
    if is_understood && is_done(one) != is_done(other) || lacks_number || differ_in_numbers(one, other) {
        value *= MISMATCH;
    }
    Score::new(value, overlap > 0.4, is_opposite)
}

/// Where the lexicon knows every word, it knows better than the model.
fn blend(overlap: f64, cosine: Option<f64>, unknown: f64) -> f64 {
    let by_words = logistic(9.0 * (overlap - 0.56));
    let Some(cosine) = cosine else { return by_words };
    let trust = 0.15 + 0.7 * unknown * (1.0 - overlap);
    (1.0 - trust) * by_words + trust * logistic(10.0 * (cosine - 0.68))
}

/// Whether it tells of something that has happened, and not of something to do: "Complete your order" doesn't.
fn is_done(phrase: &Phrase) -> bool {
    let words = &phrase.words;
    let is_command =
        words.iter().find(|word| *word != "please").is_some_and(|word| word == "complete") && words.len() > 1;
    let is_to_come = words.windows(2).any(|pair| pair[1] == "be" && matches!(pair[0].as_str(), "will" | "to" | "can"));
    !is_command && !is_to_come && ["success", "removed", "cancelled"].iter().any(|name| phrase.mentions(name))
}

/// "Could not be saved" and "successfully removed" don't say that anything was saved.
fn stated(phrase: &Phrase) -> Phrase {
    let mut stated = phrase.clone();
    if phrase.is_negative() || phrase.mentions("removed") || phrase.mentions("cancelled") {
        stated.terms.retain(|term| term.concept.is_none_or(|concept| concept.name() != "success"));
    }
    stated
}

fn has_strange_term(one: &Phrase, other: &Phrase) -> bool {
    one.terms.iter().any(|term| term.is_telling() && other.terms.iter().all(|other| term.likeness(other) == 0.0))
}

fn unknown_share(phrase: &Phrase) -> f64 {
    phrase.terms.iter().filter(|term| term.concept.is_none()).count() as f64 / phrase.terms.len().max(1) as f64
}
