//! The concepts of interfaces, the phrases that name them, and how they stand to each other.

use crate::split::split;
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
const LONGEST_GLUED: usize = 40;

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

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Entry {
    en: String,
    de: String,
    fr: String,
    es: String,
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

    pub fn name(&self, concept: Concept) -> &str {
        &self.concepts[concept.0].0
    }

    pub fn family(&self, concept: Concept) -> Family {
        self.concepts[concept.0].1
    }

    pub fn link(&self, one: Concept, other: Concept) -> Link {
        self.links[one.0][other.0]
    }

    /// The longest phrase that the words begin with, and how many of them it takes.
    pub fn phrase_at(&self, words: &[&str]) -> Option<(Concept, usize)> {
        (1..=words.len().min(LONGEST_PHRASE)).rev().find_map(|length| {
            let phrase = words[..length].join(" ");
            let concept = self.phrases.get(&phrase).or_else(|| self.phrases.get(phrase.strip_suffix('s')?))?;
            Some((*concept, length))
        })
    }

    /// The form in which the lexicon knows a word: "entry" for "entries".
    pub fn known_form(&self, word: &str) -> Option<&str> {
        const ENDINGS: [(&str, &str); 8] =
            [("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ing", ""), ("ing", "e"), ("ed", ""), ("ed", "e")];
        ENDINGS.iter().find_map(|(ending, replacement)| {
            let root = word.strip_suffix(ending).filter(|root| ending.is_empty() || root.len() >= 3)?;
            self.vocabulary.get(&format!("{root}{replacement}")).map(String::as_str)
        })
    }

    pub fn words(&self, text: &str) -> Vec<String> {
        split(text).into_iter().flat_map(|word| self.unglue(&word).unwrap_or_else(|| vec![word])).collect()
    }

    /// The fewest known words that spell an unknown one.
    fn unglue(&self, word: &str) -> Option<Vec<String>> {
        if !(5..=LONGEST_GLUED).contains(&word.len()) || !word.is_ascii() || self.known_form(word).is_some() {
            return None;
        }
        let mut best: Vec<Option<Vec<&str>>> = vec![None; word.len() + 1];
        best[0] = Some(Vec::new());
        for end in 2..=word.len() {
            best[end] = (0..end - 1)
                .filter_map(|start| {
                    let (before, part) = (best[start].as_ref()?, &word[start..end]);
                    self.is_part(before.last().copied(), part).then(|| [before.as_slice(), &[part]].concat())
                })
                .min_by_key(Vec::len);
        }
        Some(best.pop()??.into_iter().map(str::to_owned).collect())
    }

    fn is_part(&self, before: Option<&str>, part: &str) -> bool {
        if part.len() > 2 {
            return self.parts.contains(part)
                || part.strip_suffix('s').is_some_and(|one| one.len() > 3 && self.parts.contains(one));
        }
        // Two letters are in too many words by chance, so they need a phrase to vouch for them.
        before.is_some_and(|before| {
            matches!(part, "to" | "of" | "id") || self.phrases.contains_key(&format!("{before} {part}"))
        })
    }
}
