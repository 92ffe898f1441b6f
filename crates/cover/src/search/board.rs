//! An array with the tuples that it misses, and what changing each cell would lose.

use super::WIDEST;
use super::census::{Census, Rare};
use super::grid::Grid;
use crate::rules::Cell;

/// A tuple that some row had, and none has now. So it is feasible, and no solver has to be asked.
#[derive(Clone, Copy)]
pub struct Gap {
    key: u64,
    /// Grows for as long as the tuple is missing, so that the search turns to what is hard to cover.
    pub weight: u32,
    cells: [(u16, u16); WIDEST],
    width: u8,
}

pub struct Board<C> {
    pub grid: Grid,
    pub gaps: Vec<Gap>,
    /// By row and column: the weight of the tuples with this cell that no other row has.
    losses: Vec<i64>,
    census: C,
}

impl Gap {
    fn new(rare: &Rare, row: &[u16]) -> Self {
        let mut cells = [(0, 0); WIDEST];
        cells.iter_mut().zip(rare.columns).for_each(|(cell, &column)| *cell = (column, row[usize::from(column)]));
        Self { key: rare.key, weight: rare.weight, cells, width: rare.columns.len() as u8 }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.cells[..usize::from(self.width)].iter().map(|&(column, value)| (usize::from(column), value))
    }
}

impl<C: Census> Board<C> {
    /// The grid is complete. There is no board if `goes_on`, which is told the work of each row, says to stop.
    pub fn new(grid: Grid, mut census: C, mut goes_on: impl FnMut(u64) -> bool) -> Option<Self> {
        let mut losses = vec![0; grid.living.len() * grid.columns];
        for (row, losses) in losses.chunks_mut(grid.columns).enumerate() {
            census.survey(&grid, row, |rare| charge(losses, rare.columns, rare.other_row.is_none().into()));
            goes_on(census.take_work()).then_some(())?;
        }
        Some(Self { grid, gaps: Vec::new(), losses, census })
    }

    pub fn losses(&self, row: usize) -> &[i64] {
        &self.losses[row * self.grid.columns..][..self.grid.columns]
    }

    pub fn remove(&mut self, row: usize) {
        let Self { grid, gaps, losses, census } = self;
        census.remove(grid, row, |rare| {
            settle(&rare, row, -1, grid.columns, losses);
            gaps.extend(rare.other_row.is_none().then(|| Gap::new(&rare, grid.row(row))));
        });
        grid.remove(row);
    }

    /// The row is valid before and after, though it need not be in between.
    pub fn change(&mut self, row: usize, changes: &[Cell]) {
        let Self { grid, gaps, losses, census } = self;
        let changed = |column: usize| changes.iter().find(|(changed, _)| *changed == column).map(|(_, value)| *value);
        gaps.retain(|gap| {
            let is_covered =
                gap.cells().all(|(column, value)| changed(column).unwrap_or(grid.row(row)[column]) == value);
            if is_covered && gap.weight > 1 {
                census.set_weight(gap.key, gap.weight);
            }
            !is_covered
        });
        for (done, &(column, value)) in changes.iter().enumerate() {
            census.leave(grid, row, column, |rare| {
                settle(&rare, row, -1, grid.columns, losses);
                // A tuple that the row had only in passing may be infeasible, or a gap already.
                let is_passing = || changes[..done].iter().any(|(column, _)| rare.columns.contains(&(*column as u16)));
                if rare.other_row.is_none() && !is_passing() {
                    gaps.push(Gap::new(&rare, grid.row(row)));
                }
            });
            grid.set(row, column, value);
            census.arrive(grid, row, column, |rare| settle(&rare, row, 1, grid.columns, losses));
        }
    }

    pub fn take_work(&mut self) -> u64 {
        self.census.take_work()
    }
}

/// Moves the tuple's weight on or off the one row that has it, as `row` gains it (1) or loses it (-1).
fn settle(rare: &Rare, row: usize, step: i64, columns: usize, losses: &mut [i64]) {
    let (owner, sign) = rare.other_row.map_or((row, step), |other| (other, -step));
    charge(&mut losses[owner * columns..], rare.columns, sign * i64::from(rare.weight));
}

fn charge(losses: &mut [i64], columns: &[u16], amount: i64) {
    columns.iter().for_each(|&column| losses[usize::from(column)] += amount);
}
