//! A text as the terms that it is made of.

use crate::glue::{self, Style};
use crate::lexicon::{self, Concept, Family, Link};
use crate::split::{clip, stem};

const MOST_TERMS: usize = 32;
const FAINT: f64 = 0.15;
/// Beside a known word, the rest of an identifier is mostly a framework's or an app's own.
const JARGON: f64 = 0.35;
/// "Save" says most of what "Save page" does.
const THING: f64 = 0.7;

/// One of the lexicon's phrases, or any other word.
#[derive(Clone, Debug)]
pub struct Term {
    pub stems: Vec<String>,
    pub concept: Option<Concept>,
    pub weight: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Phrase {
    /// All of them, in order.
    pub words: Vec<String>,
    pub terms: Vec<Term>,
    pub numbers: Vec<String>,
    pub is_negated: bool,
}

impl Phrase {
    pub fn of(text: &str, style: Style) -> Self {
        let lexicon = lexicon::get();
        let text = clip(text);
        let words = glue::words(text, style);
        let mut phrase = Self::default();
        if let Some(concept) = lexicon.alone(text) {
            phrase.add(&[concept.name()], Some(concept));
        } else {
            let kept = words.iter().filter(|word| !lexicon.lists.articles.has(word));
            phrase.read(&kept.map(|word| lexicon.known_form(word).unwrap_or(word)).collect::<Vec<_>>());
        }
        match style {
            Style::Prose => phrase.numbers.extend(final_letter(text)),
            Style::Identifier => phrase.discount_markup(),
        }
        Self { words, ..phrase }
    }

    /// A control's name says something, even if it is only "7", "All" or "=".
    pub fn as_whole_name(&self, text: &str) -> Self {
        let symbol = Some(text.trim()).filter(|text| (1..=3).contains(&text.len()) && text.is_ascii());
        let words = self.words.iter().map(String::as_str).chain(symbol.filter(|_| self.words.is_empty()));
        let term = |word| Term { stems: vec![stem(word)], concept: None, weight: 1.0 };
        Self { terms: words.take(MOST_TERMS).map(term).collect(), ..self.clone() }
    }

    fn discount_markup(&mut self) {
        self.terms.retain(|term| !term.is_styling());
        if self.concepts().next().is_some() {
            let unknown = self.terms.iter_mut().filter(|term| term.concept.is_none());
            unknown.for_each(|term| term.weight = term.weight.min(JARGON));
        }
    }

    fn read(&mut self, mut rest: &[&str]) {
        let lexicon = lexicon::get();
        let mut follows_negation = false;
        while let Some(&word) = rest.first() {
            let (concept, length) = lexicon.phrase_at(rest).unzip();
            let (taken, after) = rest.split_at(length.unwrap_or(1));
            rest = after;
            let is_negation = concept.is_none() && lexicon.lists.negations.has(word);
            if follows_negation && concept.is_some_and(is_negative) {
                // "No errors" and "not empty" are good news.
                self.is_negated = false;
            } else if is_negation {
                self.is_negated = true;
            } else if let Some(number) = number(word).filter(|_| concept.is_none()) {
                self.add(&[&number], None);
                self.numbers.push(number);
            } else if concept.is_some() || !lexicon.lists.stop.has(word) {
                self.add(taken, concept);
            }
            follows_negation = is_negation;
        }
    }

    fn add(&mut self, words: &[&str], concept: Option<Concept>) {
        let stems: Vec<String> = words.iter().map(|word| stem(word)).collect();
        let weight = match concept.map(Concept::family) {
            None if words.iter().all(|word| is_faint(word)) => FAINT,
            Some(Family::Thing) => THING,
            _ => 1.0,
        };
        let is_new = !self.terms.iter().any(|known| known.stems == stems && known.concept == concept);
        if is_new && self.terms.len() < MOST_TERMS {
            self.terms.push(Term { stems, concept, weight });
        }
    }

