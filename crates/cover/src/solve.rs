//! One problem's array: the first pass, then constructions, then the search.

use crate::budget::Budget;
use crate::problem::Problem;
use crate::{Refusal, Watcher, construct, first_pass, search};

/// A small problem has given all that it will long before the usual work is done.
const ENOUGH_WORK_FOR_A_TUPLE: f64 = 2e5;
const WORK_FOR_A_SOLVER_STEP: f64 = 30.0;

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub seed: u64,
    pub watcher: &'a dyn Watcher,
    /// The rows that the suite has from other problems, for the progress report.
    pub other_rows: usize,
}

pub struct Solution {
    /// Always complete. The given ones come first.
    pub rows: Vec<Vec<u16>>,
    /// Their cells never change, and their free cells may.
    pub given: Vec<Vec<u16>>,
    pub fewest_possible: usize,
    /// What the SAT solver took in the first pass.
    solving: f64,
}

impl Solution {
    pub fn first(problem: &Problem, given: Vec<Vec<u16>>, job: &Job) -> Result<Self, Refusal> {
        let array = first_pass::build(problem, &given, job.watcher).ok_or(Refusal::Interrupted)?;
        let solving = array.solver_steps as f64 * WORK_FOR_A_SOLVER_STEP;
        Ok(Self { rows: array.rows, fewest_possible: array.fewest_possible.max(given.len()), given, solving })
    }

    pub fn is_smallest(&self) -> bool {
        self.rows.len() <= self.fewest_possible
    }

    pub fn improve(&mut self, problem: &Problem, job: &Job, mut budget: Budget) {
        if let Budget::Work(work) = &mut budget {
            *work = work.min(ENOUGH_WORK_FOR_A_TUPLE * problem.layout.tuples() as f64);
        }
        if !self.is_smallest() && budget.work() > 0.0 {
            let mut starts = vec![std::mem::take(&mut self.rows)];
            // Each construction is completed by a first pass, which would ask the solver as much again.
            if self.given.is_empty() && self.solving < budget.work() {
                starts.extend(construct::arrays(problem, starts[0].len(), job, budget.take(0.3)));
                self.fewest_possible = self.fewest_possible.max(construct::fewest_possible(problem));
            }
            self.rows = search::shrink(problem, self, starts, job, budget);
        }
        if problem.has_weights() {
            search::favour_weights(problem, self, job.seed);
        }
    }
}
