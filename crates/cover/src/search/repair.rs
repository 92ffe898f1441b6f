//! Keeps a row valid when a move changes it, by changing more of it.

use rand::RngExt;

use crate::problem::Problem;
use crate::rules::{Cell, Solver};
use crate::{Random, Watcher};

const MOST_REPAIRS: usize = 6;

pub struct Repairer<'a> {
    problem: &'a Problem,
    solver: Solver<'a>,
    /// For each column, the work of checking it.
    prices: Vec<u64>,
    row: Vec<u16>,
    work: u64,
}

impl<'a> Repairer<'a> {
    pub fn new(problem: &'a Problem, watcher: &'a dyn Watcher) -> Self {
        let prices = (0..problem.sizes.len()).map(|column| 6 + 4 * problem.rules.cost_at(column)).collect();
        Self { problem, solver: Solver::new(&problem.rules, watcher), prices, row: Vec::new(), work: 0 }
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) + 100 * self.solver.take_steps()
    }

    /// Adds changes until the row is valid, greedily, and gives what they cost if that is no more than `most`.
    ///
    /// A column that must not change has no cost.
    pub fn repair(
        &mut self,
        row: &[u16],
        changes: &mut Vec<Cell>,
        cost: impl Fn(usize) -> Option<i64>,
        most: i64,
        random: &mut Random,
    ) -> Option<i64> {
        let rules = &self.problem.rules;
        if !changes.iter().any(|&(column, _)| rules.constrains(column)) {
            return Some(0);
        }
        self.row.clear();
        self.row.extend_from_slice(row);
        changes.iter().for_each(|&(column, value)| self.row[column] = value);
        let mut spent = 0;
        for _ in 0..=MOST_REPAIRS {
            let Some(culprits) = changes.iter().find_map(|&(column, _)| self.broken_at(column)) else {
                return Some(spent);
            };
            // A change that breaks nothing else comes before a cheaper one that does.
            let mut best: Option<((bool, i64), Cell)> = None;
            for &column in culprits.iter().filter(|&&column| changes.iter().all(|(changed, _)| *changed != column)) {
                let is_worthwhile =
                    |cost: &i64| *cost <= most - spent && best.is_none_or(|(least, _)| (false, *cost) < least);
                let Some(cost) = cost(column).filter(is_worthwhile) else { continue };
                let Some((value, breaks)) = self.other_value(column, culprits, random) else { continue };
                if best.is_none_or(|(least, _)| (breaks, cost) < least) {
                    best = Some(((breaks, cost), (column, value)));
                }
            }
            let ((_, cost), (column, value)) = best?;
            self.row[column] = value;
            changes.push((column, value));
            spent += cost;
        }
        None
    }

    /// A value that takes the column out of this clash, and whether it gets it into another.
    fn other_value(&mut self, column: usize, clash: &[usize], random: &mut Random) -> Option<(u16, bool)> {
        let (old, size) = (self.row[column], self.problem.sizes[column]);
        let first = random.random_range(0..size as u32) as usize;
        let mut found = None;
        for value in (first..size).chain(0..first).map(|value| value as u16).filter(|&value| value != old) {
            self.row[column] = value;
            match self.broken_at(column) {
                None => found = Some((value, false)),
                Some(other) if other != clash => found = found.or(Some((value, true))),
                Some(_) => {}
            }
            if found.is_some_and(|(_, breaks)| !breaks) {
                break;
            }
        }
        self.row[column] = old;
        found
    }

    fn broken_at(&mut self, column: usize) -> Option<&'a [usize]> {
        self.work += self.prices[column];
        self.problem.rules.broken_at(&self.row, column)
    }

    /// The changes that make the row valid with the fixed cells, if any do.
    pub fn rebuild(&mut self, row: &[u16], fixed: &[u16], losses: &[i64]) -> Option<Vec<Cell>> {
        let mut mended = row.to_vec();
        self.work += 200 + self.prices.iter().sum::<u64>();
        self.solver.mend(&mut mended, fixed, |column| losses[column]).then_some(())?;
        Some(mended.into_iter().enumerate().filter(|&(column, value)| row[column] != value).collect())
    }
}
