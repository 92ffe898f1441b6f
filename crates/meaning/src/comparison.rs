//! How two phrases stand to each other.

use crate::lexicon::{Family, Link};
use crate::phrase::{Phrase, Term};

/// Keeps two phrases that share only a faint word from counting as equal.
const LEAST_WEIGHT: f64 = 0.5;

/// A term and how much it counts.
pub type Weighed<'a> = (&'a Term, f64);

/// How much of each side the other one says too, from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct Overlap(f64, f64);

impl Overlap {
    pub fn of(one: &Phrase, other: &Phrase) -> Self {
        Self(coverage(weighed(one), weighed(other)), coverage(weighed(other), weighed(one)))
    }

    pub fn of_bags(one: &[Weighed], other: &[Weighed]) -> Self {
        let (one, other) = (one.iter().copied(), other.iter().copied());
        Self(coverage(one.clone(), other.clone()), coverage(other, one))
    }

    pub fn mean(self) -> f64 {
        (self.0 + self.1) / 2.0
    }

    /// 1 when one says all that the other does, and perhaps more.
    pub fn greater(self) -> f64 {
        self.0.max(self.1)
    }
}

fn weighed(phrase: &Phrase) -> impl Iterator<Item = Weighed<'_>> + Clone {
    phrase.terms.iter().map(|term| (term, term.weight))
}

fn coverage<'a>(one: impl Iterator<Item = Weighed<'a>>, other: impl Iterator<Item = Weighed<'a>> + Clone) -> f64 {
    let (mut found, mut total) = (0.0, 0.0);
    for (term, weight) in one {
        found += weight * other.clone().map(|(other, _)| term.likeness(other)).fold(0.0, f64::max);
        total += weight;
    }
    found / f64::max(total, LEAST_WEIGHT)
}

/// The terms that the other phrase has no synonym of.
fn own<'a>(one: &'a Phrase, other: &'a Phrase) -> impl Iterator<Item = &'a Term> {
    one.terms.iter().filter(|term| !other.terms.iter().any(|other| term.likeness(other) > 0.8))
}

/// Whether the lexicon, or a prefix such as "un", sets a term of one against a term of the other.
pub fn have_opposite_terms(one: &Phrase, other: &Phrase) -> bool {
    own(one, other).any(|ours| {
        own(other, one).any(|theirs| {
            ours.concept.zip(theirs.concept).is_some_and(|(ours, theirs)| ours.link(theirs) == Link::Opposite)
                || ours.reverses(theirs)
                || theirs.reverses(ours)
        })
    })
}

/// Whether only one of them deletes the thing that both name, as with "Cart" and "Remove from cart".
pub fn differ_in_deleting(one: &Phrase, other: &Phrase) -> bool {
    let deletes = |phrase: &Phrase| phrase.mentions("delete") || phrase.mentions("removed");
    let may_delete = |phrase: &Phrase| deletes(phrase) || phrase.mentions("reset") || phrase.mentions("empty");
    let mut things = one.terms.iter().filter(|term| term.is_telling() && term.family() != Some(Family::Action));
    (deletes(one) && !may_delete(other) || deletes(other) && !may_delete(one))
        && things.any(|thing| other.terms.iter().any(|other| thing.likeness(other) > 0.6))
}

pub fn differ_in_numbers(one: &Phrase, other: &Phrase) -> bool {
    let has_own = |one: &Phrase, other: &Phrase| one.numbers.iter().any(|number| !other.numbers.contains(number));
    let is_reordered = one.numbers.len() == other.numbers.len() && one.numbers != other.numbers;
    is_reordered || has_own(one, other) && has_own(other, one)
}

/// Dice's coefficient of the words as they are written.
pub fn shared_words(one: &[String], other: &[String]) -> f64 {
    let found = |one: &[String], other: &[String]| one.iter().filter(|word| other.contains(word)).count();
    (found(one, other) + found(other, one)) as f64 / (one.len() + other.len()).max(1) as f64
}

/// The smaller of two sizes as a share of the larger. Neither counts as less than 1.
pub fn ratio(one: f64, other: f64) -> f64 {
    one.min(other).max(1.0) / one.max(other).max(1.0)
}
