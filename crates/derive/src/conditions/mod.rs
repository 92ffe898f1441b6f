//! What a condition says: which thing it is about, the state that it names, and the other state.

mod comparison;
mod deed;
mod fragment;
mod party;
mod predicate;
mod quantity;
mod reading;
mod split;

pub use quantity::quantities;
pub use reading::{Reading, Tone};
pub use split::conditionals;

use crate::language::{Clause, List, Parties, Phrase, Set, Word, Words};

/// Conditions nest, as in "detects that it finds that…", no deeper than this.
const DEEPEST: usize = 4;

/// The name in a reading of "if valid" or "if it is valid", which is about whatever came before.
pub const UNNAMED: &str = "";

#[derive(Clone, Copy)]
pub struct Reader<'parties> {
    parties: &'parties Parties,
    depth: usize,
}

impl<'parties> Reader<'parties> {
    pub fn new(parties: &'parties Parties) -> Self {
        Self { parties, depth: 0 }
    }

    /// One reading for each thing that the words say something about.
    pub fn read(self, words: &[Word]) -> Vec<Reading> {
        if self.depth >= DEEPEST {
            return Vec::new();
        }
        let inner = Self { depth: self.depth + 1, ..self };
        let mut all = Vec::new();
        for part in split::conjuncts(split::without_setting(words), self.parties) {
            let part = &part[..];
            let mut readings = match Clause::of(part, self.parties) {
                Some(clause) => inner.clause(&clause, part),
                None => inner.fragment(part),
            };
            readings.iter_mut().for_each(|reading| reading.bytes = part.bytes());
            all.extend(readings);
        }
        all.retain(|reading| !reading.stated.is_empty());
        all
    }

    fn clause(self, clause: &Clause, words: &[Word]) -> Vec<Reading> {
        if let Some(said) = clause.rest.after("that").filter(|_| clause.verb.is_some() && !clause.is_negated()) {
            return self.read(said);
        }
        if words.after("there").is_some() {
            return self.existence(clause.rest, clause.is_negated());
        }
        if words.after("it|this|that").is_some()
            && clause.subject.len() == 1
            && clause.verb.is_none()
            && !clause.is_possession()
        {
            let said = self.phrase(clause.rest).and_then(|phrase| self.adjectives(&phrase));
            let said = said.or_else(|| self.complement(UNNAMED, clause.rest));
            return said.map(|reading| reading.negated_if(clause.is_negated())).into_iter().collect();
        }
        if clause.party.is_some() || clause.subject.opens(|word| word.is(Set::Pronoun)) {
            return self.of_party(clause, words);
        }
        self.subjects(clause.subject).iter().filter_map(|subject| self.of_thing(subject, clause)).collect()
    }

    fn subjects<'words>(self, words: &'words [Word]) -> Vec<Phrase<'words>> {
        let list = List::of(words, self.parties);
        let is_plain = list.items.first().is_some_and(|item| !item.iter().any(|word| word.is(Set::Preposition)));
        let items = if is_plain { list.items } else { vec![words] };
        items.into_iter().filter_map(|item| self.phrase(item)).collect()
    }

    fn phrase<'words>(self, words: &'words [Word]) -> Option<Phrase<'words>> {
        Phrase::of(words, self.parties)
    }
}
