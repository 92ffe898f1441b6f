//! Local search: removes a row, changes cells until everything is covered again, and repeats.

mod board;
mod census;
mod choice;
mod favour;
mod grid;
mod overlap;
mod repair;
mod tally;
mod walk;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use board::Board;
use census::Census;
use choice::{Task, with_census};
pub use favour::favour_weights;
use grid::Grid;
use rand::SeedableRng;
use rayon::prelude::*;
use walk::{Style, Walk};

use crate::budget::{Budget, Meter};
use crate::problem::Problem;
use crate::solve::{Job, Solution};
use crate::{Progress, Random};

/// The most columns in a set. Higher strengths get the first pass alone.
pub const WIDEST: usize = 6;
/// A fixed amount of work goes to a fixed number of searches, however many threads run them.
const LANES_FOR_FIXED_WORK: usize = 2;
const WORK_BETWEEN_CHECKS: u64 = 200_000;
/// A start that is larger than the smallest by more than this seldom catches up.
const WORST_START: f64 = 1.15;

pub type Rows = Vec<Vec<u16>>;

/// What the searches of one problem share.
struct Race<'a> {
    problem: &'a Problem,
    solution: &'a Solution,
    job: &'a Job<'a>,
    fewest_rows: AtomicUsize,
    /// The least work in which a lane has reached the fewest rows possible. Past that, no other can beat it.
    winning_work: AtomicU64,
}

struct Lane<'a> {
    race: &'a Race<'a>,
    style: Style,
    random: Random,
    meter: Meter<'a>,
}

/// The smallest array that searches reach from the starts, which are complete.
pub fn shrink(problem: &Problem, solution: &Solution, mut starts: Vec<Rows>, job: &Job, budget: Budget) -> Rows {
    starts.sort_by_key(Vec::len);
    let fewest = starts[0].len();
    starts.retain(|start| start.len() as f64 <= fewest as f64 * WORST_START);
    let lanes = if let Budget::Work(_) = budget { LANES_FOR_FIXED_WORK } else { rayon::current_num_threads() };
    let is_worthwhile = fewest > solution.fewest_possible && choice::setting_up(problem, fewest) < budget.work();
    let lanes = if is_worthwhile { lanes.min(choice::most_at_once(problem, fewest)) } else { 0 };
    let race = Race { problem, solution, job, fewest_rows: fewest.into(), winning_work: u64::MAX.into() };
    let results = (0..lanes).into_par_iter().filter_map(|number| {
        let lane = Lane {
            race: &race,
            style: if number % 2 == 1 && problem.is_even() { Style::Annealing } else { Style::Weighting },
            random: Random::seed_from_u64(job.seed.wrapping_mul(1024).wrapping_add(number as u64)),
            meter: budget.meter(job.watcher),
        };
        let (rows, work) = with_census(problem, &starts[number % starts.len()], lane)??;
        Some((rows, work, number))
    });
    let best = results.min_by_key(|(rows, work, number)| (rows.len(), *work, *number));
    best.map(|(rows, ..)| rows).filter(|rows| rows.len() < fewest).unwrap_or_else(|| starts.swap_remove(0))
}

impl Task for Lane<'_> {
    /// The smallest complete array, and the work after which it was found.
    type Output = Option<(Rows, u64)>;

    fn perform(mut self, grid: Grid, census: impl Census) -> Self::Output {
        let Race { problem, solution, job, .. } = *self.race;
        let board = Board::new(grid, census, |work| self.goes_on(work))?;
        let mut walk = Walk::new(board, problem, &solution.given, self.style, self.random.clone(), job.watcher);
        let (mut best, mut unchecked) = (None, 0);
        while unchecked < WORK_BETWEEN_CHECKS || self.goes_on(std::mem::take(&mut unchecked)) {
            if walk.board.gaps.is_empty() {
                let (rows, work) = (walk.board.grid.living.len(), self.meter.work + unchecked);
                best = Some((walk.board.grid.snapshot(), work));
                self.race.fewest_rows.fetch_min(rows, Relaxed);
                if rows <= solution.fewest_possible {
                    self.race.winning_work.fetch_min(work, Relaxed);
                    break;
                }
                walk.remove_row();
            } else {
                walk.step();
            }
            unchecked += walk.take_work();
        }
        best.map(|(snapshot, work)| (snapshot.into_rows(), work))
    }
}

impl Lane<'_> {
    fn goes_on(&mut self, work: u64) -> bool {
        let Race { job, fewest_rows, winning_work, .. } = self.race;
        let rows = job.other_rows + fewest_rows.load(Relaxed);
        job.watcher.progress(Progress::Shrinking { rows, share: self.meter.share() });
        self.meter.allows(work) && self.meter.work <= winning_work.load(Relaxed)
    }
}
