//! What a search needs to know of coverage: which of a row's tuples hardly any other row has.

use super::grid::Grid;

/// One of a row's tuples that at most one other row has.
pub struct Rare<'a> {
    pub columns: &'a [u16],
    pub key: u64,
    pub weight: u32,
    pub other_row: Option<usize>,
}

pub trait Census {
    /// Tells of all the row's rare tuples.
    fn survey(&mut self, grid: &Grid, row: usize, tell: impl FnMut(Rare));

    /// The row is about to be removed. Tells of all its rare tuples.
    fn remove(&mut self, grid: &Grid, row: usize, tell: impl FnMut(Rare));

    /// The cell is about to change. Tells of the row's rare tuples that hold it.
    fn leave(&mut self, grid: &Grid, row: usize, column: usize, tell: impl FnMut(Rare));

    /// The cell has changed. Tells of the row's rare tuples that hold it.
    fn arrive(&mut self, grid: &Grid, row: usize, column: usize, tell: impl FnMut(Rare));

    /// Each tuple starts with a weight of 1.
    fn set_weight(&mut self, key: u64, weight: u32);

    /// The work done since the last call.
    fn take_work(&mut self) -> u64;
}
