//! What tells apart fields that ask for the same thing, such as the parts of a phone number.

use crate::comparison::ratio;
use crate::profile::Profile;
use crate::score::{Signal, flag};

const MOST_LETTERS: usize = 60;

pub fn signals(query: &Profile, candidate: &Profile) -> [Signal; 3] {
    let as_input = flag(query.features.kind.is_input());
    let lengths = query.features.max_length.zip(candidate.features.max_length);
    let apart = f64::from(ordinal(query).abs_diff(ordinal(candidate)));
    [
        ("length", lengths.map_or(0.0, |(one, other)| ratio(one as f64, other as f64) - 0.5)),
        ("ordinal", -as_input * apart / (apart + 1.0)),
        ("identifier-spelling", as_input * spelling(query, candidate)),
    ]
}

/// The digit that its identifiers end with: `phone2` is the second of its sort, and `phone` the first.
fn ordinal(profile: &Profile) -> u8 {
    let digit = profile.identifiers.words.last().and_then(|word| word.parse().ok());
    digit.filter(|digit| *digit < 10).unwrap_or(1)
}

fn spelling(query: &Profile, candidate: &Profile) -> f64 {
    let letters = |profile: &Profile| -> String {
        let letters = profile.identifiers.words.iter().flat_map(|word| word.chars());
        letters.rev().take(MOST_LETTERS).collect()
    };
    let (ours, theirs) = (letters(query), letters(candidate));
    if ours.is_empty() || theirs.is_empty() { 0.0 } else { strsim::sorensen_dice(&ours, &theirs) }
}
