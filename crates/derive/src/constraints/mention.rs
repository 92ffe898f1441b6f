//! Where a sentence names some of a parameter's values.

use std::ops::Range;

use crate::assemble::Merged;
use crate::candidate::Test;
use crate::language::{Set, Word, Words, limits};
use crate::naming::key;
use crate::values::Settled;
use crate::{Evidence, Rule, Sense};

#[derive(Clone)]
pub struct Mention {
    pub parameter: usize,
    pub values: Vec<bool>,
    /// With any "except" or "not" that belongs to it.
    pub words: Range<usize>,
    pub is_limit: bool,
}

impl Mention {
    /// `sentence` is where the words stand.
    pub fn of(parameter: usize, merged: &Merged, words: &[Word], sentence: &Evidence) -> Option<Self> {
        let nouns: Vec<String> = words.iter().map(|word| key(&word.text).concat()).collect();
        let place = |name: &str| {
            let wanted = key(name);
            let length = |start: usize| {
                if nouns[start] == wanted.concat() {
                    Some(1)
                } else {
                    nouns[start..].starts_with(&wanted).then_some(wanted.len())
                }
            };
            (0..nouns.len()).filter(|_| !wanted.is_empty()).find_map(|start| Some(start..start + length(start)?))
        };
        let is_here = |it: &Evidence| sentence.holds(it);
        let numbers = || merged.values.iter().filter(|it| it.number.is_some());
        if numbers().any(|it| it.value.evidence.iter().any(is_here))
            || numbers().next().and(place(&merged.parameter.name)).is_some()
        {
            let mut own = limits(words);
            own.retain(|stated| numbers().any(|it| it.number == Some(stated.limit.numeral.number)));
            let (words, is_outside) = (own.first()?.words.start..own.last()?.words.end, own[0].is_outside);
            let test = Test::Within(own.into_iter().map(|it| it.limit).collect());
            let values = merged.passing(&if is_outside { test.negated() } else { test });
            return Some(Self { parameter, values, words, is_limit: true });
        }
        let of_value = |it: &Settled| match it.value.sense {
            Sense::Literal => place(&it.value.name).filter(|place| {
                let is_deed = it.value.evidence[0].rule == Rule::ActorsVerb;
                let is_verb =
                    words[..place.start].last().is_some_and(|word| word.is_helper() || word.among("not to only or"));
                !words[place.end - 1].owns && (is_verb || !is_deed)
            }),
            Sense::Tick(true) if !it.value.negative => {
                // "breakfast" stands for "add breakfast", but "booking" not for "cancel booking".
                let takes =
                    |(verb, _): &(&str, &str)| ["add", "include", "choose", "select", "use", "request"].contains(verb);
                let object = merged.parameter.name.split_once(' ').filter(takes);
                place(&merged.parameter.name).or_else(|| place(object?.1))
            }
            _ => None,
        };
        let places: Vec<Option<Range<usize>>> = merged.values.iter().map(of_value).collect();
        let (start, end) =
            (places.iter().flatten().map(|it| it.start).min()?, places.iter().flatten().map(|it| it.end).max()?);
        let inversion = inversion(&words[..start]);
        let is_meant =
            |(place, it): (&Option<_>, &Settled)| place.is_some() != inversion.is_some() && !it.value.negative;
        let values = places.iter().zip(&merged.values).map(is_meant).collect();
        Some(Self { parameter, values, words: inversion.unwrap_or(start)..end, is_limit: false })
    }
}

/// Where "except", "other than" or the "not" of "is not" starts, if the words end with one.
fn inversion(before: &[Word]) -> Option<usize> {
    let (before, _) = before.split_ending(|word| word.is(Set::Determiner) || word.among("for in on of"));
    match before {
        [.., last] if last.among("except outside excluding") => Some(before.len() - 1),
        [.., first, _] if before[before.len() - 2..].after("other|apart than|from").is_some() && first.is_content() => {
            Some(before.len() - 2)
        }
        [.., verb, last] if verb.among("is are") && last.among("not") => Some(before.len() - 1),
        _ => None,
    }
}

impl Evidence {
    pub(super) fn holds(&self, part: &Self) -> bool {
        self.file == part.file && (self.span.start..self.span.end).contains(&part.span.start)
    }
}
