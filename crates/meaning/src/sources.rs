//! A widget's texts, and how far each can be trusted to say what the widget is for.

use crate::phrase::Phrase;
use std::sync::Arc;

pub const NAME: f64 = 1.0;
/// A placeholder or a title, or the icon of what has no name.
pub const STAND_IN: f64 = 0.9;
pub const MARKUP: f64 = 0.8;
pub const LINK: f64 = 0.7;
/// An icon or a control's classes, beside a name that already speaks for it.
pub const ORNAMENT: f64 = 0.6;
/// What widgets of its kind usually are.
pub const GUESS: f64 = 0.5;
pub const BESIDE_INPUT: f64 = 0.4;
pub const BESIDE_CONTROL: f64 = 0.2;

pub struct Source {
    pub phrase: Arc<Phrase>,
    pub trust: f64,
}

pub struct Sources {
    pub all: Vec<Source>,
    pub is_input: bool,
}

impl Sources {
    pub fn add(&mut self, phrase: &Arc<Phrase>, trust: f64) {
        let phrase = if self.is_input { Arc::new(phrase.as_field_label()) } else { Arc::clone(phrase) };
        if !phrase.terms.is_empty() {
            self.all.push(Source { phrase, trust });
        }
    }
}
