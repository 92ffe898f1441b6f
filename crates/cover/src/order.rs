//! Puts first the row that covers most, by weight, then the one that adds most, and so on.

use crate::Watcher;
use crate::problem::Problem;
use crate::row_index::{RowIndex, members};

/// How many rows compete for the next place. In a longer suite, the rest wait until these have all been placed.
const MOST_RIVALS: usize = 16_384;

/// Tuples, and the sum of their weights. A tuple weighs the product of its values' weights.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Covered {
    pub tuples: u64,
    pub weight: f64,
}

struct Ledger<'a> {
    problem: &'a Problem,
    is_covered: Vec<u64>,
    /// The sets that may have tuples left, each with how many.
    open: Vec<(u32, u32)>,
}

/// About how many nanoseconds [`order`] takes.
pub fn work(problem: &Problem, rows: usize) -> f64 {
    6.0 * problem.layout.count() as f64 * rows as f64
}

/// The rows' numbers in their new order, each with what it adds. The first `pinned` rows keep their places.
///
/// If that takes long and is interrupted, the rest are ordered by what they would have added at that point.
pub fn order(problem: &Problem, rows: &[Vec<u16>], pinned: usize, watcher: &dyn Watcher) -> Vec<(usize, Covered)> {
    let layout = &problem.layout;
    let open = (0..layout.count()).map(|set| (set as u32, layout.tuples_of(set).len() as u32)).collect();
    let mut ledger = Ledger { problem, is_covered: vec![0; layout.tuples().div_ceil(64)], open };
    let mut ordered: Vec<_> = (0..pinned).map(|row| (row, ledger.cover(&rows[row], |_, _| {}))).collect();
    let is_weighted = problem.weights.iter().flatten().any(|weight| *weight != 1.0);
    let is_long = work(problem, rows.len()) > 1e9;
    for rivals in rows[pinned..].chunks(MOST_RIVALS) {
        let first = ordered.len();
        let mut index = RowIndex::of(&problem.sizes, rivals.iter().map(Vec::as_slice));
        let mut gains: Vec<f64> = match first == 0 && !is_weighted {
            true => vec![layout.count() as f64; rivals.len()],
            false => rivals.iter().map(|row| ledger.gain(row)).collect(),
        };
        let (mut waiting, mut sharers): (Vec<usize>, _) = ((0..rivals.len()).collect(), vec![0; index.words()]);
        while let Some(best) = best_of(&waiting, &gains) {
            let chosen = waiting.remove(best);
            let row = &rivals[chosen];
            index.toggle_row(chosen, row);
            let is_hurried = is_long && watcher.is_interrupted();
            let added = ledger.cover(row, |set, weight| {
                if is_hurried {
                    return;
                }
                let mut sets = set.iter().map(|&column| index.rows_with(column.into(), row[usize::from(column)]));
                sharers.copy_from_slice(sets.next().unwrap_or_default());
                sets.for_each(|rows| sharers.iter_mut().zip(rows).for_each(|(word, other)| *word &= other));
                for (place, &word) in sharers.iter().enumerate() {
                    members(place, word).for_each(|sharer| gains[sharer] -= weight);
                }
            });
            ordered.push((first + chosen, added));
        }
    }
    ordered
}

fn best_of(waiting: &[usize], gains: &[f64]) -> Option<usize> {
    let (mut best, mut most) = (None, f64::NEG_INFINITY);
    for (place, &row) in waiting.iter().enumerate() {
        if gains[row] > most || best.is_none() {
            (best, most) = (Some(place), gains[row]);
        }
    }
    best
}

impl Ledger<'_> {
    fn gain(&self, row: &[u16]) -> f64 {
        let Problem { layout, sizes, .. } = self.problem;
        let is_new = |&set: &usize| {
            let tuple = layout.tuple(sizes, set, row);
            self.is_covered[tuple / 64] >> (tuple % 64) & 1 == 0
        };
        let sets = self.open.iter().map(|&(set, _)| set as usize).filter(is_new);
        sets.map(|set| weight(self.problem, layout.set(set), row)).sum()
    }

    /// Tells of each set in which the row has a new tuple, with the tuple's weight.
    fn cover(&mut self, row: &[u16], mut tell: impl FnMut(&[u16], f64)) -> Covered {
        let Problem { layout, sizes, .. } = self.problem;
        let mut added = Covered::default();
        self.open.retain_mut(|(set, left)| {
            let tuple = layout.tuple(sizes, *set as usize, row);
            if self.is_covered[tuple / 64] >> (tuple % 64) & 1 == 0 {
                self.is_covered[tuple / 64] |= 1 << (tuple % 64);
                let columns = layout.set(*set as usize);
                let weight = weight(self.problem, columns, row);
                tell(columns, weight);
                added = Covered { tuples: added.tuples + 1, weight: added.weight + weight };
                *left -= 1;
            }
            *left > 0
        });
        added
    }
}

fn weight(problem: &Problem, set: &[u16], row: &[u16]) -> f64 {
    set.iter()
        .map(|&column| usize::from(column))
        .map(|column| problem.weights[column][usize::from(row[column])])
        .product()
}
