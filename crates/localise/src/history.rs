//! Every row that has run, and how it went.

use std::collections::HashMap;

use deviate_model::{Combination, Row};

use crate::cells::{Cell, holds, is_within};
use crate::{FailureId, Outcome};

pub(crate) struct Entry {
    pub row: Row,
    negative: Option<Cell>,
    pub passes: usize,
    /// One for each run that failed.
    pub failures: Vec<FailureId>,
}

impl Entry {
    pub fn has_passed(&self) -> bool {
        self.passes > 0
    }

    /// How it fails most often, unless it has ever passed.
    pub fn failure(&self) -> Option<FailureId> {
        self.failures.iter().copied().max_by_key(|&failure| self.times(failure)).filter(|_| !self.has_passed())
    }

    pub fn times(&self, failure: FailureId) -> usize {
        self.failures.iter().filter(|&&other| other == failure).count()
    }

    pub fn is_flaky(&self) -> bool {
        self.has_passed() && !self.failures.is_empty()
    }

    pub fn is_positive(&self) -> bool {
        self.negative.is_none()
    }

    /// A row that is turned down for its negative value says nothing about its other values on their own.
    pub fn speaks_for(&self, cells: &[Cell]) -> bool {
        holds(&self.row, cells) && self.negative.is_none_or(|negative| cells.contains(&negative))
    }
}

#[derive(Default)]
pub(crate) struct History {
    /// In the order first run.
    pub entries: Vec<Entry>,
    /// The failing combinations of positive values. One may stop a negative row, which then looks turned down.
    pub masks: Vec<Combination>,
    places: HashMap<Row, usize>,
}

impl History {
    pub fn add(&mut self, row: &Row, negative: Option<Cell>, outcome: Outcome) {
        let place = *self.places.entry(row.clone()).or_insert_with(|| {
            self.entries.push(Entry { row: row.clone(), negative, passes: 0, failures: Vec::new() });
            self.entries.len() - 1
        });
        match outcome {
            Outcome::Passed => self.entries[place].passes += 1,
            Outcome::Failed(failure) => self.entries[place].failures.push(failure),
        }
    }

    pub fn entry(&self, row: &[u16]) -> Option<&Entry> {
        self.places.get(row).map(|&place| &self.entries[place])
    }

    pub fn outcome(&self, row: &[u16]) -> Option<Outcome> {
        self.entry(row).map(|entry| entry.failure().map_or(Outcome::Passed, Outcome::Failed))
    }

    pub fn passing(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.has_passed())
    }

    pub fn failing(&self, failure: FailureId) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.failure() == Some(failure))
    }

    /// A passing row which shows that these values are not enough to fail.
    pub fn alibi(&self, cells: &[Cell]) -> Option<&Row> {
        self.alibis(cells).next().map(|entry| &entry.row)
    }

    pub fn alibis(&self, cells: &[Cell]) -> impl Iterator<Item = &Entry> {
        self.passing().filter(move |entry| {
            let is_masking = |mask: &Combination| holds(&entry.row, mask) && !is_within(mask, cells);
            entry.speaks_for(cells) && (entry.is_positive() || !self.masks.iter().any(is_masking))
        })
    }

    /// If any row has shown this failure only at times: the estimated chance that such a row shows it again.
    pub fn chance_of_repeat(&self, failure: FailureId) -> Option<f64> {
        let flaky = || self.passing().filter(|entry| entry.failures.contains(&failure));
        let repeats: usize = flaky().map(|entry| entry.times(failure) - 1).sum();
        let passes: usize = flaky().map(|entry| entry.passes).sum();
        (passes > 0).then(|| (repeats + 1) as f64 / (repeats + passes + 2) as f64)
    }
}
