//! A census that keeps a count for every tuple. It suits any sets of columns, and is the faster for few columns.

use super::census::{Census, Rare};
use super::grid::Grid;
use crate::layout::rank;
use crate::problem::Problem;

#[derive(Clone, Copy, Default)]
struct Count {
    rows: u16,
    /// The exclusive or of their numbers, which with one row is that row.
    mingled: u16,
}

/// A set of columns as one of them sees it.
#[derive(Clone, Copy)]
struct Touch<const WIDTH: usize> {
    start: u32,
    columns: [u16; WIDTH],
    strides: [u32; WIDTH],
}

pub struct Tally<'a, const WIDTH: usize> {
    problem: &'a Problem,
    counts: Vec<Count>,
    weights: Vec<u32>,
    /// For each column, the sets that hold it.
    touches: Vec<Vec<Touch<WIDTH>>>,
    /// The work for one tuple, which is more when the counts outgrow the processor's caches.
    price: u64,
    work: u64,
}

pub fn price(problem: &Problem) -> u64 {
    let cache_misses = (problem.layout.tuples() as u64 / 200_000).checked_ilog2().map_or(0, |log| 1 + u64::from(log));
    1 + problem.layout.width as u64 / 2 + cache_misses
}

pub fn bytes(problem: &Problem) -> usize {
    let layout = &problem.layout;
    layout.tuples() * 8 + layout.count() * layout.width * (4 + 6 * layout.width)
}

impl<'a, const WIDTH: usize> Tally<'a, WIDTH> {
    pub fn new(problem: &'a Problem, grid: &Grid) -> Self {
        let Problem { layout, sizes, .. } = problem;
        let mut counts = vec![Count::default(); layout.tuples()];
        let mut touches = vec![Vec::new(); sizes.len()];
        for index in 0..layout.count() {
            let (set, start) = (layout.set(index), layout.tuples_of(index).start);
            let stride = |place: usize| set[place + 1..].iter().map(|&it| sizes[usize::from(it)] as u32).product();
            let touch = Touch {
                start: start as u32,
                columns: std::array::from_fn(|it| set[it]),
                strides: std::array::from_fn(stride),
            };
            set.iter().filter(|&&column| column != 0).for_each(|&column| touches[usize::from(column)].push(touch));
            for &row in &grid.living {
                counts[start + rank(sizes, set, grid.row(row))].change(row, 1);
            }
        }
        let work = (layout.count() * grid.living.len() * WIDTH) as u64;
        Self { problem, counts, weights: vec![1; layout.tuples()], touches, price: price(problem), work }
    }

    /// `STEP` is 1 to count the row in, and -1 to count it out.
    fn pass<const STEP: i16>(&mut self, grid: &Grid, row: usize, column: usize, mut tell: impl FnMut(Rare)) {
        let cells = grid.row(row);
        for touch in &self.touches[column] {
            let terms =
                touch.columns.iter().zip(touch.strides).map(|(&it, stride)| u32::from(cells[usize::from(it)]) * stride);
            let tuple = (touch.start + terms.sum::<u32>()) as usize;
            let before = self.counts[tuple];
            self.counts[tuple].change(row, STEP);
            let others = if STEP > 0 { before } else { self.counts[tuple] };
            if others.rows < 2 {
                self.work += 12;
                tell(others.rare(&touch.columns, tuple, self.weights[tuple]));
            }
        }
        self.work += self.touches[column].len() as u64 * self.price;
    }

    fn pass_row(&mut self, grid: &Grid, row: usize, removes: bool, mut tell: impl FnMut(Rare)) {
        let Problem { layout, sizes, .. } = self.problem;
        for index in 0..layout.count() {
            let tuple = layout.tuple(sizes, index, grid.row(row));
            let mut others = self.counts[tuple];
            others.change(row, -1);
            if removes {
                self.counts[tuple] = others;
            }
            if others.rows < 2 {
                tell(others.rare(layout.set(index), tuple, self.weights[tuple]));
            }
        }
        self.work += layout.count() as u64 * (self.price + 4);
    }
}

impl Count {
    fn change(&mut self, row: usize, step: i16) {
        *self = Self { rows: self.rows.wrapping_add_signed(step), mingled: self.mingled ^ row as u16 };
    }

    fn rare(self, columns: &[u16], tuple: usize, weight: u32) -> Rare<'_> {
        Rare { columns, key: tuple as u64, weight, other_row: (self.rows == 1).then_some(self.mingled.into()) }
    }
}

impl<const WIDTH: usize> Census for Tally<'_, WIDTH> {
    fn survey(&mut self, grid: &Grid, row: usize, tell: impl FnMut(Rare)) {
        self.pass_row(grid, row, false, tell);
    }

    fn remove(&mut self, grid: &Grid, row: usize, tell: impl FnMut(Rare)) {
        self.pass_row(grid, row, true, tell);
    }

    fn leave(&mut self, grid: &Grid, row: usize, column: usize, tell: impl FnMut(Rare)) {
        self.pass::<-1>(grid, row, column, tell);
    }

    fn arrive(&mut self, grid: &Grid, row: usize, column: usize, tell: impl FnMut(Rare)) {
        self.pass::<1>(grid, row, column, tell);
    }

    fn set_weight(&mut self, key: u64, weight: u32) {
        self.weights[key as usize] = weight;
    }

    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }
}
