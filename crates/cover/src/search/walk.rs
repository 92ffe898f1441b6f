//! The steps of the search: put one missing tuple into the row where that costs least.

use rand::RngExt;

use super::board::{Board, Gap};
use super::census::Census;
use super::repair::Repairer;
use crate::problem::{FREE, Problem};
use crate::row_index::members;
use crate::rules::Cell;
use crate::{Random, Watcher};

/// A cell that has changed stays for up to this many steps.
const LONGEST_TENURE: u32 = 4;
/// How often every row is weighed, and not only those that lack one cell of the tuple.
const CHANCE_OF_A_WIDE_LOOK: f64 = 0.05;
const CHANCE_OF_LOSING_ONE: f64 = 0.1;

/// What to do when the best move loses more than it covers.
#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Style {
    /// Make it, and add to the tuple's weight. Best where some tuples are harder to cover than others.
    Weighting,
    /// Make it by chance, as in annealing. Best where all tuples are alike.
    Annealing,
}

#[derive(Default)]
struct Move {
    row: usize,
    changes: Vec<Cell>,
    /// The weight that it covers less the weight that it loses, and then for how long its cells have been left alone.
    merit: Option<(i64, u64)>,
}

pub struct Walk<'a, C> {
    pub board: Board<C>,
    given: &'a [Vec<u16>],
    repairer: Repairer<'a>,
    random: Random,
    steps: u64,
    /// By row and column: the step at which the cell last changed.
    changed_at: Vec<u64>,
    /// The gaps that a move towards the chosen one could close as well.
    related: Vec<Gap>,
    related_weight: i64,
    wanted: Vec<u16>,
    candidates: Vec<usize>,
    best: Move,
    changes: Vec<Cell>,
    work: u64,
    tenure: u64,
    style: Style,
}

