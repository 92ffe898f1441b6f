//! Tells one failure from another, whichever values the row had.

use std::collections::HashSet;

use deviate_events::{Check, Problem};
use deviate_localise::FailureId;

#[derive(Default)]
pub(crate) struct Failures {
    /// An error that quotes a value is the same error with another value, so these don't count.
    words_of_values: HashSet<String>,
    known: Vec<Problem>,
}

impl Failures {
    pub fn new<'a>(values: impl Iterator<Item = &'a str>) -> Self {
        Self { words_of_values: values.flat_map(words).collect(), known: Vec::new() }
    }

    pub fn identify(&mut self, problem: &Problem, line: Option<usize>) -> FailureId {
        let bare =
            |text: &str| words(text).filter(|it| !self.words_of_values.contains(it)).collect::<Vec<_>>().join(" ");
        let site = if problem.check == Check::Step { format!("{line:?}") } else { bare(&problem.site) };
        let failure =
            Problem { variety: problem.variety.as_deref().map(bare), ..Problem::new(problem.check, "", site) };
        self.known.iter().position(|known| known.is_same_failure(&failure)).unwrap_or_else(|| {
            self.known.push(failure);
            self.known.len() - 1
        })
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}
