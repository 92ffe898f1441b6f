//! Picks the census that suits a problem.

use super::census::Census;
use super::grid::Grid;
use super::overlap::Overlap;
use super::tally::{self, Tally};
use super::{Rows, WIDEST};
use crate::problem::{Problem, Uniform};

/// For the tallies of all searches together.
const MOST_BYTES: usize = 1 << 30;

/// Something to do with a census of any kind.
pub trait Task {
    type Output;
    fn perform(self, grid: Grid, census: impl Census) -> Self::Output;
}

/// There is no census for an array that is too large or too strong.
pub fn with_census<T: Task>(problem: &Problem, rows: &Rows, task: T) -> Option<T::Output> {
    (most_at_once(problem, rows.len()) > 0).then_some(())?;
    let grid = Grid::new(&problem.sizes, rows);
    if let Some(uniform) = overlap_suits(problem, rows.len()) {
        let overlap = Overlap::new(problem, uniform, &grid);
        return Some(task.perform(grid, overlap));
    }
    let by_width =
        [tallied::<1, T>, tallied::<2, T>, tallied::<3, T>, tallied::<4, T>, tallied::<5, T>, tallied::<6, T>];
    Some(by_width[problem.layout.width - 1](problem, grid, task))
}

fn tallied<const WIDTH: usize, T: Task>(problem: &Problem, grid: Grid, task: T) -> T::Output {
    let tally = Tally::<WIDTH>::new(problem, &grid);
    task.perform(grid, tally)
}

pub fn most_at_once(problem: &Problem, rows: usize) -> usize {
    match overlap_suits(problem, rows) {
        _ if rows >= usize::from(u16::MAX) || problem.layout.width > WIDEST => 0,
        Some(_) => usize::MAX,
        None => MOST_BYTES / tally::bytes(problem).max(1),
    }
}

/// About how much work comes before the first step of a search.
pub fn setting_up(problem: &Problem, rows: usize) -> f64 {
    let change = overlap_suits(problem, rows).map_or(2.0 * tally_work(problem), |it| overlap_work(problem, it, rows));
    change * (rows * problem.sizes.len() / problem.layout.width) as f64
}

fn overlap_suits(problem: &Problem, rows: usize) -> Option<Uniform> {
    let is_better = |uniform: &Uniform| {
        1.5 * overlap_work(problem, *uniform, rows) < tally_work(problem) || tally::bytes(problem) > MOST_BYTES / 4
    };
    problem.uniform.filter(|uniform| (2..=WIDEST).contains(&uniform.strength)).filter(is_better)
}

fn sets_with_a_column(problem: &Problem) -> f64 {
    (problem.layout.count() * problem.layout.width) as f64 / (problem.sizes.len() - 1).max(1) as f64
}

/// Of one look at a cell.
fn tally_work(problem: &Problem) -> f64 {
    sets_with_a_column(problem) * tally::price(problem) as f64
}

/// Of one look at a cell.
fn overlap_work(problem: &Problem, uniform: Uniform, rows: usize) -> f64 {
    let (strength, columns) = (uniform.strength as f64, uniform.columns as f64);
    let values = problem.sizes[1..=uniform.columns].iter().sum::<usize>() as f64 / columns;
    let (words, sharers) = ((columns / 64.0).ceil(), rows as f64 / values);
    let starts = sets_with_a_column(problem) * (strength - 1.0) / (columns - strength + 1.0);
    let rows_read = (2..uniform.strength).fold(sharers, |sharers, _| sharers / values).min(6.0 * values);
    sharers * words * 5.0 + starts * (8.0 + rows as f64 / 64.0 + (words + 1.0) / 2.0 * (10.0 + rows_read))
}
