//! One word or mark, with all that its spelling tells.

use std::ops::Range;

use super::inflect::{self, Form};
use super::lexicon::{MEMBERS, Set, State};
use super::numeral::Numeral;

#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    /// A quotation's is without its quotes.
    pub text: String,
    pub lower: String,
    /// In the passage.
    pub bytes: Range<usize>,
    pub shape: Shape,
    pub verb: Option<(&'static str, Form)>,
    /// It had `'s`.
    pub owns: bool,
    /// What follows it in brackets.
    pub aside: Vec<Word>,
    sets: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Letters,
    Number(Numeral),
    Quotation,
    Mark,
}

impl Set {
    /// For a word that stands in no sentence, such as one of a name.
    pub fn has(self, word: &str) -> bool {
        Word::new(word, 0..0, Shape::Letters).is(self)
    }
}

impl Word {
    pub fn new(text: &str, bytes: Range<usize>, mut shape: Shape) -> Self {
        let lower = text.to_lowercase();
        let (mut verb, mut sets) = (None, 0);
        if shape == Shape::Letters {
            let sets_of = |word: &str| MEMBERS.get(word).copied().unwrap_or(0);
            verb = inflect::verb(&lower);
            sets = sets_of(&lower)
                | (sets_of(&inflect::singular(&lower)) & Set::of_nouns())
                | verb.map_or(0, |(base, _)| sets_of(base) & Set::of_verbs());
            if lower.len() > 6 && lower.ends_with("ly") && verb.is_none() && !lower.ends_with("thly") {
                sets |= Set::Adverb.bit();
            }
            shape = Numeral::of_word(&lower).map_or(shape, Shape::Number);
        }
        Self { text: text.to_owned(), lower, bytes, shape, verb, owns: false, aside: Vec::new(), sets }
    }

    /// For "first", whose part depends on its neighbours.
    pub(super) fn make_adverb(&mut self) {
        self.sets |= Set::Adverb.bit();
    }

    pub fn is(&self, set: Set) -> bool {
        self.sets & set.bit() != 0
    }

    pub fn is_any(&self, sets: &[Set]) -> bool {
        sets.iter().any(|set| self.is(*set))
    }

    /// Whether it is one of the words, which spaces separate.
    pub fn among(&self, words: &str) -> bool {
        self.shape != Shape::Quotation && is_among(&self.lower, words, b' ')
    }

    /// The verb that it is a form of.
    pub fn base(&self) -> Option<&'static str> {
        self.verb.map(|(base, _)| base)
    }

    /// Whether it is a form of one of the verbs.
    pub fn does(&self, verbs: &str) -> bool {
        self.base().is_some_and(|base| is_among(base, verbs, b' '))
    }

    pub fn has_form(&self, form: Form) -> bool {
        self.verb.is_some_and(|(_, own)| own == form)
    }

    pub fn number(&self) -> Option<f64> {
        self.numeral().map(|numeral| numeral.number)
    }

    pub fn numeral(&self) -> Option<Numeral> {
        if let Shape::Number(numeral) = self.shape { Some(numeral) } else { None }
    }

    /// As a verb or as a noun: "quits", "cancellation".
    pub fn cancels(&self) -> bool {
        self.is(Set::Cancels) || self.lower.starts_with("cancel")
    }

    pub fn is_negation(&self) -> bool {
        self.among("not never no")
    }

    pub fn is_conjunction(&self) -> bool {
        self.among("and or / & nor vs")
    }

    pub fn is_helper(&self) -> bool {
        self.is_any(&[Set::Auxiliary, Set::Modal])
    }

    /// A noun, an adjective or a verb, as opposed to a word of grammar.
    pub fn is_content(&self) -> bool {
        use Set::{Adverb, Auxiliary, Determiner, Modal, Preposition, Pronoun, Relative, Subordinator};
        let is_grammar =
            self.is_any(&[Determiner, Pronoun, Preposition, Auxiliary, Modal, Subordinator, Relative, Adverb]);
        let is_word = self.shape == Shape::Letters && !is_grammar && !self.is_negation() && !self.is_conjunction();
        is_word || self.shape == Shape::Quotation
    }

    pub fn is_participle(&self) -> bool {
        let looks_like_one = self.lower.len() > 4 && self.lower.ends_with("ed") && !self.lower.ends_with("eed");
        self.has_form(Form::Past) || (self.shape == Shape::Letters && looks_like_one)
    }

    pub fn state(&self) -> Option<State> {
        State::named(&self.lower).filter(|_| self.is_content())
    }

    /// The same for a noun's singular and plural.
    pub fn noun(&self) -> String {
        inflect::singular(&self.lower)
    }

    /// As a name spells it: in lower case, unless it is an abbreviation or has capitals inside.
    pub fn spelled(&self) -> &str {
        let is_shouted = self.text.len() > 4 && !self.text.contains(char::is_lowercase);
        let is_own = self.text.chars().skip(1).any(char::is_uppercase) && self.shape == Shape::Letters;
        if is_own && !is_shouted && self.is_content() && self.verb.is_none() { &self.text } else { &self.lower }
    }
}

