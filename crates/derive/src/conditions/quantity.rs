//! Names what a comparison with a number is about.

use super::Reading;
use crate::language::{Clause, Form, Limit, Parties, Phrase, Set, StatedLimit, Word, Words, limits};

/// The limits as they are stated, whatever "not" stands before their verb.
pub fn quantities(words: &[Word], parties: &Parties) -> Vec<Reading> {
    grouped(words, |StatedLimit { limit, words: place, .. }| {
        measured(&words[..place.start], &words[place.clone()], &words[place.end..], limit, parties)
    })
}

/// The two ends of a range make one reading.
pub(super) fn grouped(words: &[Word], name_of: impl Fn(&StatedLimit) -> Option<String>) -> Vec<Reading> {
    let (mut found, mut previous_end): (Vec<Reading>, usize) = (Vec::new(), 0);
    for stated in limits(words) {
        let (name, between) = (name_of(&stated), &words[previous_end.min(stated.words.start)..stated.words.start]);
        let is_joined = between.len() < 8
            && between.iter().rfind(|word| !word.is_helper()).is_some_and(|it| it.among("and but or"));
        let is_other_end = |last: &&mut Reading| {
            let is_same_thing = between.is_empty() || is_joined || name.as_ref() == Some(&last.name);
            is_same_thing && matches!(&last.limits[..], [first] if first.is_upper() != stated.limit.is_upper())
        };
        if let Some(last) = found.last_mut().filter(is_other_end) {
            last.and_limit(stated.limit, between.locate("or").is_some() && between.locate("and").is_none());
            last.is_outside |= stated.is_outside;
        } else if let Some(name) =
            found.last().filter(|_| is_joined || name.is_none()).map(|last| last.name.clone()).or(name)
        {
            found.push(Reading { bytes: words.bytes(), ..Reading::limited(&name, vec![stated.limit]) });
        }
        previous_end = stated.words.end;
    }
    found
}

fn measured(before: &[Word], own: &[Word], after: &[Word], limit: &Limit, parties: &Parties) -> Option<String> {
    let phrase = |words| Phrase::of(words, parties);
    if own[0].is(Set::Bound)
        && let Some(named) = phrase(&own[1..]).filter(|_| own[1].number().is_none())
    {
        return Some(named.name());
    }
    // "Card number: 13 to 19 digits"
    if let Some(label) = before
        .locate(":")
        .filter(|colon| (1..5).contains(colon) && limit.unit.is_some())
        .and_then(|colon| phrase(&before[..colon]))
    {
        return Some(label.name());
    }
    let is_person = |word: &Word| parties.of(word).is_some();
    let is_age = limit.unit.as_deref() == Some("year")
        && (before.iter().any(is_person) || after.iter().any(|it| it.among("old age older")));
    if is_age {
        return Some("age".to_owned());
    }
    let is_money = own.iter().any(|it| it.text.starts_with(['$', '€', '£']));
    let counted = phrase(after).filter(|it| {
        !it.rest.opens(|word| word.is(Set::Determiner))
            && limit.unit.is_none()
            && !it.head().is(Set::Money)
            && !is_money
    });
    let is_plural = |it: &Phrase| it.head().noun() != it.head().lower || limit.numeral.number == 1.0;
    if let Some(counted) =
        counted.filter(|it| is_plural(it) && !it.modifiers.iter().any(|word| word.is(Set::Determiner)))
    {
        let name = counted.name();
        return if name == "times" || name == "time" {
            Some("attempts".to_owned())
        } else if limit.numeral.number == 1.0 && name == counted.head().noun() {
            Some(name)
        } else {
            Some(format!("number of {name}"))
        };
    }
    // "10 minutes of inactivity"
    if let Some(named) = after.get(1..).and_then(|rest| phrase(rest.after("of")?)).filter(|_| limit.unit.is_some()) {
        return Some(named.name());
    }
    let is_break = |index: &usize| {
        before[*index].among(", ; :") && index + 1 < before.len() || before[*index].is(Set::Subordinator)
    };
    let clause = &before[(0..before.len()).rfind(is_break).map_or(0, |index| index + 1)..];
    let is_link = |word: &Word| {
        word.is_helper()
            || word.is_negation()
            || word.is(Set::Adverb)
            || word.among("of that which with a an , : contain contains exceed fall drop go rise lie")
    };
    let (near, links) = clause.split_ending(is_link);
    let has_verb = links.iter().any(Word::is_helper) && !links.iter().any(|word| word.is(Set::Relative));
    let (lead, _) =
        near.split_ending(|word| word.is_content() && !word.is_participle() && !word.has_form(Form::Present));
    let start = lead.len() + usize::from(lead.last().is_some_and(|word| word.is_helper() || word.among("not to")));
    let adjacent = near.get(start..).and_then(phrase).filter(|it| !has_verb && !is_person(it.head()));
    let whole: Vec<Word> = clause.iter().chain(own).cloned().collect();
    let subject = Clause::of(&whole, parties).map_or(near.len(), |clause| clause.subject.len().min(near.len()));
    // "For a tent the guest count"
    let setting =
        near[..subject].iter().rposition(|word| word.is(Set::Determiner)).filter(|_| near[0].is(Set::Preposition));
    let subject = phrase(&near[setting.unwrap_or(0)..subject]).filter(|it| !is_person(it.head()));
    adjacent.or(subject).map(|it| it.name()).or_else(|| is_money.then(|| "amount".to_owned()))
}