impl<'a, C: Census> Walk<'a, C> {
    pub fn new(
        board: Board<C>,
        problem: &'a Problem,
        given: &'a [Vec<u16>],
        style: Style,
        random: Random,
        watcher: &'a dyn Watcher,
    ) -> Self {
        Self {
            changed_at: vec![0; board.grid.living.len() * board.grid.columns],
            wanted: vec![FREE; board.grid.columns],
            board,
            given,
            repairer: Repairer::new(problem, watcher),
            random,
            steps: LONGEST_TENURE.into(),
            related: Vec::new(),
            related_weight: 0,
            candidates: Vec::new(),
            best: Move::default(),
            changes: Vec::new(),
            work: 0,
            tenure: 0,
            style,
        }
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) + self.board.take_work() + self.repairer.take_work()
    }

    /// Removes the row that loses least. Given rows stay.
    pub fn remove_row(&mut self) {
        let removable = self.board.grid.living[self.given.len()..].iter().copied();
        if let Some(row) = removable.min_by_key(|&row| self.board.losses(row).iter().sum::<i64>()) {
            self.board.remove(row);
        }
        self.work += (self.board.grid.living.len() * self.board.grid.columns) as u64;
    }

    /// There is a gap.
    pub fn step(&mut self) {
        self.steps += 1;
        self.tenure = self.random.random_range(1..=LONGEST_TENURE).into();
        let chosen = self.random.random_range(0..self.board.gaps.len() as u64) as usize;
        self.find_move(&self.board.gaps[chosen].clone());
        let Move { row, changes, merit: Some((score, _)) } = &self.best else { return };
        if *score < 0 {
            let weight = &mut self.board.gaps[chosen].weight;
            match self.style {
                Style::Weighting => *weight = weight.saturating_add(1),
                Style::Annealing if (0..-score).all(|_| self.random.random_bool(CHANCE_OF_LOSING_ONE)) => {}
                Style::Annealing => return,
            }
        }
        self.board.change(*row, changes);
        changes.iter().for_each(|(column, _)| self.changed_at[row * self.board.grid.columns + column] = self.steps);
    }

    fn find_move(&mut self, gap: &Gap) {
        gap.cells().for_each(|(column, value)| self.wanted[column] = value);
        let is_related =
            |other: &&Gap| other.cells().any(|(column, value)| column != 0 && self.wanted[column] == value);
        self.related.clear();
        self.related.extend(self.board.gaps.iter().filter(is_related));
        self.related_weight = self.related.iter().map(|gap| i64::from(gap.weight)).sum();
        self.work += 120 + 12 * self.board.gaps.len() as u64;

        self.best.merit = None;
        self.list_near_rows(gap);
        self.weigh_candidates(gap);
        if self.best.merit.is_none() || self.random.random_bool(CHANCE_OF_A_WIDE_LOOK) {
            self.candidates.clone_from(&self.board.grid.living);
            self.weigh_candidates(gap);
        }
        if self.best.merit.is_none() {
            self.force(gap);
        }
        gap.cells().for_each(|(column, _)| self.wanted[column] = FREE);
    }

    /// The rows that have all of the gap's cells but one.
    fn list_near_rows(&mut self, gap: &Gap) {
        let index = &self.board.grid.index;
        self.candidates.clear();
        for place in 0..index.words() {
            let (mut all, mut all_but_one) = (u64::MAX, 0);
            for (column, value) in gap.cells() {
                let rows = index.rows_with(column, value)[place];
                (all, all_but_one) = (all & rows, all_but_one & rows | all);
            }
            self.candidates.extend(members(place, all_but_one & index.rows_with(0, 0)[place]));
        }
        self.work += 8 * index.words() as u64;
    }

    fn weigh_candidates(&mut self, gap: &Gap) {
        self.work += 12 * self.candidates.len() as u64;
        for place in 0..self.candidates.len() {
            self.weigh(gap, self.candidates[place]);
        }
    }

    fn weigh(&mut self, gap: &Gap, row: usize) {
        let (cells, losses) = (self.board.grid.row(row), self.board.losses(row));
        let differences = gap.cells().filter(|&(column, value)| cells[column] != value);
        let loss: i64 = differences.clone().map(|(column, _)| losses[column]).sum();
        if self.best.merit.is_some_and(|(score, _)| self.related_weight - loss < score) {
            return;
        }
        let (changed_at, given) = (&self.changed_at[row * cells.len()..], self.given.get(row));
        let is_movable = |column: usize| {
            changed_at[column] + self.tenure < self.steps && given.is_none_or(|given| given[column] == FREE)
        };
        if !differences.clone().all(|(column, _)| is_movable(column)) {
            return;
        }
        let after = |column: usize| if self.wanted[column] == FREE { cells[column] } else { self.wanted[column] };
        let closed = self.related.iter().filter(|other| other.cells().all(|(column, value)| after(column) == value));
        let gain: i64 = closed.map(|other| i64::from(other.weight)).sum();
        self.work += 15 + 5 * self.related.len() as u64;
        let rest = self.steps - differences.clone().map(|(column, _)| changed_at[column]).max().unwrap_or(0);
        if Some((gain - loss, rest)) <= self.best.merit {
            return;
        }
        self.changes.clear();
        self.changes.extend(differences);
        let cost = |column: usize| (self.wanted[column] == FREE && is_movable(column)).then(|| losses[column]);
        let most = self.best.merit.map_or(i64::MAX, |(score, _)| gain - loss - score);
        let Some(extra) = self.repairer.repair(cells, &mut self.changes, cost, most, &mut self.random) else { return };
        let merit = Some((gain - loss - extra, rest));
        if merit > self.best.merit {
            std::mem::swap(&mut self.changes, &mut self.best.changes);
            (self.best.row, self.best.merit) = (row, merit);
        }
    }

    /// Where the constraints leave no easy way, the solver finds one into some row.
    fn force(&mut self, gap: &Gap) {
        let row = self.board.grid.living[self.random.random_range(0..self.board.grid.living.len() as u32) as usize];
        let mut fixed = self.given.get(row).unwrap_or(&self.wanted).clone();
        if gap.cells().all(|(column, value)| [FREE, value].contains(&std::mem::replace(&mut fixed[column], value))) {
            let changes = self.repairer.rebuild(self.board.grid.row(row), &fixed, self.board.losses(row));
            self.best = Move { row, merit: changes.is_some().then_some((0, 0)), changes: changes.unwrap_or_default() };
        }
    }
}
