//! For each column and value, the set of rows that have it.

use crate::problem::FREE;

/// Sets of rows as bitmaps, all of one length. A free cell counts as one more value.
#[derive(Clone)]
pub struct RowIndex {
    /// For each column, the number of its first set, which is that of the free cells.
    firsts: Vec<usize>,
    words: usize,
    bits: Vec<u64>,
}

impl RowIndex {
    pub fn new(sizes: &[usize], rows: usize) -> Self {
        let mut firsts = vec![0];
        sizes.iter().for_each(|size| firsts.push(firsts[firsts.len() - 1] + size + 1));
        let words = rows.div_ceil(64).max(1);
        Self { bits: vec![0; firsts[sizes.len()] * words], firsts, words }
    }

    pub fn of<'a>(sizes: &[usize], rows: impl ExactSizeIterator<Item = &'a [u16]>) -> Self {
        let mut index = Self::new(sizes, rows.len());
        rows.enumerate().for_each(|(number, row)| index.toggle_row(number, row));
        index
    }

    pub fn words(&self) -> usize {
        self.words
    }

    pub fn rows_with(&self, column: usize, value: u16) -> &[u64] {
        &self.bits[self.start(column, value)..][..self.words]
    }

    pub fn toggle(&mut self, row: usize, column: usize, value: u16) {
        let word = self.start(column, value) + row / 64;
        self.bits[word] ^= 1 << (row % 64);
    }

    /// Adds the row, or takes it out again.
    pub fn toggle_row(&mut self, row: usize, cells: &[u16]) {
        if row >= self.words * 64 {
            let words = (row / 64 + 1).max(self.words + self.words / 4);
            let padding = std::iter::repeat_n(0, words - self.words);
            self.bits =
                self.bits.chunks(self.words).flat_map(|set| set.iter().copied().chain(padding.clone())).collect();
            self.words = words;
        }
        cells.iter().enumerate().for_each(|(column, &value)| self.toggle(row, column, value));
    }

    fn start(&self, column: usize, value: u16) -> usize {
        const _: () = assert!(FREE.wrapping_add(1) == 0);
        (self.firsts[column] + usize::from(value.wrapping_add(1))) * self.words
    }
}

/// The numbers of the bits that are set in the word at this place of a bitmap.
pub fn members(place: usize, mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (word != 0).then(|| {
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            place * 64 + bit
        })
    })
}
