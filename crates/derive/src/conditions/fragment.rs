//! Conditions without a verb, as titles and guards are: "Wrong PIN", "No seats left", "Network error".

use super::party::inability;
use super::predicate::already;
use super::{Reader, Reading, Tone, quantities};
use crate::language::{Form, Phrase, Relation, Set, Word, Words};

impl Reader<'_> {
    pub(super) fn fragment(self, words: &[Word]) -> Vec<Reading> {
        if let Some(attempt) = inability(words) {
            return self.failure(attempt);
        }
        let counted = quantities(words, self.parties);
        if !counted.is_empty() {
            return counted;
        }
        let first = &words[0];
        if first.cancels() || words.len() < 4 && words.last().is_some_and(Word::cancels) {
            let name = if first.is(Set::Cancels) && !first.is_participle() {
                self.deed_name(words)
            } else {
                let is_object = |word: &&Word| {
                    word.is_content()
                        && !word.is_participle()
                        && !word.cancels()
                        && !word.is(Set::Control)
                        && self.parties.of(word).is_none()
                };
                format!("cancel {}", words.iter().find(is_object).map_or("", Word::spelled))
            };
            return vec![Reading::deed(name.trim(), Tone::Cancelling)];
        }
        if let [_, done] = words
            && first.among("already")
        {
            return vec![Reading::yes(&format!("already {}", done.lower), Tone::Fault)];
        }
        if let [state] | [_, state] = words
            && (words.len() == 1 || first.among("not"))
            && (state.state().is_some() || state.is_participle())
        {
            return self
                .complement(super::UNNAMED, &words[words.len() - 1..])
                .map(|it| it.negated_if(words.len() > 1))
                .into_iter()
                .collect();
        }
        if let Some(phrase) = words.after("not").and_then(|_| self.phrase(words)).and_then(|it| self.adjectives(&it)) {
            return vec![phrase];
        }
        if first.among("no") {
            return self.existence(words, false);
        }
        let is_predicate = |index: &usize| {
            let word = &words[*index];
            let is_described = word.is_participle() || word.state().is_some();
            let is_last = !words[index + 1..].opens(|next| next.is_content() && next.state().is_none());
            let is_symbol = word.among("= == != ≠")
                || Relation::starting(&words[*index..]).is_some() && !word.is(Set::Bound) && !word.is_participle();
            let is_late = words[..*index].iter().any(|it| it.is_content() && it.state().is_none());
            is_late
                && (word.among("not already too out") || is_symbol || is_described && is_last && !word.is(Set::Filler))
        };
        if let Some(start) = (1..words.len()).find(is_predicate) {
            let found = self.elliptic(&words[..start], &words[start..]);
            if !found.is_empty() {
                return found;
            }
        }
        let is_command = first.has_form(Form::Progressive)
            || first.verb.is_some_and(|(_, form)| form != Form::Past) && words[1..].opens(|next| !next.is_content());
        let mut found: Vec<Reading> = self.subjects(words).iter().filter_map(|phrase| self.telling(phrase)).collect();
        if found.is_empty()
            && (is_command || first.is_any(&[Set::Enters, Set::Presses, Set::Refuses]) && words.len() > 1)
        {
            found = self.deed(words).into_iter().map(Reading::weak).collect();
        } else if let Some(phrase) = self.phrase(words).filter(|_| found.is_empty()) {
            found.push(Reading::deed(&phrase.name(), Tone::Neutral).weak());
        }
        found
    }

    /// "Money not removed"
    fn elliptic(self, subject: &[Word], predicate: &[Word]) -> Vec<Reading> {
        let rest = predicate.skipping(|word| word.among("not already"));
        let marks = &predicate[..predicate.len() - rest.len()];
        let read = |subject: &Phrase| {
            let own = self.telling(subject).filter(|_| !rest.opens(|word| word.state().is_some()) && marks.is_empty());
            let said = || {
                let reading = self.complement(&subject.name(), rest)?;
                let reading = if marks.locate("already").is_some() { already(reading) } else { reading };
                Some(reading.negated_if(marks.locate("not").is_some()))
            };
            own.or_else(said)
        };
        self.subjects(subject).iter().filter_map(read).collect()
    }

    /// A phrase that is a condition by itself.
    fn telling(self, phrase: &Phrase) -> Option<Reading> {
        if phrase.head().is(Set::Fault) { Some(self.fault(phrase)) } else { self.adjectives(phrase) }
    }

    /// The phrase names an error: "error in the data", "lack of stock".
    pub(super) fn fault(self, phrase: &Phrase) -> Reading {
        let place = phrase.rest.after("in|of|with").and_then(|rest| self.phrase(rest));
        match place {
            Some(place) if phrase.head().among("lack") => {
                Reading::new(&place.name(), "insufficient", "sufficient", Tone::Fault)
            }
            Some(place) if place.head().is(Set::Data) => Reading::new(&place.name(), "invalid", "valid", Tone::Fault),
            Some(place) if phrase.nouns.len() == 1 => {
                Reading::yes(&format!("{} {}", place.name(), phrase.name()), Tone::Fault)
            }
            _ => Reading::yes(&phrase.name(), Tone::Fault),
        }
    }

    /// What follows "there is".
    pub(super) fn existence(self, words: &[Word], is_negated: bool) -> Vec<Reading> {
        let counted = quantities(words, self.parties).into_iter().next();
        let Some(phrase) = self.phrase(words) else { return counted.into_iter().collect() };
        let reading = counted.or_else(|| self.adjectives(&phrase)).unwrap_or_else(|| {
            let said = phrase.rest.first().filter(|word| word.is_participle() || word.state().is_some());
            let said = said.and_then(|word| self.complement(&phrase.name(), std::slice::from_ref(word)));
            let plain = if phrase.head().is(Set::Fault) {
                self.fault(&phrase)
            } else {
                Reading::yes(&phrase.name(), Tone::Neutral)
            };
            said.filter(|_| !phrase.head().is(Set::Fault)).unwrap_or(plain).negated_if(phrase.is_denied())
        });
        vec![reading.negated_if(is_negated)]
    }
}
