//! The course of a localisation: explain each failing row, go over the charges again, and cover what they masked.

use std::collections::HashSet;

use deviate_cover::Watcher;
use deviate_model::{Combination, Model, Row};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::cells::{holds, is_negative, negative_in};
use crate::history::{Entry, History};
use crate::space::Space;
use crate::{Ending, FailureId, Outcome, Purpose, Runner, Settings};

const RUNS_FOR_ANY_SUITE: usize = 200;
const RUNS_FOR_EACH_ROW: usize = 2;
const MOST_PROPOSALS_FOR_A_ROW: usize = 12;
const MOST_RERUNS: usize = 8;
/// A row is only probed after this many, if its failure has been flaky. Each probe may start a search of its own.
const FAILURES_IN_DOUBT: usize = 5;

/// A combination that is held to cause a failure.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Charge {
    pub cells: Combination,
    pub failure: FailureId,
    /// The runs that set out to refute it, and failed as it foretold.
    pub confirmations: usize,
}

impl Charge {
    pub fn explains(&self, entry: &Entry) -> bool {
        entry.failure() == Some(self.failure) && holds(&entry.row, &self.cells)
    }
}

/// A row under investigation, and how it fails.
pub(crate) struct Case {
    pub row: Row,
    pub failure: FailureId,
}

pub(crate) struct Inquiry<'a> {
    pub model: &'a Model,
    pub settings: &'a Settings,
    pub watcher: &'a dyn Watcher,
    runner: &'a mut dyn Runner,
    pub space: Space<'a>,
    pub history: History,
    pub charges: Vec<Charge>,
    /// The rows whose tuples the user is promised.
    pub owed: Vec<Row>,
    given_up: HashSet<Row>,
    pub random: Xoshiro256PlusPlus,
    pub runs: usize,
    most_runs: usize,
}

impl<'a> Inquiry<'a> {
    pub fn new(
        model: &'a Model,
        suite: &[Row],
        settings: &'a Settings,
        runner: &'a mut dyn Runner,
        watcher: &'a dyn Watcher,
    ) -> Self {
        Self {
            model,
            settings,
            watcher,
            runner,
            space: Space::new(model),
            history: History::default(),
            charges: Vec::new(),
            owed: suite.to_vec(),
            given_up: HashSet::new(),
            random: Xoshiro256PlusPlus::seed_from_u64(settings.seed),
            runs: 0,
            most_runs: settings.most_runs.unwrap_or(RUNS_FOR_ANY_SUITE + RUNS_FOR_EACH_ROW * suite.len()),
        }
    }

    pub fn conduct(&mut self, suite: &[Row]) -> Result<(), Ending> {
        self.record(suite, Purpose::Suite)?;
        let (mut reviewed, mut unmasked) = ((Vec::new(), 0), Vec::new());
        loop {
            self.charges.retain(|charge| self.history.alibi(&charge.cells).is_none());
            self.history.masks = self.combinations();
            self.history.masks.retain(|cells| !cells.iter().any(|&cell| is_negative(self.model, cell)));
            let flaky = self.history.entries.iter().filter(|entry| entry.is_flaky()).count();
            let known = (self.combinations(), flaky);
            if let Some(row) = self.next_unexplained() {
                self.investigate(row)?;
            } else if known != reviewed {
                self.review()?;
                reviewed = known;
            } else if known.0 != unmasked {
                self.unmask()?;
                unmasked = known.0;
            } else {
                return Ok(());
            }
        }
    }

    pub fn combinations(&self) -> Vec<Combination> {
        let mut combinations: Vec<Combination> = self.charges.iter().map(|charge| charge.cells.clone()).collect();
        combinations.sort();
        combinations
    }

    /// Runs as many of the rows as the budget allows.
    pub fn run(&mut self, rows: &[Row], purpose: Purpose) -> Result<Vec<Outcome>, Ending> {
        let affordable = &rows[..rows.len().min(self.most_runs - self.runs)];
        self.runs += affordable.len();
        let outcomes = self.record(affordable, purpose)?;
        if affordable.len() < rows.len() { Err(Ending::OutOfRuns) } else { Ok(outcomes) }
    }

