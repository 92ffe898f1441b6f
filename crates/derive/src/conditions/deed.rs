//! What a person does in a condition: a choice, or a faulty input.

use super::{Reader, Reading, Tone};
use crate::language::{Form, List, Party, Phrase, Set, Shape, State, Word, Words, participle, present};
use crate::{Kind, Rule};

impl Reader<'_> {
    /// The words start with the verb of what a person does.
    pub(super) fn deed(self, words: &[Word]) -> Vec<Reading> {
        let [verb, rest @ ..] = words.skipping(|word| word.is(Set::Adverb)) else { return Vec::new() };
        let (is_wish, after_not) =
            (verb.is_any(&[Set::Intends, Set::Tries]), rest.after("not to").or(rest.after("to not")));
        if let Some(unwanted) = after_not.filter(|_| is_wish) {
            return vec![Reading::deed(&format!("cancel {}", self.deed_name(unwanted)), Tone::Cancelling)];
        }
        if let Some(wish) = rest.after("to").filter(|_| is_wish) {
            return Reader { depth: self.depth + 1, ..self }.deed(wish);
        }
        let rest =
            rest.skipping(|word| word.among("on in out for") && verb.is_any(&[Set::Presses, Set::Enters, Set::Asks]));
        let object = self.phrase(rest);
        if verb.cancels() {
            return vec![Reading::deed(&self.deed_name(words), Tone::Cancelling)];
        }
        if let Some(word) = object.iter().flat_map(|it| it.nouns).find(|word| word.cancels()) {
            return vec![Reading::deed(word.base().unwrap_or("cancel"), Tone::Cancelling)];
        }
        if verb.does("leave")
            && let Some(blank) = rest.iter().find(|word| word.among("blank empty"))
        {
            let fields = self.subjects(rest.until(|word| word.among("blank empty")));
            return fields
                .iter()
                .map(|field| Reading::new(&field.name(), &blank.lower, "valid", Tone::Fault))
                .collect();
        }
        let faults: Vec<Reading> = self.subjects(rest).iter().filter_map(|object| self.described(object)).collect();
        let Some(object) = object.filter(|_| faults.is_empty()) else {
            return if faults.is_empty() { vec![Reading::deed(&self.deed_name(words), Tone::Neutral)] } else { faults };
        };
        if verb.is(Set::Refuses) {
            let refused = participle(verb.base().unwrap_or("refuse"));
            let granted = State::named(&refused).map_or("confirmed".to_owned(), |state| state.opposite);
            let reading = Reading::new(&object.name(), &refused, &granted, Tone::Neutral);
            return vec![Reading { kind: Kind::Choice, rule: Rule::ActorsVerb, ..reading }];
        }
        if let Some(wanted) =
            object.rest.after("instead of").and_then(|rest| self.phrase(rest)).filter(|_| verb.is(Set::Enters))
        {
            return vec![Reading::new(&wanted.name(), &format!("{} instead", object.name()), "valid", Tone::Fault)];
        }
        if (verb.is(Set::Presses) || verb.does("check")) && (object.is_control() || object.is_quoted()) {
            let label = object.nouns.iter().find(|word| word.shape == Shape::Quotation).map(std::slice::from_ref);
            let label = label.unwrap_or(object.nouns.until(|word| word.is(Set::Control)));
            let purpose = object.rest.after("to|for").filter(|rest| label.is_empty() && !rest.is_empty());
            let name = purpose.map_or_else(|| label.spelled(), |purpose| self.deed_name(purpose));
            return (!name.is_empty()).then(|| Reading::deed(&name, Tone::Neutral)).into_iter().collect();
        }
        let list = List::of(rest, self.parties);
        if list.is_exclusive && list.items.iter().all(|item| item.len() < 4) {
            let reading = Reading::deed(&self.deed_name(&words[..1]), Tone::Neutral);
            return vec![Reading {
                stated: list.names().0,
                opposite: "none".into(),
                rule: Rule::Conjunction,
                ..reading
            }];
        }
        let reading = Reading::deed(&self.deed_name(words), Tone::Neutral);
        vec![if verb.is(Set::Enters) && !verb.does("attach upload") { reading.weak() } else { reading }]
    }

    /// "an invalid date", "an amount that exceeds the limit"
    fn described(self, object: &Phrase) -> Option<Reading> {
        let name = object.name();
        if let Some(reading) = self.adjectives(object).filter(|it| it.tone != Tone::Sound && it.tone != Tone::Neutral) {
            return Some(reading);
        }
        if object.is_denied() {
            return Some(Reading::new(&name, "missing", "valid", Tone::Fault));
        }
        if object.head().is(Set::Fault) {
            return Some(self.fault(object));
        }
        if let Some(clause) = object.rest.after("whose") {
            return self.read(clause).into_iter().next();
        }
        if object.rest.after("that|which").is_none() {
            return self.comparison(&name, object.rest);
        }
        // With the thing in place of "that", it is a clause like any other.
        let clause: Vec<Word> = object.nouns.iter().chain(&object.rest[1..]).cloned().collect();
        self.read(&clause).into_iter().next()
    }

    /// "save post"
    pub(crate) fn deed_name(self, words: &[Word]) -> String {
        let [verb, rest @ ..] = words else { return String::new() };
        let listed = verb.base().filter(|base| verb.lower.starts_with(&base[..1]));
        let base = listed.map_or_else(|| verb.noun(), str::to_owned);
        let base = if verb.shape == Shape::Quotation { verb.lower.clone() } else { base };
        let link = rest.until(|word| !word.is(Set::Preposition) && !word.among("out up off back"));
        let object = self
            .phrase(&rest[link.len()..])
            .filter(|it| (!it.is_control() || it.nouns.len() > 1) && self.parties.of(it.head()) != Some(Party::System));
        let role = object.as_ref().and_then(|it| self.phrase(it.rest.after("as")?));
        match (role, object) {
            (Some(role), _) => format!("{base} as {}", role.name()),
            (None, Some(object)) => {
                let varying = object
                    .modifiers
                    .iter()
                    .filter(|word| word.is(Set::Varying) || word.among("another"))
                    .map(|word| word.lower.clone());
                let parts = [base, link.spelled()].into_iter().chain(varying).chain([object.name()]);
                parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
            }
            (None, None) if link.opens(|word| word.among("in out up off back")) => format!("{base} {}", link[0].lower),
            (None, None) => {
                if verb.has_form(Form::Past) {
                    present(&base)
                } else {
                    base
                }
            }
        }
    }
}
