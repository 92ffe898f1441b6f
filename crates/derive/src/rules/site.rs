//! Where a rule stands: a sentence, in its line and its use case.

use std::ops::Range;

use crate::conditions::Reader;
use crate::language::{Form, Parties, Sentence, Set, Word, Words};
use crate::outline::{Step, UseCase};
use crate::{Evidence, Rule};

const LONGEST_QUOTATION: usize = 200;

/// What every rule needs to know.
#[derive(Clone, Copy)]
pub struct Context<'case> {
    pub file: &'case str,
    pub case: &'case UseCase,
    pub parties: &'case Parties,
}

/// A sentence in its line.
#[derive(Clone, Copy)]
pub struct Site<'case> {
    pub context: Context<'case>,
    pub step: &'case Step,
    pub sentence: &'case Sentence,
    /// The lines after it, which may list what it announces.
    pub following: &'case [Step],
}

impl<'case> Context<'case> {
    pub fn reader(self) -> Reader<'case> {
        Reader::new(self.parties)
    }

    pub fn sites(self, steps: &'case [Step]) -> impl Iterator<Item = Site<'case>> {
        (0..steps.len()).flat_map(move |index| self.sites_of(steps, index))
    }

    pub fn sites_of(self, steps: &'case [Step], index: usize) -> impl Iterator<Item = Site<'case>> {
        let step = &steps[index];
        step.sentences.iter().map(move |sentence| Site {
            context: self,
            step,
            sentence,
            following: &steps[index + 1..],
        })
    }

    pub fn evidence(self, step: &Step, bytes: Range<usize>, rule: Rule) -> Evidence {
        let text = step.text.as_str()[bytes.clone()].chars().take(LONGEST_QUOTATION).collect();
        Evidence { file: self.file.to_owned(), span: step.text.span_of(bytes), rule, text }
    }
}

impl<'case> Site<'case> {
    pub fn words(self) -> &'case [Word] {
        &self.sentence.words
    }

    pub fn evidence(self, words: &[Word], rule: Rule) -> Evidence {
        self.context.evidence(self.step, words.bytes(), rule)
    }

    pub fn is_of_normal_flow(self) -> bool {
        self.context.case.steps.element_offset(self.step).is_some()
    }

    /// What follows "otherwise", in it or straight after it.
    pub fn otherwise(self) -> &'case [Word] {
        let own =
            self.step.sentences.element_offset(self.sentence).and_then(|index| self.step.sentences.get(index + 1));
        let next =
            own.or_else(|| self.following.first()?.sentences.first()).and_then(|it| it.words.after("otherwise|else"));
        self.words().locate("otherwise|else").map(|start| &self.words()[start..]).or(next).unwrap_or_default()
    }

    /// The short lines under it, such as the fields under "enters the following:".
    pub fn items(self) -> &'case [Step] {
        let is_announced = self.step.text.as_str().ends_with(':') || self.words().locate("following").is_some();
        let Some(first) = self.following.first() else { return &[] };
        let is_nested = first.depth > self.step.depth || first.is_bullet && !self.step.is_bullet;
        let is_item = |step: &&Step| {
            let words = step.opening().until(|word| word.among(": - – —"));
            let is_step = words.iter().any(|word| word.is_helper() || word.among("if otherwise else"))
                || words.len() > 2 && words.iter().take(3).any(|word| word.is_any(&[Set::Person, Set::System]))
                || words.len() > 1
                    && words.iter().any(|word| {
                        word.has_form(Form::Present) && word.is_any(&[Set::Shows, Set::Enters, Set::Presses])
                    });
            let is_sibling = step.depth == first.depth
                && step.is_bullet == first.is_bullet
                && step.number.is_some() == first.number.is_some();
            (1..12).contains(&words.len()) && !step.text.as_str().ends_with(':') && !is_step && is_sibling
        };
        let is_next_step =
            !is_nested && first.number.as_ref().is_some_and(|it| it.parse::<u8>().is_ok_and(|it| it > 1));
        let count = self.following.iter().take(100).take_while(is_item).count();
        if (is_announced || is_nested) && !is_next_step && count > 1 { &self.following[..count] } else { &[] }
    }
}
