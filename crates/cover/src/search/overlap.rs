//! A census that counts nothing, and instead compares a row with the others, 64 columns at a time.
//!
//! With many columns of few values, a dozen rows cover nearly every tuple twice, and the rest need not be looked at.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use rand::{RngExt, SeedableRng};

use super::WIDEST;
use super::census::{Census, Rare};
use super::grid::Grid;
use crate::Random;
use crate::problem::{Problem, Uniform};
use crate::row_index::members;

/// The keys are random already.
#[derive(Default)]
struct Identity(u64);

impl Hasher for Identity {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, byte| hash << 8 | u64::from(*byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

pub struct Overlap {
    strength: usize,
    /// The columns that are combined. Bit `n` stands for column `n + 1`.
    combined: Vec<u64>,
    /// How many bits the largest value has.
    depth: usize,
    /// By row, word and bit of the value: the columns in which that bit is set.
    planes: Vec<u64>,
    /// By word and row: the columns in which that row agrees with the one being looked at.
    agreements: Vec<Vec<u64>>,
    /// For each length of a tuple's start, the other rows that have it.
    sharers: Vec<Vec<u64>>,
    /// By column and value. A tuple's key is the sum over its cells.
    keys: Vec<Vec<u64>>,
    weights: HashMap<u64, u32, BuildHasherDefault<Identity>>,
    work: u64,
}

impl Overlap {
    pub fn new(problem: &Problem, uniform: Uniform, grid: &Grid) -> Self {
        let mut random = Random::seed_from_u64(0);
        let (words, rows) = (uniform.columns.div_ceil(64), grid.living.len());
        let depth = problem.sizes[1].next_power_of_two().ilog2().max(1) as usize;
        let mut overlap = Self {
            strength: uniform.strength,
            combined: (0..words).map(|word| u64::MAX >> (64 - (uniform.columns - word * 64).min(64))).collect(),
            depth,
            planes: vec![0; rows * words * depth],
            agreements: vec![vec![0; rows]; words],
            sharers: vec![vec![0; grid.index.words()]; uniform.strength],
            keys: problem.sizes.iter().map(|&size| (0..size).map(|_| random.random()).collect()).collect(),
            weights: HashMap::default(),
            work: 0,
        };
        (0..rows).for_each(|row| (1..=uniform.columns).for_each(|column| overlap.note(grid, row, column)));
        overlap
    }

    fn note(&mut self, grid: &Grid, row: usize, column: usize) {
        let (word, bit) = ((column - 1) / 64, (column - 1) % 64);
        let planes = &mut self.planes[(row * self.combined.len() + word) * self.depth..][..self.depth];
        for (level, plane) in planes.iter_mut().enumerate() {
            *plane = *plane & !(1 << bit) | u64::from(grid.row(row)[column] >> level & 1) << bit;
        }
    }

    fn combines(&self, column: usize) -> bool {
        self.combined.get((column - 1) / 64).is_some_and(|word| word >> ((column - 1) % 64) & 1 == 1)
    }

    /// Tells of the row's rare tuples that hold the pivot's cell. Column 0, which every row shares, stands for any.
    fn look(&mut self, grid: &Grid, row: usize, pivot: usize, mut tell: impl FnMut(Rare)) {
        let length = usize::from(pivot != 0);
        self.sharers[length].copy_from_slice(grid.index.rows_with(pivot, grid.row(row)[pivot]));
        self.sharers[length][row / 64] &= !(1 << (row % 64));
        let span = self.combined.len() * self.depth;
        let own = &self.planes[row * span..][..span];
        for other in self.sharers[length].iter().enumerate().flat_map(|(place, &word)| members(place, word)) {
            let pairs = own.chunks_exact(self.depth).zip(self.planes[other * span..][..span].chunks_exact(self.depth));
            for (agreements, (own, theirs)) in self.agreements.iter_mut().zip(pairs) {
                agreements[other] =
                    !own.iter().zip(theirs).fold(0, |differences, (own, theirs)| differences | own ^ theirs);
            }
            self.work += (3 * self.combined.len() + span) as u64;
        }
        let toggle_pivot = |combined: &mut [u64]| pivot.checked_sub(1).map(|bit| combined[bit / 64] ^= 1 << (bit % 64));
        toggle_pivot(&mut self.combined);
        self.lengthen(grid, grid.row(row), &mut [pivot as u16; WIDEST], length, 0, &mut tell);
        toggle_pivot(&mut self.combined);
    }

    /// The first `length` of the columns are chosen. The rest come from the bits from `first` on.
    fn lengthen(
        &mut self,
        grid: &Grid,
        cells: &[u16],
        columns: &mut [u16; WIDEST],
        length: usize,
        first: usize,
        tell: &mut impl FnMut(Rare),
    ) {
        if length + 1 == self.strength {
            return self.finish(cells, columns, first, tell);
        }
        for word in first / 64..self.combined.len() {
            for bit in members(word, self.open(word, first)) {
                columns[length] = bit as u16 + 1;
                let (shorter, longer) = self.sharers.split_at_mut(length + 1);
                let both = shorter[length].iter().zip(grid.index.rows_with(bit + 1, cells[bit + 1]));
                longer[0].iter_mut().zip(both).for_each(|(rows, (one, other))| *rows = one & other);
                self.work += 8 + grid.index.words() as u64;
                self.lengthen(grid, cells, columns, length + 1, bit + 1, tell);
            }
        }
    }

    fn open(&self, word: usize, first: usize) -> u64 {
        self.combined[word] & (u64::MAX << first.saturating_sub(word * 64))
    }

    /// Tries every last column at once.
    #[inline]
    fn finish(&mut self, cells: &[u16], columns: &mut [u16; WIDEST], first: usize, tell: &mut impl FnMut(Rare)) {
        let (sharers, mut work) = (&self.sharers[self.strength - 1], 0);
        for word in first / 64..self.combined.len() {
            let agreements = &self.agreements[word];
            let (mut once, mut twice) = (0, !self.open(word, first));
            'rows: for (place, &rows) in sharers.iter().enumerate() {
                for other in members(place, rows) {
                    twice |= once & agreements[other];
                    once |= agreements[other];
                    work += 1;
                    if twice == u64::MAX {
                        break 'rows;
                    }
                }
            }
            work += 10;
            for bit in members(0, !twice) {
                columns[self.strength - 1] = (word * 64 + bit + 1) as u16;
                let columns = &columns[..self.strength];
                let keys = columns.iter().map(|&it| self.keys[usize::from(it)][usize::from(cells[usize::from(it)])]);
                let key = keys.fold(0, u64::wrapping_add);
                let mut others = sharers.iter().enumerate().flat_map(|(place, &rows)| members(place, rows));
                let other_row =
                    (once >> bit & 1 == 1).then(|| others.find(|&it| agreements[it] >> bit & 1 == 1)).flatten();
                tell(Rare { columns, key, weight: self.weights.get(&key).copied().unwrap_or(1), other_row });
                work += 45;
            }
        }
        self.work += work;
    }
}

impl Census for Overlap {
    fn survey(&mut self, grid: &Grid, row: usize, tell: impl FnMut(Rare)) {
        self.look(grid, row, 0, tell);
    }

    fn remove(&mut self, grid: &Grid, row: usize, tell: impl FnMut(Rare)) {
        self.look(grid, row, 0, tell);
    }

    fn leave(&mut self, grid: &Grid, row: usize, column: usize, tell: impl FnMut(Rare)) {
        if self.combines(column) {
            self.look(grid, row, column, tell);
        }
    }

    fn arrive(&mut self, grid: &Grid, row: usize, column: usize, tell: impl FnMut(Rare)) {
        if self.combines(column) {
            self.note(grid, row, column);
            self.look(grid, row, column, tell);
        }
    }

    fn set_weight(&mut self, key: u64, weight: u32) {
        self.weights.insert(key, weight);
    }

    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }
}
