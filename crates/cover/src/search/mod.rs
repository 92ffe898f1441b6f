//! Local search: removes a row, changes cells until everything is covered again, and repeats.

mod board;
mod census;
mod favour;
mod grid;
mod overlap;
mod repair;
mod tally;
mod walk;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Instant;

use board::Board;
use census::Census;
pub use favour::favour_weights;
use grid::Grid;
use overlap::Overlap;
use rand::SeedableRng;
use rayon::prelude::*;
use tally::Tally;
use walk::{Walk, knob};

use crate::budget::Budget;
use crate::problem::{Problem, Uniform};
use crate::solve::{Job, Solution};
use crate::{Progress, Random};

/// The most columns in a set. Higher strengths get the first pass alone.
const WIDEST: usize = 6;
/// A fixed amount of work goes to a fixed number of searches, however many threads run them.
const LANES_FOR_FIXED_WORK: usize = 2;
const MOST_BYTES: usize = 1 << 30;
const WORK_BETWEEN_CHECKS: u64 = 200_000;
/// A small problem has given all that it will long before the usual work is done.
const ENOUGH_WORK_FOR_A_TUPLE: f64 = 4e5;

type Rows = Vec<Vec<u16>>;

/// Something to do with whichever census suits a problem.
trait Task {
    type Output;
    fn perform(self, grid: Grid, census: impl Census) -> Self::Output;
}

/// What the searches of one problem share.
struct Race<'a> {
    problem: &'a Problem,
    solution: &'a Solution,
    job: &'a Job<'a>,
    budget: Budget,
    start: Instant,
    fewest_rows: AtomicUsize,
    /// The least work in which a lane has reached the fewest rows possible. Past that, no other can beat it.
    winning_work: AtomicU64,
}

struct Lane<'a> {
    race: &'a Race<'a>,
    random: Random,
    work: u64,
}

/// The smallest array that searches reach from the starts, which are complete and come smallest first.
pub fn shrink(problem: &Problem, solution: &Solution, mut starts: Vec<Rows>, job: &Job, budget: Budget) -> Rows {
    let (lanes, budget) = match budget {
        Budget::Work(work) => {
            let enough = ENOUGH_WORK_FOR_A_TUPLE * problem.layout.tuples() as f64;
            (LANES_FOR_FIXED_WORK, Budget::Work(work.min(enough)))
        }
        _ => (rayon::current_num_threads(), budget),
    };
    let lanes = match overlap_suits(problem, starts[0].len()) {
        _ if starts[0].len() <= solution.fewest_possible || budget.work() <= 0.0 => 0,
        Some(_) => lanes,
        None => lanes.min(MOST_BYTES / tally::bytes(problem).max(1)),
    };
    let (fewest_rows, winning_work) = (starts[0].len().into(), u64::MAX.into());
    let race = Race { problem, solution, job, budget, start: Instant::now(), fewest_rows, winning_work };
    let results = (0..lanes).into_par_iter().filter_map(|lane| {
        let random = Random::seed_from_u64(job.seed.wrapping_mul(1024).wrapping_add(lane as u64));
        let (rows, work) = with_census(problem, &starts[lane % starts.len()], Lane { race: &race, random, work: 0 })??;
        Some((rows, work, lane))
    });
    let best = results.min_by_key(|(rows, work, lane)| (rows.len(), *work, *lane));
    best.map(|(rows, ..)| rows).filter(|rows| rows.len() < starts[0].len()).unwrap_or_else(|| starts.swap_remove(0))
}

