//! The sets of columns whose values are combined, and a number for each of their tuples.

use std::ops::Range;

use crate::rules::Cell;

/// Each set is in rising order, and is padded in front with column 0, which has one value, to the width of the widest.
pub struct Layout {
    pub width: usize,
    /// The sets one after another, ordered by their last column.
    columns: Vec<u16>,
    /// The number of each set's first tuple, and then the count of all.
    starts: Vec<usize>,
    /// For each column, the first set that ends with it, and then the count of all.
    endings: Vec<usize>,
}

impl Layout {
    /// `list` hands each set, in any order, to the function that it is given.
    pub fn new(sizes: &[usize], list: impl Fn(&mut dyn FnMut(&[usize]))) -> Self {
        let last_of = |set: &[usize]| set.iter().copied().max().unwrap_or(0);
        let (mut width, mut endings) = (1, vec![0; sizes.len() + 1]);
        list(&mut |set| {
            width = width.max(set.len());
            endings[last_of(set) + 1] += 1;
        });
        (1..endings.len()).for_each(|column| endings[column] += endings[column - 1]);
        let (mut columns, mut next) = (vec![0; endings[sizes.len()] * width], endings.clone());
        list(&mut |set| {
            let place = &mut next[last_of(set)];
            *place += 1;
            let slot = &mut columns[*place * width - set.len()..*place * width];
            slot.iter_mut().zip(set).for_each(|(slot, column)| *slot = *column as u16);
            slot.sort_unstable();
        });
        let mut starts = Vec::with_capacity(columns.len() / width + 1);
        starts.push(0);
        for set in columns.chunks(width) {
            starts.push(starts[starts.len() - 1] + product(sizes, set));
        }
        Self { width, columns, starts, endings }
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// Those that constraints rule out included.
    pub fn tuples(&self) -> usize {
        self.starts[self.count()]
    }

    pub fn set(&self, index: usize) -> &[u16] {
        &self.columns[index * self.width..][..self.width]
    }

    pub fn tuples_of(&self, index: usize) -> Range<usize> {
        self.starts[index]..self.starts[index + 1]
    }

    pub fn ending_with(&self, column: usize) -> Range<usize> {
        self.endings[column]..self.endings[column + 1]
    }

    /// The number of the tuple that a whole row has in this set.
    pub fn tuple(&self, sizes: &[usize], index: usize, row: &[u16]) -> usize {
        self.starts[index] + rank(sizes, self.set(index), row)
    }
}

pub fn product(sizes: &[usize], set: &[u16]) -> usize {
    set.iter().map(|&column| sizes[usize::from(column)]).product()
}

/// The place of the row's tuple among those of the set.
pub fn rank(sizes: &[usize], set: &[u16], row: &[u16]) -> usize {
    set.iter()
        .map(|&column| usize::from(column))
        .fold(0, |rank, column| rank * sizes[column] + usize::from(row[column]))
}

/// The reverse of [`rank`], from the last column to the first.
pub fn cells<'a>(sizes: &'a [usize], set: &'a [u16], mut rank: usize) -> impl Iterator<Item = Cell> + 'a {
    set.iter().rev().map(|&column| usize::from(column)).map(move |column| {
        let value = rank % sizes[column];
        rank /= sizes[column];
        (column, value as u16)
    })
}

/// Visits each way to choose `count` of the items.
pub fn each_subset(items: &[usize], count: usize, mut visit: impl FnMut(&[usize])) {
    if count > items.len() {
        return;
    }
    let mut places: Vec<usize> = (0..count).collect();
    let mut subset = items[..count].to_vec();
    loop {
        visit(&subset);
        let Some(moved) = (0..count).rfind(|&index| places[index] + count < items.len() + index) else { return };
        for index in moved..count {
            places[index] = if index == moved { places[index] } else { places[index - 1] } + 1;
            subset[index] = items[places[index]];
        }
    }
}
