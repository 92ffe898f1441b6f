//! How two phrases stand to each other.

use crate::lexicon::{self, Link};
use crate::phrase::Phrase;

fn coverage(one: &Phrase, other: &Phrase) -> f64 {
    let (mut found, mut total) = (0.0, 0.0);
    for term in &one.terms {
        found += term.weight * other.terms.iter().map(|other| term.likeness(other)).fold(0.0, f64::max);
        total += term.weight;
    }
    found / f64::max(total, 0.5)
}

pub fn overlap(one: &Phrase, other: &Phrase) -> f64 {
    (coverage(one, other) + coverage(other, one)) / 2.0
}

pub fn are_opposite(one: &Phrase, other: &Phrase) -> bool {
    let own = |one: &Phrase, other: &Phrase| -> Vec<_> {
        one.concepts().filter(|concept| !other.concepts().any(|shared| shared == *concept)).collect()
    };
    let (ours, theirs) = (own(one, other), own(other, one));
    one.is_negated != other.is_negated && overlap(one, other) > 0.4
        || ours.iter().any(|one| theirs.iter().any(|other| lexicon::get().link(*one, *other) == Link::Opposite))
}
