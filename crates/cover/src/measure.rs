//! How much of a model an existing suite covers.

use deviate_model::{Combination, Model, PartialRow};

use crate::demand::Demand;
use crate::layout::cells;
use crate::parts::Part;
use crate::problem::{FREE, Problem};
use crate::rules::{Cell, Solver};
use crate::{Refusal, Unwatched, Validity, Watcher};

#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct Measurement {
    /// The tuples that some valid row can hold.
    pub feasible: u64,
    pub covered: u64,
    /// The first of those that are feasible and not covered.
    pub missing: Vec<Combination>,
    /// The numbers, from 0, of the rows that aren't valid. They cover nothing.
    pub invalid: Vec<usize>,
}

/// A row with empty cells covers the tuples of the cells that it has.
pub fn measure(
    model: &Model,
    strength: usize,
    rows: &[PartialRow],
    most_listed: usize,
) -> Result<Measurement, Refusal> {
    measure_watched(model, strength, rows, most_listed, &Unwatched)
}

pub fn measure_watched(
    model: &Model,
    strength: usize,
    rows: &[PartialRow],
    most_listed: usize,
    watcher: &dyn Watcher,
) -> Result<Measurement, Refusal> {
    let demand = Demand::of(model, strength);
    demand.check_size(|parameter| model.parameters[parameter].values.len())?;
    let placed = Part::place(model, &Validity::watched(model, watcher)?, rows);
    let invalid = (0..rows.len()).filter(|&row| placed[row].is_none()).collect();
    let mut measurement = Measurement { invalid, ..Measurement::default() };
    for part in Part::all(model) {
        let Some(problem) = part.problem(model, &demand, 0, watcher) else { continue };
        let own = placed.iter().flatten().filter(|(home, _)| *home == part);
        let own: Vec<Vec<u16>> = own.map(|(_, row)| problem.encode(row)).collect();
        measurement.covered += count(&problem, &own, watcher, |missing| {
            measurement.feasible += 1;
            if measurement.missing.len() < most_listed {
                measurement.missing.push(combination(&problem, part, missing));
            }
        });
    }
    measurement.feasible += measurement.covered;
    measurement.missing.sort_by_key(|missing| missing.iter().copied().unzip::<_, _, Vec<_>, Vec<_>>());
    if watcher.is_interrupted() { Err(Refusal::Interrupted) } else { Ok(measurement) }
}

/// Counts the covered tuples, and tells of each feasible one that is not.
fn count(problem: &Problem, rows: &[Vec<u16>], watcher: &dyn Watcher, mut miss: impl FnMut(&[Cell])) -> u64 {
    let Problem { layout, sizes, .. } = problem;
    let mut solver = Solver::new(&problem.rules, watcher);
    let (mut blank, mut witness) = (vec![FREE; sizes.len()], problem.valid_row.clone());
    let (mut covered, mut is_covered, mut tuple) = (0, Vec::new(), Vec::new());
    for index in (0..layout.count()).take_while(|_| !watcher.is_interrupted()) {
        let (set, tuples) = (layout.set(index), layout.tuples_of(index));
        is_covered.clear();
        is_covered.resize(tuples.len(), false);
        for row in rows.iter().filter(|row| set.iter().all(|&column| row[usize::from(column)] != FREE)) {
            let was_covered = std::mem::replace(&mut is_covered[layout.tuple(sizes, index, row) - tuples.start], true);
            covered += u64::from(!was_covered);
        }
        for rank in (0..tuples.len()).filter(|&rank| !is_covered[rank]) {
            tuple.clear();
            tuple.extend(cells(sizes, set, rank));
            if solver.allows(&mut blank, &mut witness, &tuple) {
                miss(&tuple);
            }
        }
    }
    covered
}

fn combination(problem: &Problem, part: Part, cells: &[Cell]) -> Combination {
    let mut row = vec![FREE; problem.sizes.len()];
    cells.iter().for_each(|&(column, value)| row[column] = value);
    let mut row = problem.decode(&row);
    part.negative.into_iter().for_each(|(parameter, value)| row[parameter] = value);
    row.into_iter().enumerate().filter(|(_, value)| *value != FREE).collect()
}
