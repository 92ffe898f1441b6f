//! The concepts of interfaces, the phrases that name them, and how they stand to each other.

use crate::split::{split, stem};
use serde::Deserialize;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::LazyLock;

const FILES: [(Family, &str); 4] = [
    (Family::Action, include_str!("../lexicon/actions.toml")),
    (Family::Thing, include_str!("../lexicon/things.toml")),
    (Family::Field, include_str!("../lexicon/fields.toml")),
    (Family::Outcome, include_str!("../lexicon/outcomes.toml")),
];
const LONGEST_PHRASE: usize = 5;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Family {
    Action,
    Thing,
    Field,
    Outcome,
}

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Concept(usize);

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Link {
    Same,
    Near,
    Related,
    Unrelated,
    Opposite,
}

impl Link {
    pub fn likeness(self) -> f64 {
        match self {
            Self::Same => 1.0,
            Self::Near => 0.75,
            Self::Related => 0.5,
            Self::Unrelated | Self::Opposite => 0.0,
        }
    }
}

impl Concept {
    pub fn name(self) -> &'static str {
        &get().concepts[self.0].0
    }

    pub fn family(self) -> Family {
        get().concepts[self.0].1
    }

    pub fn link(self, other: Self) -> Link {
        get().links[self.0][other.0]
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Entry {
    en: String,
    de: String,
    fr: String,
    es: String,
    alone: String,
    field: String,
    near: String,
    related: String,
    opposite: String,
}

#[derive(Deserialize)]
pub struct WordLists {
    pub articles: WordList,
    pub stop: WordList,
    pub negations: WordList,
    pub faint: WordList,
    styling: WordList,
    pub numbers: String,
    pub endings: WordList,
    parts: WordList,
}

#[derive(Deserialize)]
#[serde(from = "String")]
pub struct WordList(HashSet<String>);

impl From<String> for WordList {
    fn from(text: String) -> Self {
        Self(text.split_whitespace().map(str::to_owned).collect())
    }
}

impl WordList {
    pub fn has(&self, word: &str) -> bool {
        self.0.contains(word)
    }
}

pub struct Lexicon {
    pub lists: WordLists,
    concepts: Vec<(String, Family)>,
    links: Vec<Vec<Link>>,
    phrases: HashMap<String, Concept>,
    alone: HashMap<String, Concept>,
    /// By stem.
    on_field: HashMap<String, Concept>,
    /// Stems.
    styling: HashSet<String>,
    vocabulary: HashSet<String>,
    /// English only, since other languages' short words would cut up far too much.
    parts: HashSet<String>,
}

pub fn get() -> &'static Lexicon {
    static LEXICON: LazyLock<Lexicon> = LazyLock::new(Lexicon::read);
    &LEXICON
}

impl Lexicon {
    fn read() -> Self {
        let lists: WordLists = toml::from_str(include_str!("../lexicon/words.toml")).expect("the tests read the lists");
        let (mut concepts, mut entries) = (Vec::new(), Vec::new());
        for (family, text) in FILES {
            for (name, entry) in toml::from_str::<BTreeMap<String, Entry>>(text).expect("the tests read the lexicon") {
                concepts.push((name, family));
                entries.push(entry);
            }
        }
        let mut lexicon = Self {
            links: vec![vec![Link::Unrelated; concepts.len()]; concepts.len()],
            phrases: HashMap::new(),
            alone: HashMap::new(),
            styling: lists.styling.0.iter().map(|word| stem(word)).collect(),
            on_field: HashMap::new(),
            vocabulary: lists.stop.0.clone(),
            parts: lists.faint.0.union(&lists.parts.0).cloned().collect(),
            concepts,
            lists,
        };
        for (index, entry) in entries.iter().enumerate() {
            lexicon.add_phrases(Concept(index), entry);
            lexicon.add_links(index, entry);
        }
        lexicon.vocabulary.extend(lexicon.parts.iter().cloned());
        lexicon
    }

    fn add_phrases(&mut self, concept: Concept, entry: &Entry) {
        let alone = entry.alone.split(", ").filter(|text| !text.is_empty());
        self.alone.extend(alone.map(|text| (text.to_owned(), concept)));
        self.on_field.extend(split(&entry.field).iter().map(|word| (stem(word), concept)));
        self.parts.extend(entry.en.split(',').flat_map(split));
        for phrase in [&entry.en, &entry.de, &entry.fr, &entry.es].into_iter().flat_map(|list| list.split(',')) {
            let mut words = split(phrase);
            words.retain(|word| !self.lists.articles.has(word));
            if !words.is_empty() {
                self.phrases.entry(words.join(" ")).or_insert(concept);
                self.vocabulary.extend(words);
            }
        }
    }

    fn add_links(&mut self, index: usize, entry: &Entry) {
        self.links[index][index] = Link::Same;
        for (names, link) in
            [(&entry.near, Link::Near), (&entry.related, Link::Related), (&entry.opposite, Link::Opposite)]
        {
            for name in names.split_whitespace() {
                if let Some(other) = self.concepts.iter().position(|concept| concept.0 == name) {
                    self.links[index][other] = link;
                    self.links[other][index] = link;
                }
            }
        }
    }

    /// The longest phrase that the words begin with, and how many of them it takes.
    pub fn phrase_at(&self, words: &[&str]) -> Option<(Concept, usize)> {
        (1..=words.len().min(LONGEST_PHRASE)).rev().find_map(|length| {
            let phrase = words[..length].join(" ");
            let concept = self.phrases.get(&phrase).or_else(|| self.phrases.get(phrase.strip_suffix('s')?))?;
            Some((*concept, length))
        })
    }

    /// The form in which the lexicon knows a word: "entry" for "entries", but "saved" for "saved".
    pub fn known_form(&self, word: &str) -> Option<&str> {
        self.vocabulary.get(word).map(String::as_str).or_else(|| self.known_root(word))
    }

    pub fn lemma<'a>(&'a self, word: &'a str) -> &'a str {
        let singular = word.strip_suffix('s').filter(|root| root.len() > 2 && !root.ends_with(['s', 'u', 'i']));
        self.known_root(word).or(singular).unwrap_or(word)
    }

    fn known_root(&self, word: &str) -> Option<&str> {
        const ENDINGS: [(&str, &str); 7] =
            [("s", ""), ("es", ""), ("ies", "y"), ("ing", "e"), ("ing", ""), ("ed", "e"), ("ed", "")];
        ENDINGS.iter().find_map(|(ending, replacement)| {
            let root = word.strip_suffix(ending).filter(|root| root.len() >= 3)?;
            self.vocabulary.get(&format!("{root}{replacement}")).map(String::as_str)
        })
    }

    /// Whether a glued identifier may be made of this.
    pub fn is_part(&self, word: &str) -> bool {
        self.parts.contains(word)
    }

    pub fn is_phrase(&self, words: &[&str]) -> bool {
        self.phrase_at(words).is_some_and(|(_, length)| length == words.len())
    }

    pub fn is_styling(&self, stem: &str) -> bool {
        self.styling.contains(stem)
    }

    /// What a word means on a field that says nothing clearer.
    pub fn on_field(&self, stem: &str) -> Option<Concept> {
        self.on_field.get(stem).copied()
    }

    /// What a text means that consists of just this: "×", or "To".
    pub fn alone(&self, text: &str) -> Option<Concept> {
        self.alone.get(&text.trim().trim_end_matches([':', '*', ' ']).to_lowercase()).copied()
    }
}
