//! What a term compares. PICT has two types: a parameter is numeric if all its values are numbers.

use super::wildcard;
use crate::relation::Relation;
use crate::text::number;
use crate::{Parameter, Syntax};

#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Test {
    Compare(Relation),
    Like,
}

/// A parameter's values, or one constant.
pub struct Operand {
    /// Empty unless it can be compared as a number. A negative value that is none is NaN, which equals nothing.
    numbers: Vec<f64>,
    /// Empty unless it can be compared as text.
    texts: Vec<String>,
}

impl Operand {
    pub fn number(number: f64) -> Self {
        Self { numbers: vec![number], texts: Vec::new() }
    }

    pub fn text(text: &str, syntax: &Syntax) -> Self {
        Self { numbers: Vec::new(), texts: vec![syntax.key(text)] }
    }

    /// `1, 2, ~many` is both. Only a value's first name counts.
    pub fn of(parameter: &Parameter, syntax: &Syntax) -> Self {
        let values = || parameter.values.iter().map(|value| (value, number(&value.names[0])));
        let numbers = values().map(|(value, number)| number.or(value.is_negative.then_some(f64::NAN)));
        let is_text = values().any(|(_, number)| number.is_none());
        Self {
            numbers: numbers.collect::<Option<_>>().unwrap_or_default(),
            texts: values().filter(|_| is_text).map(|(value, _)| syntax.key(&value.names[0])).collect(),
        }
    }

    pub fn count(&self) -> usize {
        self.numbers.len().max(self.texts.len())
    }

    pub fn is_text(&self) -> bool {
        !self.texts.is_empty()
    }

    /// Which of these values pass the test against the other's value at the index. `None` if the types differ.
    pub fn passing(&self, test: Test, other: &Self, index: usize) -> Option<Vec<bool>> {
        let text = other.texts.get(index).filter(|_| self.is_text());
        Some(match (test, other.numbers.get(index).filter(|_| !self.numbers.is_empty()), text) {
            (Test::Compare(relation), Some(number), text) if text.is_none() || !number.is_nan() => {
                self.numbers.iter().map(|it| relation.holds(it.partial_cmp(number))).collect()
            }
            (Test::Compare(relation), _, Some(text)) => {
                self.texts.iter().map(|it| relation.holds(Some(it.cmp(text)))).collect()
            }
            (Test::Like, _, Some(pattern)) => self.texts.iter().map(|it| wildcard::matches(pattern, it)).collect(),
            _ => return None,
        })
    }
}
