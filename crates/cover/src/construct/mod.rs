use crate::budget::Budget;
use crate::problem::Problem;
use crate::solve::Job;
pub fn arrays(_: &Problem, _: usize, _: &Job, _: Budget) -> Vec<Vec<Vec<u16>>> {
    Vec::new()
}
pub fn fewest_possible(_: &Problem) -> usize {
    0
}