impl Task for Lane<'_> {
    /// The smallest complete array, and the work after which it was found.
    type Output = Option<(Rows, u64)>;

    fn perform(mut self, grid: Grid, census: impl Census) -> Self::Output {
        let Race { problem, solution, job, .. } = *self.race;
        let board = Board::new(grid, census, |work| self.goes_on(work))?;
        let mut walk = Walk::new(board, problem, &solution.given, self.random.clone(), job.watcher);
        let (mut best, mut unchecked) = (None, 0);
        loop {
            if walk.board.gaps.is_empty() {
                let rows = walk.board.grid.living.len();
                best = Some((walk.board.grid.snapshot(), self.work + unchecked));
                self.race.fewest_rows.fetch_min(rows, Relaxed);
                if rows <= solution.fewest_possible.max(1) {
                    self.race.winning_work.fetch_min(self.work + unchecked, Relaxed);
                    break;
                }
                walk.remove_row();
            } else {
                walk.step();
            }
            unchecked += walk.take_work();
            if unchecked >= WORK_BETWEEN_CHECKS && !self.goes_on(std::mem::take(&mut unchecked)) {
                break;
            }
        }
        if knob("SAY", 0.0) > 0.0 {
            eprint!(
                "[{} steps {}k gaps {} work/ns {:.2} at {:.2}] ",
                best.as_ref()?.0.len(),
                walk.steps / 1000,
                walk.board.gaps.len(),
                self.work as f64 / self.race.start.elapsed().as_nanos() as f64,
                best.as_ref()?.1 as f64 / self.work as f64
            );
        }
        best.map(|(snapshot, work)| (snapshot.into_rows(), work))
    }
}

impl Lane<'_> {
    fn goes_on(&mut self, work: u64) -> bool {
        let Race { job, budget, start, fewest_rows, winning_work, .. } = self.race;
        self.work += work;
        let share = budget.spent(*start, self.work);
        job.watcher
            .progress(Progress::Shrinking { rows: job.other_rows + fewest_rows.load(Relaxed), share: share.min(1.0) });
        share < 1.0 && self.work <= winning_work.load(Relaxed) && !job.watcher.is_interrupted()
    }
}

/// Compares the work of changing one cell in either census.
fn overlap_suits(problem: &Problem, rows: usize) -> Option<Uniform> {
    let uniform = problem.uniform.filter(|uniform| (2..=WIDEST).contains(&uniform.strength))?;
    let (strength, columns) = (uniform.strength as f64, uniform.columns as f64);
    let sets = problem.layout.count() as f64 * strength / columns;
    let values = (problem.layout.tuples() as f64 / problem.layout.count() as f64).powf(strength.recip());
    let (words, sharers) = ((columns / 64.0).ceil(), rows as f64 / values);
    let starts = sets * (strength - 1.0) / (columns - strength + 1.0);
    let rows_read = (sharers / values.powf(strength - 2.0)).min(6.0 * values);
    let overlap =
        sharers * words * 5.0 + starts * (8.0 + rows as f64 / 64.0 + (words + 1.0) / 2.0 * (10.0 + rows_read));
    (overlap * knob("OVER", 1.5) < sets * tally::price(problem) as f64 || tally::bytes(problem) > MOST_BYTES / 4)
        .then_some(uniform)
}

/// There is no census for an array that is too large or too strong.
fn with_census<T: Task>(problem: &Problem, rows: &Rows, task: T) -> Option<T::Output> {
    fn tallied<const WIDTH: usize, T: Task>(problem: &Problem, grid: Grid, task: T) -> T::Output {
        let tally = Tally::<WIDTH>::new(problem, &grid);
        task.perform(grid, tally)
    }
    (rows.len() < usize::from(u16::MAX)).then_some(())?;
    let grid = Grid::new(&problem.sizes, rows);
    if let Some(uniform) = overlap_suits(problem, rows.len()) {
        let overlap = Overlap::new(problem, uniform, &grid);
        return Some(task.perform(grid, overlap));
    }
    let by_width =
        [tallied::<1, T>, tallied::<2, T>, tallied::<3, T>, tallied::<4, T>, tallied::<5, T>, tallied::<WIDEST, T>];
    let perform = by_width.get(problem.layout.width - 1).filter(|_| tally::bytes(problem) <= MOST_BYTES)?;
    Some(perform(problem, grid, task))
}
