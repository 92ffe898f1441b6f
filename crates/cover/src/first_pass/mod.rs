//! A complete array, fast: adds one column at a time, first to the rows that there are and then in new ones (IPOG).

mod gaps;

use gaps::Gaps;

use crate::problem::{FREE, Problem};
use crate::row_index::{RowIndex, members};
use crate::rules::{Cell, Solver};
use crate::{Progress, Watcher};

pub struct Array {
    /// Whole and valid. Those that it started from come first.
    pub rows: Vec<Vec<u16>>,
    /// The most tuples that one set has, each of which needs a row of its own.
    pub fewest_possible: usize,
    /// The SAT solver's effort.
    pub solver_steps: u64,
}

struct Builder<'a> {
    problem: &'a Problem,
    solver: Solver<'a>,
    rows: Vec<Vec<u16>>,
    /// For each row, a valid way to fill its free cells.
    witnesses: Vec<Vec<u16>>,
    index: RowIndex,
    blank: Vec<u16>,
    spare_witness: Vec<u16>,
}

/// Starts from the partial rows, less any cells that the rules forbid. There is no array if it is interrupted.
pub fn build(problem: &Problem, start: &[Vec<u16>], watcher: &dyn Watcher) -> Option<Array> {
    let mut builder = Builder {
        problem,
        solver: Solver::new(&problem.rules, watcher),
        rows: Vec::new(),
        witnesses: Vec::new(),
        index: RowIndex::new(&problem.sizes, start.len()),
        blank: vec![FREE; problem.sizes.len()],
        spare_witness: problem.valid_row.clone(),
    };
    start.iter().for_each(|row| builder.adopt(row));
    let mut fewest_possible = 0;
    for column in 0..problem.sizes.len() {
        let mut gaps = Gaps::new(problem, column);
        builder.widen(column, &mut gaps, watcher)?;
        fewest_possible = fewest_possible.max(gaps.drain(watcher, |cells| builder.place(cells))?);
        let share = problem.layout.ending_with(column).end as f64 / problem.layout.count().max(1) as f64;
        watcher.progress(Progress::Building { share });
    }
    let solver_steps = builder.solver.take_steps();
    (!watcher.is_interrupted()).then(|| Array { rows: builder.finish(), fewest_possible, solver_steps })
}

impl Builder<'_> {
    fn adopt(&mut self, cells: &[u16]) {
        let cells: Vec<Cell> = cells.iter().copied().enumerate().filter(|(_, value)| *value != FREE).collect();
        let row = self.add_row();
        if !self.set(row, &cells) {
            cells.iter().for_each(|&cell| _ = self.set(row, &[cell]));
        }
    }

    fn add_row(&mut self) -> usize {
        let mut row = self.blank.clone();
        row[0] = 0;
        self.index.toggle_row(self.rows.len(), &row);
        self.rows.push(row);
        self.witnesses.push(self.spare_witness.clone());
        self.rows.len() - 1
    }

    fn set(&mut self, row: usize, cells: &[Cell]) -> bool {
        let fits = self.solver.extend(&mut self.rows[row], &mut self.witnesses[row], cells);
        for &(column, value) in cells.iter().filter(|_| fits) {
            if self.index.rows_with(column, FREE)[row / 64] >> (row % 64) & 1 == 1 {
                self.index.toggle(row, column, FREE);
                self.index.toggle(row, column, value);
            }
        }
        fits
    }

    /// Gives each row the value that covers most. A cell that would cover nothing stays free for later.
    fn widen(&mut self, column: usize, gaps: &mut Gaps, watcher: &dyn Watcher) -> Option<()> {
        let size = self.problem.sizes[column];
        let (mut uses, mut choices) = (vec![0_usize; size], Vec::new());
        let (filled, free): (Vec<usize>, Vec<usize>) =
            (0..self.rows.len()).partition(|&row| self.rows[row][column] != FREE);
        for row in filled.into_iter().chain(free) {
            if gaps.is_empty() {
                break;
            }
            (!watcher.is_interrupted()).then_some(())?;
            let gains = gaps.gains(&self.rows[row]);
            choices.clear();
            choices.extend((0..size).filter(|&value| gains[value] > 0));
            let merit = |value: usize| (gains[value], usize::MAX - uses[value], (value + row) % size);
            while let Some(best) = (0..choices.len()).max_by_key(|&place| merit(choices[place])) {
                let value = choices.swap_remove(best);
                if self.set(row, &[(column, value as u16)]) {
                    uses[value] += 1;
                    gaps.close(value);
                    break;
                }
            }
        }
        Some(())
    }

    /// Covers the tuple, in a new row if no other has room. False if no valid row can hold it.
    fn place(&mut self, cells: &[Cell]) -> bool {
        let mut roomy = Vec::new();
        let sets: Vec<_> = (cells.iter())
            .map(|&(column, value)| (self.index.rows_with(column, value), self.index.rows_with(column, FREE)))
            .collect();
        for place in 0..self.rows.len().div_ceil(64) {
            let fitting = sets.iter().fold(!0, |rows, (exact, free)| rows & (exact[place] | free[place]));
            if fitting != 0 {
                if sets.iter().fold(!0, |rows, (exact, _)| rows & exact[place]) != 0 {
                    return true;
                }
                roomy.push((place, fitting));
            }
        }
        if !self.solver.allows(&mut self.blank, &mut self.spare_witness, cells) {
            return false;
        }
        if !roomy.into_iter().flat_map(|(place, rows)| members(place, rows)).any(|row| self.set(row, cells)) {
            let row = self.add_row();
            self.set(row, cells);
        }
        true
    }

    /// Varies what is still free, which covers more tuples twice, and more of the next strength.
    fn finish(mut self) -> Vec<Vec<u16>> {
        let mut turns = vec![0; self.problem.sizes.len()];
        for (row, witness) in self.rows.iter().zip(&mut self.witnesses) {
            for column in (0..row.len()).filter(|&column| row[column] == FREE) {
                turns[column] = (turns[column] + 1) % self.problem.sizes[column];
                let old = std::mem::replace(&mut witness[column], turns[column] as u16);
                if self.problem.rules.broken_at(witness, column).is_some() {
                    witness[column] = old;
                }
            }
        }
        self.witnesses
    }
}
