//! A text as the terms that it is made of.

use crate::lexicon::{self, Concept, Link};
use rust_stemmers::{Algorithm, Stemmer};

const MOST_TERMS: usize = 32;
const FAINT: f64 = 0.2;

/// One of the lexicon's phrases, or any other word.
#[derive(Clone, Debug)]
pub struct Term {
    pub stems: Vec<String>,
    pub concept: Option<Concept>,
    pub weight: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Phrase {
    pub terms: Vec<Term>,
    pub numbers: Vec<String>,
    pub is_negated: bool,
}

pub fn stem(word: &str) -> String {
    Stemmer::create(Algorithm::English).stem(word).into_owned()
}

impl Phrase {
    pub fn of(text: &str) -> Self {
        let lexicon = lexicon::get();
        let lists = &lexicon.lists;
        let words = lexicon.words(text);
        let words: Vec<&str> = words
            .iter()
            .filter(|word| !lists.articles.has(word))
            .map(|word| lexicon.known_form(word).unwrap_or(word))
            .collect();
        let mut phrase = Self::default();
        let mut rest = words.as_slice();
        while let Some(&word) = rest.first() {
            let found = lexicon.phrase_at(rest);
            let (taken, after) = rest.split_at(found.map_or(1, |(_, length)| length));
            rest = after;
            let is_number = word.chars().all(char::is_numeric);
            if is_number {
                phrase.numbers.push(word.to_owned());
            }
            if found.is_none() && lists.negations.has(word) {
                phrase.is_negated = true;
            } else if found.is_some() || !lists.stop.has(word) {
                let is_faint = found.is_none() && (is_number || lists.faint.has(word));
                phrase.add(Term {
                    stems: taken.iter().map(|word| stem(word)).collect(),
                    concept: found.map(|(concept, _)| concept),
                    weight: if is_faint { FAINT } else { 1.0 },
                });
            }
        }
        phrase
    }

    fn add(&mut self, term: Term) {
        if self.terms.len() < MOST_TERMS && !self.terms.iter().any(|known| known.stems == term.stems) {
            self.terms.push(term);
        }
    }

    pub fn concepts(&self) -> impl Iterator<Item = Concept> + Clone {
        self.terms.iter().filter_map(|term| term.concept)
    }
}

impl Term {
    pub fn likeness(&self, other: &Self) -> f64 {
        if self.stems == other.stems {
            return 1.0;
        }
        match self.concept.zip(other.concept).map(|(one, other)| lexicon::get().link(one, other)) {
            Some(Link::Same) => 0.9,
            Some(Link::Near) => 0.7,
            Some(Link::Related) => 0.45,
            Some(Link::Opposite) => 0.0,
            _ if self.stems.iter().any(|stem| other.stems.contains(stem)) => 0.3,
            _ => 0.0,
        }
    }
}
