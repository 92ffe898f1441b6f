//! What an actor or the system does, or fails to do, in a condition.

use super::predicate::already;
use super::{Reader, Reading, Tone, quantities};
use crate::Kind;
use crate::language::{Clause, Form, List, Party, Phrase, Set, Word, Words, participle, present};

impl Reader<'_> {
    pub(super) fn of_party(self, clause: &Clause, words: &[Word]) -> Vec<Reading> {
        let who = self.phrase(clause.subject).map_or_else(|| "user".to_owned(), |it| it.name());
        let predicate = clause.predicate;
        let is_negated = clause.is_negated();
        if let Some(deed) = predicate.after("able to").filter(|_| !is_negated) {
            return self.deed(deed);
        }
        if let Some(attempt) = inability(predicate).or(predicate.after("able to")) {
            if let [verb] = attempt
                && clause.party != Some(Party::Person)
            {
                return vec![Reading::yes(&format!("{who} {}", present(&verb.lower)), Tone::Sound).negated_if(true)];
            }
            return self.failure(attempt);
        }
        // "The guest is under 18"
        let is_aged = clause.party == Some(Party::Person) && clause.verb.is_none() && !clause.is_possession();
        if let Some(age) = self.comparison("age", predicate).filter(|it| {
            is_aged
                && it.limits.first().is_some_and(|it| it.unit.is_none())
                && predicate.last().is_some_and(|it| it.number().is_some())
        }) {
            return vec![age.negated_if(is_negated)];
        }
        let counted = quantities(words, self.parties);
        if !counted.is_empty() {
            return counted.into_iter().map(|reading| reading.negated_if(is_negated)).collect();
        }
        let Some(verb) = clause.verb.filter(|_| !clause.is_possession()) else {
            let reading = if clause.is_possession() { self.having(&who, clause) } else { self.being(&who, clause) };
            return reading.into_iter().collect();
        };
        if let Some(reading) = self.comparison(&who, clause.rest).or_else(|| self.comparison(&who, predicate)) {
            return vec![reading.negated_if(is_negated)];
        }
        if is_negated && !verb.does("exist respond") {
            return self.failure(predicate);
        }
        let link = clause.rest.locate("that").or(clause.rest.locate("message|error of").map(|message| message + 1));
        if let Some(that) = link.filter(|that| *that < 5 && verb.is(Set::Shows)) {
            return self.read(&clause.rest[that + 1..]).into_iter().filter(|it| it.tone == Tone::Fault).collect();
        }
        if verb.is(Set::Notices) || verb.does("receive get return give meet") {
            let said = clause.rest.skipping(|word| word.among("that out"));
            let is_reaction = clause.party == Some(Party::System) && verb.does("report return give indicate signal");
            let is_message = self.phrase(said).is_some_and(|it| it.head().among("message error") && is_reaction);
            let said = said.iter().filter(|word| !word.among("as")).cloned().collect::<Vec<_>>();
            let said = &said[..];
            let mut found = if is_message { Vec::new() } else { self.read(said) };
            found.retain(|reading| !reading.is_weak);
            if !found.is_empty() || clause.party == Some(Party::System) {
                return found;
            }
        }
        if clause.has_helper("already")
            || verb.has_form(Form::Past)
                && clause.has_helper("has have")
                && !verb.is_any(&[Set::Enters, Set::Picks, Set::Cancels])
                && !verb.does("leave")
        {
            let name = self.phrase(clause.rest).map_or(who, |object| object.name());
            let reading = Reading::holds(&name, &verb.lower, Tone::Neutral);
            return vec![if clause.has_helper("already") { already(reading) } else { reading }];
        }
        if verb.does("fail time crash exist respond") {
            return vec![self.doing(&who, verb, clause).negated_if(is_negated)];
        }
        if clause.party == Some(Party::System) && !verb.is(Set::Refuses) {
            let is_reaction = verb.is_any(&[Set::Shows, Set::Asks]);
            return (!is_reaction).then(|| self.doing(&who, verb, clause).weak()).into_iter().collect();
        }
        self.deed(predicate)
    }

    fn having(self, who: &str, clause: &Clause) -> Option<Reading> {
        let reading = self.existence(clause.rest, clause.is_negated()).pop()?;
        let is_usual = clause.subject.last().is_some_and(|word| word.is_any(&[Set::Person, Set::System, Set::Pronoun]));
        Some(if is_usual { reading } else { Reading { name: format!("{who} {}", reading.name), ..reading } })
    }

    /// A person can be many things at once, so each gets a parameter of its own.
    fn being(self, who: &str, clause: &Clause) -> Option<Reading> {
        let first = clause.rest.first()?;
        if first.among("a an")
            && clause.party == Some(Party::Person)
            && self.phrase(clause.rest).is_some_and(|it| it.states().next().is_none())
        {
            let roles = Reading {
                stated: List::of(clause.rest, self.parties).names().0,
                ..Reading::new("actor", "", "other", Tone::Named)
            };
            return Some(roles).filter(|it| !it.stated.is_empty()).map(|it| it.negated_if(clause.is_negated()));
        }
        let is_told = first.is_any(&[Set::Shows, Set::Asks]) || first.does("return take send bring give direct");
        let reading = self.complement(who, clause.rest).filter(|_| !is_told)?;
        let is_own = clause.party == Some(Party::System) || !reading.limits.is_empty() || reading.tone == Tone::Named;
        let is_plain = first.among("valid invalid found unknown");
        let reading = match () {
            () if is_own || is_plain => reading,
            () => Reading::yes(&format!("{who} {}", reading.stated[0]), reading.tone),
        };
        Some(if clause.has_helper("already") { already(reading) } else { reading }.negated_if(clause.is_negated()))
    }

    /// The words start with the verb of what could not be done.
    pub(super) fn failure(self, words: &[Word]) -> Vec<Reading> {
        let [verb, rest @ ..] = words.skipping(|word| word.is(Set::Adverb) || word.among("be")) else {
            return Vec::new();
        };
        let base = verb.base().unwrap_or(&verb.lower);
        if verb.is(Set::Intends)
            && let Some(wish) = rest.after("to")
        {
            return self
                .deed(wish)
                .into_iter()
                .map(|reading| Reading { stated: vec!["no".into()], opposite: "yes".into(), ..reading })
                .collect();
        }
        let rest = if verb.does("fill") { rest.skipping(|word| word.among("in out")) } else { rest };
        let of_object = |object: Phrase| match () {
            () if let Some(reading) =
                self.adjectives(&object).filter(|it| it.tone == Tone::Sound && verb.is(Set::Enters)) =>
            {
                reading.negated_if(true)
            }
            () if verb.is_any(&[Set::Enters, Set::Picks]) => {
                Reading::new(&object.name(), "missing", "valid", Tone::Fault)
            }
            () if let Some(reading) = self.adjectives(&object).filter(|_| verb.does("make have get")) => {
                reading.negated_if(true)
            }
            () => Reading::holds(&object.name(), &participle(base), Tone::Sound).negated_if(true),
        };
        let objects = if rest.opens(|word| word.is_conjunction()) { Vec::new() } else { self.subjects(rest) };
        if !objects.is_empty() {
            return objects.into_iter().map(of_object).collect();
        }
        let reading = Reading::yes(&self.deed_name(words), Tone::Sound).negated_if(true);
        vec![if verb.is(Set::Commits) {
            Reading { kind: Kind::Choice, tone: Tone::Neutral, ..reading }
        } else {
            reading
        }]
    }
}

/// What follows "fails to" or "unable to".
pub fn inability(words: &[Word]) -> Option<&[Word]> {
    let openings = ["unable|fails|failed|fail|forgets|neglects|failure to", "not able to", "can|could not"];
    openings.iter().find_map(|opening| words.after(opening))
}