    /// On a field, "required" is no failure, and a lone "login" is a user name.
    pub fn as_field_label(&self) -> Self {
        let mut label = self.clone();
        label.terms.retain(|term| term.family() != Some(Family::Outcome));
        let is_clear = label.concepts().any(|concept| concept.family() == Family::Field);
        // Only the last word says what it holds: `user_bio` is no user name.
        if !is_clear && let Some(term) = label.terms.iter_mut().rfind(|term| term.is_telling()) {
            term.concept = lexicon::get().on_field(&term.stems.join(" ")).or(term.concept);
        }
        label
    }

    pub fn concepts(&self) -> impl Iterator<Item = Concept> {
        self.terms.iter().filter_map(|term| term.concept)
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.concepts().any(|concept| concept.name() == name)
    }

    /// Whether it says that something is not so, or went wrong.
    pub fn is_negative(&self) -> bool {
        self.is_negated || self.concepts().any(is_negative)
    }

    /// 1 for a label, and less for a long list of classes or a sentence of advice, which must not drown a label.
    pub fn brevity(&self) -> f64 {
        3.0 / self.terms.iter().map(|term| term.weight).sum::<f64>().max(3.0)
    }

    pub fn is_telling(&self) -> bool {
        self.terms.iter().any(Term::is_telling)
    }
}

fn is_negative(concept: Concept) -> bool {
    matches!(concept.name(), "failure" | "empty")
}

pub fn is_faint(word: &str) -> bool {
    word.len() == 1 || word.chars().all(char::is_numeric) || lexicon::get().lists.faint.has(word)
}

fn number(word: &str) -> Option<String> {
    let spelled = lexicon::get().lists.numbers.split(' ').position(|name| name == word);
    spelled.map(|number| number.to_string()).or_else(|| word.chars().all(char::is_numeric).then(|| word.to_owned()))
}

/// It tells "Plan A" from "Plan B" as a number would.
fn final_letter(text: &str) -> Option<String> {
    let (_, last) = text.trim_end().rsplit_once(' ')?;
    (last.len() == 1 && last.chars().all(|letter| letter.is_ascii_uppercase())).then(|| last.to_owned())
}

impl Term {
    fn is_styling(&self) -> bool {
        let is_listed = matches!(&self.stems[..], [stem] if lexicon::get().is_styling(stem));
        is_listed || self.family() == Some(Family::Outcome)
    }

    pub fn is_telling(&self) -> bool {
        self.weight > FAINT
    }

    pub fn family(&self) -> Option<Family> {
        self.concept.map(Concept::family)
    }

    pub fn likeness(&self, other: &Self) -> f64 {
        let link = self.concept.zip(other.concept).map(|(one, other)| one.link(other));
        match link {
            None | Some(Link::Same) if self.stems == other.stems => 1.0,
            Some(link @ (Link::Same | Link::Near | Link::Related | Link::Opposite)) => 0.9 * link.likeness(),
            _ if self.stems.iter().any(|stem| stem.len() > 2 && other.stems.contains(stem)) => 0.3,
            None if self.abbreviates(other) || other.abbreviates(self) => 0.5,
            _ => 0.0,
        }
    }

    fn abbreviates(&self, other: &Self) -> bool {
        matches!((&self.stems[..], &other.stems[..]), ([short], [long]) if short.len() >= 4 && long.starts_with(short))
    }

    /// As "unpin" does "pin".
    pub fn reverses(&self, other: &Self) -> bool {
        let ([reversed], [stem]) = (&self.stems[..], &other.stems[..]) else { return false };
        // A word that the lexicon knows only seems to have a prefix: "invoice", "discount".
        let is_prefix = |prefix| prefix == "un" || self.concept.is_none() && matches!(prefix, "dis" | "de" | "in");
        stem.len() > 2 && reversed.strip_suffix(stem).is_some_and(is_prefix)
    }
}
