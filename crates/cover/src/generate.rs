//! From a model to its ordered suite.

use deviate_model::{Model, PartialRow, Row};

use crate::budget::{Budget, Effort};
use crate::demand::Demand;
use crate::order::{self, Covered};
use crate::parts::Part;
use crate::solve::{Job, Solution};
use crate::{Progress, Refusal, Validity, Watcher, sub_models};

#[derive(Clone, Debug)]
pub struct Settings {
    /// More than there are parameters means all of them.
    pub strength: usize,
    pub effort: Effort,
    pub seed: u64,
    /// 0 is one for each core.
    pub threads: usize,
    /// Rows that the suite starts with. Their empty cells are filled.
    pub given: Vec<PartialRow>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Suite {
    /// The given rows, and then the others, each adding as much weight as it can to those before it.
    pub rows: Vec<Row>,
    /// For each of the first rows, its place among the given ones. Those that aren't valid are left out.
    pub kept: Vec<usize>,
    /// What the rows cover, up to and including each.
    pub curve: Vec<Covered>,
    /// Whether it is known that no suite is smaller.
    pub is_smallest: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { strength: 2, effort: Effort::Usual, seed: 0, threads: 0, given: Vec::new() }
    }
}

/// If it is interrupted while rows are being removed, the suite is still complete.
pub fn generate(model: &Model, settings: &Settings, watcher: &dyn Watcher) -> Result<Suite, Refusal> {
    let work = || generate_in_pool(model, settings, watcher);
    match rayon::ThreadPoolBuilder::new().num_threads(settings.threads).build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}

fn generate_in_pool(model: &Model, settings: &Settings, watcher: &dyn Watcher) -> Result<Suite, Refusal> {
    let mut budget = Budget::new(settings.effort);
    let demand = Demand::of(model, settings.strength);
    demand.check_size(|parameter| model.parameters[parameter].values.len())?;
    let placed = Part::place(model, &Validity::watched(model, watcher)?, &settings.given);
    let job = Job { seed: settings.seed, watcher, other_rows: 0 };

    // Every part gets a complete array before any is shrunk, so that an interruption always leaves a whole suite.
    let mut pieces = Vec::new();
    for part in Part::all(model) {
        let Some(problem) = part.problem(model, &demand, settings.seed, watcher) else { continue };
        let own = placed.iter().enumerate().filter_map(|(place, row)| Some((place, row.as_ref()?)));
        let own = own.filter(|(_, (home, _))| *home == part);
        let (places, given): (Vec<usize>, Vec<Row>) = own.map(|(place, (_, row))| (place, row.clone())).unzip();
        let start = match part.negative.is_none() && demand.sub_models().next().is_some() {
            true => sub_models::combine(model, &demand, &problem, given, &job, budget.take(0.8))?,
            false => given,
        };
        let start: Vec<Vec<u16>> = start.iter().map(|row| problem.encode(row)).collect();
        let solution = Solution::first(&problem, start, &job)?;
        pieces.push((part, problem, solution, places));
    }
    if watcher.is_interrupted() {
        return Err(Refusal::Interrupted);
    }

    budget.reserve(pieces.iter().map(|(_, problem, solution, _)| order::work(problem, solution.rows.len())).sum());
    // Small parts are soon done, and leave their time to the large ones.
    pieces.sort_by_key(|(_, problem, ..)| problem.layout.tuples());
    let mut tuples_left: usize = pieces.iter().map(|(_, problem, ..)| problem.layout.tuples()).sum();
    let mut rows: usize = pieces.iter().map(|(_, _, solution, _)| solution.rows.len()).sum();
    for (_, problem, solution, _) in &mut pieces {
        let job = Job { other_rows: rows - solution.rows.len(), ..job };
        solution.improve(problem, &job, budget.take(problem.layout.tuples() as f64 / tuples_left as f64));
        tuples_left -= problem.layout.tuples();
        rows = job.other_rows + solution.rows.len();
    }

    watcher.progress(Progress::Ordering);
    let is_smallest = pieces.iter().all(|(_, _, solution, _)| solution.is_smallest());
    let mut entries = Vec::new();
    for (part, problem, solution, places) in pieces {
        let mut merit = f64::INFINITY;
        for (row, added) in order::order(&problem, &solution.rows, places.len(), watcher) {
            let added = Covered { weight: added.weight * part.weight(model), ..added };
            let place = places.get(row).copied();
            // The first pass can leave a row that later ones make needless. A sub-model's rows are wanted as they are.
            if added.tuples == 0 && row >= solution.given.len() {
                continue;
            }
            // What a row adds was counted after the rows before it, so it must stay behind them.
            merit = if place.is_some() { merit } else { merit.min(added.weight) };
            entries.push(Entry { place, merit, added, row: problem.decode(&solution.rows[row]) });
        }
    }
    Ok(Suite { is_smallest, ..merge(entries) })
}

struct Entry {
    /// Among the given rows.
    place: Option<usize>,
    merit: f64,
    added: Covered,
    row: Row,
}

fn merge(mut entries: Vec<Entry>) -> Suite {
    let place = |entry: &Entry| entry.place.unwrap_or(usize::MAX);
    entries.sort_by(|one, other| place(one).cmp(&place(other)).then(other.merit.total_cmp(&one.merit)));
    let (mut suite, mut total) = (Suite::default(), Covered::default());
    for Entry { place, added, row, .. } in entries {
        total = Covered { tuples: total.tuples + added.tuples, weight: total.weight + added.weight };
        suite.kept.extend(place);
        suite.curve.push(total);
        suite.rows.push(row);
    }
    suite
}