    pub fn run_one(&mut self, row: &Row) -> Result<Outcome, Ending> {
        self.run(std::slice::from_ref(row), Purpose::Probe)?.pop().ok_or(Ending::Stopped)
    }

    fn record(&mut self, rows: &[Row], purpose: Purpose) -> Result<Vec<Outcome>, Ending> {
        if self.watcher.is_interrupted() {
            return Err(Ending::Stopped);
        }
        let outcomes = if rows.is_empty() { Vec::new() } else { self.runner.run(rows, purpose) };
        for (row, outcome) in rows.iter().zip(&outcomes) {
            outcome.inspect(|&outcome| self.history.add(row, negative_in(self.model, row), outcome));
        }
        let outcomes: Vec<Outcome> = outcomes.into_iter().flatten().collect();
        if outcomes.len() == rows.len() { Ok(outcomes) } else { Err(Ending::Stopped) }
    }

    fn is_open(&self, entry: &Entry) -> bool {
        !entry.has_passed() && !self.charges.iter().any(|charge| charge.explains(entry))
    }

    /// Positive rows go first, since what they show may explain the negative ones.
    fn next_unexplained(&self) -> Option<Row> {
        let open = self.history.entries.iter().filter(|entry| self.is_open(entry));
        let open = open.filter(|entry| !self.given_up.contains(&entry.row));
        open.min_by_key(|entry| !entry.is_positive()).map(|entry| entry.row.clone())
    }

    fn investigate(&mut self, row: Row) -> Result<(), Ending> {
        let mut alibi = None;
        for _ in 0..MOST_PROPOSALS_FOR_A_ROW {
            // A refuted proposal is also what a flaky failure looks like, so each one starts with the row itself.
            let Some(failure) = self.reproduce(&row)? else { break };
            let case = Case { row: row.clone(), failure };
            let cells = self.narrow(&case, alibi.take())?;
            let mut charge = Charge { cells: self.polish(&case, &cells)?, failure, confirmations: 0 };
            if self.confirm(&case, &mut charge)? {
                self.charges.push(charge);
                return Ok(());
            }
            alibi = self.history.alibi(&charge.cells).cloned();
        }
        if self.history.entry(&row).is_some_and(|entry| self.is_open(entry)) {
            self.given_up.insert(row);
        }
        Ok(())
    }

    /// How the row fails, if it does so again and that still needs explaining.
    fn reproduce(&mut self, row: &Row) -> Result<Option<FailureId>, Ending> {
        for _ in 0..MOST_RERUNS {
            self.run_one(row)?;
            let Some(entry) = self.history.entry(row).filter(|entry| self.is_open(entry)) else { break };
            let enough = |failure| self.history.chance_of_repeat(failure).map_or(2, |_| FAILURES_IN_DOUBT);
            if let Some(failure) = entry.failure().filter(|&failure| entry.times(failure) >= enough(failure)) {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// A charge may have rested on rows that failed for a reason which was only found later.
    fn review(&mut self) -> Result<(), Ending> {
        for _ in 0..self.charges.len() {
            let charge = self.charges.remove(0);
            match self.try_again(&charge) {
                Ok(upheld) => self.charges.extend(upheld),
                Err(ending) => {
                    self.charges.push(charge);
                    return Err(ending);
                }
            }
        }
        Ok(())
    }

    fn try_again(&mut self, charge: &Charge) -> Result<Option<Charge>, Ending> {
        let witness = self.history.failing(charge.failure).find(|it| it.speaks_for(&charge.cells) && self.is_open(it));
        let Some(witness) = witness else { return Ok(None) };
        let case = Case { row: witness.row.clone(), failure: charge.failure };
        let cells = self.polish(&case, &charge.cells)?;
        if cells != charge.cells {
            let mut smaller = Charge { cells, failure: charge.failure, confirmations: 0 };
            if self.confirm(&case, &mut smaller)? {
                return Ok(Some(smaller));
            }
        }
        let mut charge = charge.clone();
        Ok(self.confirm(&case, &mut charge)?.then_some(charge))
    }
}
