//! Completes partial rows, and asks a SAT solver only when it has to.

use super::encode::Encoding;
use super::{Cell, Rules};
use crate::Watcher;
use crate::problem::FREE;

/// A longer list takes longer to read than the solver does to answer.
const MOST_LESSONS_FOR_A_CELL: usize = 256;

pub struct Solver<'a> {
    rules: &'a Rules,
    watcher: &'a dyn Watcher,
    /// One for each component, made when it is first needed.
    encodings: Vec<Option<Encoding<'a>>>,
    /// By column and value: other cells that the solver has shown can't stand with it.
    lessons: Vec<Vec<Vec<Vec<Cell>>>>,
    displaced: Vec<Cell>,
    steps: u64,
}

impl<'a> Solver<'a> {
    pub fn new(rules: &'a Rules, watcher: &'a dyn Watcher) -> Self {
        Self {
            rules,
            watcher,
            encodings: rules.components.iter().map(|_| None).collect(),
            lessons: rules.sizes.iter().map(|&size| vec![Vec::new(); size]).collect(),
            displaced: Vec::new(),
            steps: 0,
        }
    }

    /// The SAT solver's effort since the last call.
    pub fn take_steps(&mut self) -> u64 {
        std::mem::take(&mut self.steps)
    }

    pub fn any_row(&mut self) -> Option<Vec<u16>> {
        let mut row = vec![0; self.rules.sizes.len()];
        (0..self.encodings.len()).all(|component| self.solve(component, &[], &mut row).is_ok()).then_some(row)
    }

    /// The values that no valid row has, in rising order, unless there is no valid row at all.
    pub fn impossible_cells(&mut self) -> Option<Vec<Cell>> {
        let (rules, mut witness) = (self.rules, self.any_row()?);
        let mut partial = vec![FREE; witness.len()];
        let constrained = (0..witness.len()).filter(|&column| rules.constrains(column));
        let cells = constrained.flat_map(|column| (0..rules.sizes[column]).map(move |value| (column, value as u16)));
        Some(cells.filter(|&cell| !self.allows(&mut partial, &mut witness, &[cell])).collect())
    }

    /// Whether some valid row has these cells. `blank` is all free, and stays so. The witness is any valid row.
    pub fn allows(&mut self, blank: &mut [u16], witness: &mut [u16], cells: &[Cell]) -> bool {
        let fits = self.extend(blank, witness, cells);
        cells.iter().for_each(|&(column, _)| blank[column] = FREE);
        fits
    }

    /// Puts the cells into a partial row, if it can still be completed then.
    ///
    /// The witness is a valid whole row that agrees with the partial one, before and after.
    pub fn extend(&mut self, partial: &mut [u16], witness: &mut [u16], cells: &[Cell]) -> bool {
        if cells.iter().any(|&(column, value)| partial[column] != FREE && partial[column] != value) {
            return false;
        }
        let mut displaced = std::mem::take(&mut self.displaced);
        displaced.clear();
        for &(column, value) in cells {
            if partial[column] == FREE {
                displaced.push((column, std::mem::replace(&mut witness[column], value)));
                partial[column] = value;
            }
        }
        let is_upset =
            |&(column, old): &Cell| witness[column] != old && self.rules.broken_at(witness, column).is_some();
        let fits = !displaced.iter().any(is_upset) || self.find_witness(partial, witness, &displaced);
        if !fits {
            displaced.iter().for_each(|&(column, old)| (partial[column], witness[column]) = (FREE, old));
        }
        self.displaced = displaced;
        fits
    }

    /// Leaves the witness alone if there is none.
    fn find_witness(&mut self, partial: &[u16], witness: &mut [u16], displaced: &[Cell]) -> bool {
        let is_known_to_clash = |&(column, _): &Cell| {
            let lessons = &self.lessons[column][usize::from(partial[column])];
            lessons.iter().any(|others| others.iter().all(|&(other, value)| partial[other] == value))
        };
        if displaced.iter().any(|cell| self.rules.nogood_at(partial, cell.0).is_some() || is_known_to_clash(cell)) {
            return false;
        }
        let mut found = witness.to_vec();
        for &(column, _) in displaced {
            let is_broken = |_: &usize| self.rules.broken_at(&found, column).is_some();
            let Some(component) = self.rules.component_of[column].filter(is_broken) else { continue };
            match self.rules.guess(&self.rules.components[component], partial, &mut found) {
                Some(true) => continue,
                Some(false) => return false,
                None => {}
            }
            if let Err(clash) = self.solve(component, &self.cells_in(component, partial), &mut found) {
                self.learn(&clash);
                return false;
            }
        }
        witness.copy_from_slice(&found);
        true
    }

    /// Makes the row valid. It keeps the cells of `fixed`, and its own as far as `cost` finds them worth keeping.
    pub fn mend(&mut self, row: &mut [u16], fixed: &[u16], cost: impl Fn(usize) -> i64) -> bool {
        let rules = self.rules;
        row.iter_mut().zip(fixed).filter(|(_, fixed)| **fixed != FREE).for_each(|(cell, fixed)| *cell = *fixed);
        for (index, component) in rules.components.iter().enumerate() {
            if component.columns.iter().all(|&column| rules.broken_at(row, column).is_none()) {
                continue;
            }
            let mut kept = self.cells_in(index, row);
            kept.sort_by_key(|&(column, _)| (fixed[column] == FREE, -cost(column)));
            while let Err(clash) = self.solve(index, &kept, row) {
                let Some(cheapest) = kept.iter().rposition(|cell| fixed[cell.0] == FREE && clash.contains(cell)) else {
                    return false;
                };
                kept.remove(cheapest);
            }
        }
        true
    }

    fn cells_in(&self, component: usize, row: &[u16]) -> Vec<Cell> {
        let columns = self.rules.components[component].columns.iter();
        columns.map(|&column| (column, row[column])).filter(|(_, value)| *value != FREE).collect()
    }

    fn learn(&mut self, clash: &[Cell]) {
        for &(column, value) in clash {
            let lessons = &mut self.lessons[column][usize::from(value)];
            if lessons.len() < MOST_LESSONS_FOR_A_CELL {
                lessons.push(clash.iter().copied().filter(|(other, _)| *other != column).collect());
            }
        }
    }

    fn solve(&mut self, component: usize, cells: &[Cell], row: &mut [u16]) -> Result<(), Vec<Cell>> {
        let make = || Encoding::new(self.rules, &self.rules.components[component], self.watcher);
        let encoding = self.encodings[component].get_or_insert_with(make);
        let before = encoding.steps();
        let answer = encoding.solve(cells, row);
        self.steps += 1 + encoding.steps() - before;
        answer
    }
}
