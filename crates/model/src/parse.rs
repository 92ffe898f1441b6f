//! The way in for a model's text, in either language.

use crate::{Mistake, Model, PartialRow, acts, pict, text};

/// What PICT's options change in its language.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Syntax {
    pub value_separator: char,
    pub alias_separator: char,
    /// Also marks the negative values in a table of rows.
    pub negative_prefix: char,
    pub is_case_sensitive: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parsed {
    pub model: Model,
    pub warnings: Vec<Mistake>,
    /// The rows that the model's own file asks for.
    pub seeds: Vec<PartialRow>,
    /// The line of each seed.
    pub seed_lines: Vec<usize>,
}

impl Default for Syntax {
    fn default() -> Self {
        Self { value_separator: ',', alias_separator: '|', negative_prefix: '~', is_case_sensitive: false }
    }
}

impl Syntax {
    /// Equal for names that count as the same.
    pub(crate) fn key(&self, name: &str) -> String {
        if self.is_case_sensitive { name.to_owned() } else { text::capitals(name) }
    }
}

/// The list of mistakes is never empty.
pub fn parse(text: &str, syntax: &Syntax) -> Result<Parsed, Vec<Mistake>> {
    if acts::is_meant(text) { acts::parse(text, syntax) } else { pict::parse(text, syntax) }
}