/// What a run of words can be asked.
pub trait Words {
    /// What follows the phrase, if the words start with it. `|` separates alternatives within a word.
    fn after(&self, phrase: &str) -> Option<&[Word]>;
    fn locate(&self, phrase: &str) -> Option<usize>;
    fn skipping(&self, is_skipped: impl Fn(&Word) -> bool) -> &[Word];
    fn until(&self, is_end: impl Fn(&Word) -> bool) -> &[Word];
    /// What comes before the last words that pass the test, and those words.
    fn split_ending(&self, is_of_ending: impl Fn(&Word) -> bool) -> (&[Word], &[Word]);
    fn opens(&self, test: impl Fn(&Word) -> bool) -> bool;
    fn spelled(&self) -> String;
    fn bytes(&self) -> Range<usize>;
}

impl Words for [Word] {
    fn after(&self, phrase: &str) -> Option<&[Word]> {
        phrase.split(' ').try_fold(self, |rest, wanted| {
            let (word, rest) = rest.split_first()?;
            (word.shape != Shape::Quotation && is_among(&word.lower, wanted, b'|')).then_some(rest)
        })
    }

    fn locate(&self, phrase: &str) -> Option<usize> {
        (0..self.len()).find(|&start| self[start..].after(phrase).is_some())
    }

    fn skipping(&self, is_skipped: impl Fn(&Word) -> bool) -> &[Word] {
        &self[self.iter().take_while(|word| is_skipped(word)).count()..]
    }

    fn until(&self, is_end: impl Fn(&Word) -> bool) -> &[Word] {
        &self[..self.iter().take_while(|word| !is_end(word)).count()]
    }

    fn split_ending(&self, is_of_ending: impl Fn(&Word) -> bool) -> (&[Word], &[Word]) {
        self.split_at(self.len() - self.iter().rev().take_while(|word| is_of_ending(word)).count())
    }

    fn opens(&self, test: impl Fn(&Word) -> bool) -> bool {
        self.first().is_some_and(test)
    }

    /// Without articles and marks.
    fn spelled(&self) -> String {
        let telling = self.iter().filter(|word| word.shape != Shape::Mark && !word.is(Set::Determiner));
        telling.map(Word::spelled).collect::<Vec<_>>().join(" ")
    }

    fn bytes(&self) -> Range<usize> {
        let (start, end) = (self.iter().map(|it| it.bytes.start).min(), self.iter().map(|it| it.bytes.end).max());
        start.unwrap_or(0)..end.unwrap_or(0)
    }
}

/// By bytes, because most of the time of all the rules is spent here.
fn is_among(word: &str, words: &str, separator: u8) -> bool {
    words.as_bytes().split(|byte| *byte == separator).any(|other| other == word.as_bytes())
}
