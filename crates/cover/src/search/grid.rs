//! The array that a search changes.

use crate::row_index::RowIndex;

/// A row keeps its number when others are removed.
pub struct Grid {
    pub columns: usize,
    cells: Vec<u16>,
    /// Of the living rows.
    pub index: RowIndex,
    /// In rising order.
    pub living: Vec<usize>,
}

impl Grid {
    pub fn new(sizes: &[usize], rows: &[Vec<u16>]) -> Self {
        let index = RowIndex::of(sizes, rows.iter().map(Vec::as_slice));
        Self { columns: sizes.len(), cells: rows.concat(), index, living: (0..rows.len()).collect() }
    }

    pub fn row(&self, row: usize) -> &[u16] {
        &self.cells[row * self.columns..][..self.columns]
    }

    pub fn set(&mut self, row: usize, column: usize, value: u16) {
        let old = std::mem::replace(&mut self.cells[row * self.columns + column], value);
        self.index.toggle(row, column, old);
        self.index.toggle(row, column, value);
    }

    pub fn remove(&mut self, row: usize) {
        self.index.toggle_row(row, &self.cells[row * self.columns..][..self.columns]);
        self.living.retain(|&other| other != row);
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { columns: self.columns, cells: self.cells.clone(), living: self.living.clone() }
    }
}

/// The rows at one moment. A search takes many, so this is quick to make.
pub struct Snapshot {
    columns: usize,
    cells: Vec<u16>,
    living: Vec<usize>,
}

impl Snapshot {
    pub fn into_rows(self) -> Vec<Vec<u16>> {
        self.living.iter().map(|row| self.cells[row * self.columns..][..self.columns].to_vec()).collect()
    }
}
