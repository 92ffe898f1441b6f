//! Gives heavier values to the cells that coverage doesn't need.

use rand::SeedableRng;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;

use super::Rows;
use super::board::Board;
use super::census::Census;
use super::choice::{Task, with_census};
use super::grid::Grid;
use crate::Random;
use crate::problem::{FREE, Problem};
use crate::solve::Solution;

struct Favour<'a> {
    problem: &'a Problem,
    given: &'a Rows,
    random: Random,
}

pub fn favour_weights(problem: &Problem, solution: &mut Solution, seed: u64) {
    let favour = Favour { problem, given: &solution.given, random: Random::seed_from_u64(seed) };
    if let Some(rows) = with_census(problem, &solution.rows, favour).flatten() {
        solution.rows = rows;
    }
}

impl Task for Favour<'_> {
    type Output = Option<Rows>;

    fn perform(mut self, grid: Grid, census: impl Census) -> Option<Rows> {
        let mut board = Board::new(grid, census, |_| true)?;
        let is_uneven = |(_, weights): &(usize, &Vec<f64>)| weights.iter().any(|weight| *weight != weights[0]);
        for (column, weights) in self.problem.weights.iter().enumerate().filter(is_uneven) {
            let Ok(lottery) = WeightedIndex::new(weights) else { continue };
            for row in board.grid.living.clone() {
                if board.losses(row)[column] == 0 && self.given.get(row).is_none_or(|given| given[column] == FREE) {
                    let mut cells = board.grid.row(row).to_vec();
                    cells[column] = lottery.sample(&mut self.random) as u16;
                    if self.problem.rules.broken_at(&cells, column).is_none() {
                        board.change(row, &[(column, cells[column])]);
                    }
                }
            }
        }
        Some(board.grid.snapshot().into_rows())
    }
}
