//! Questions about single rows of a model.

use deviate_model::{Constraint, Gate, GateId, Model, Row};

use crate::parts::Part;
use crate::problem::{FREE, Member, rules_for, with_column_zero};
use crate::rules::{Rules, Solver};
use crate::{Refusal, Unwatched, Watcher};

/// A row is valid if the constraints hold and at most one of its values is negative.
pub struct Validity {
    model: Model,
    /// Parameter `n` is column `n + 1`.
    rules: Rules,
    impossible: Vec<(usize, u16)>,
}

impl Validity {
    pub fn new(model: &Model) -> Result<Self, Refusal> {
        Self::watched(model, &Unwatched)
    }

    /// Constraints can be made arbitrarily hard, so this can be interrupted.
    pub fn watched(model: &Model, watcher: &dyn Watcher) -> Result<Self, Refusal> {
        let rules = rules_of(model, &all_constraints(model));
        let impossible = Solver::new(&rules, watcher).impossible_cells();
        let impossible = impossible.ok_or_else(|| {
            Refusal::Contradiction(smallest_clash(model, |rules| Solver::new(rules, watcher).any_row().is_none()))
        });
        if watcher.is_interrupted() {
            return Err(Refusal::Interrupted);
        }
        let impossible = impossible?.into_iter().map(|(column, value)| (column - 1, value)).collect();
        Ok(Self { model: model.clone(), rules, impossible })
    }

    /// Each parameter and value that no valid row has.
    pub fn impossible_values(&self) -> Vec<(usize, u16)> {
        self.impossible.clone()
    }

    /// A valid row that has the fixed cells, and as many of the preferred ones as fit.
    pub fn nearest(&self, fixed: &[Option<u16>], preferred: &[u16]) -> Option<Row> {
        nearest(&mut Solver::new(&self.rules, &Unwatched), fixed, preferred)
    }

    /// For each of the rows, a valid way to fill its empty cells, with a negative value only if it must have one.
    pub fn completions(&self, rows: &[Vec<Option<u16>>]) -> Vec<Option<Row>> {
        let mut without_negatives = self.model.clone();
        for (parameter, value) in Part::all(&self.model).into_iter().filter_map(|part| part.negative) {
            without_negatives.forbid(&[(parameter, value)]);
        }
        let positive_rules = rules_of(&without_negatives, &all_constraints(&without_negatives));
        let mut solvers = [&positive_rules, &self.rules].map(|rules| Solver::new(rules, &Unwatched));
        let firsts = vec![0; self.model.parameters.len()];
        rows.iter().map(|row| solvers.iter_mut().find_map(|solver| nearest(solver, row, &firsts))).collect()
    }

    /// If no valid row has these cells: the constraints that rule them out. There are none if negative values do.
    pub fn clash(&self, cells: &[Option<u16>]) -> Option<Vec<usize>> {
        let firsts = vec![0; cells.len()];
        let rules_out = |rules: &Rules| nearest(&mut Solver::new(rules, &Unwatched), cells, &firsts).is_none();
        let broken_by_whole_row = || {
            let truths = self.model.circuit.evaluate(&cells.iter().copied().collect::<Option<Row>>()?);
            let broken = self.model.constraints.iter().position(|constraint| !truths[constraint.gate]);
            Some(broken.into_iter().collect())
        };
        rules_out(&self.rules).then(|| broken_by_whole_row().unwrap_or_else(|| smallest_clash(&self.model, rules_out)))
    }
}

fn nearest(solver: &mut Solver, fixed: &[Option<u16>], preferred: &[u16]) -> Option<Row> {
    let fixed: Vec<u16> = [0].into_iter().chain(fixed.iter().map(|cell| cell.unwrap_or(FREE))).collect();
    let mut row = [&[0], preferred].concat();
    solver.mend(&mut row, &fixed, |_| 0).then(|| row.split_off(1))
}

/// Finds by bisection the constraint that completes the clash, then the one before it that does, and so on.
fn smallest_clash(model: &Model, clashes: impl Fn(&Rules) -> bool) -> Vec<usize> {
    let (mut needed, mut candidates) = (Vec::new(), all_constraints(model));
    loop {
        let suffices = |count: usize| clashes(&rules_of(model, &[&needed, &candidates[..count]].concat()));
        let count = candidates.partition_point(|&count| !suffices(count));
        candidates.truncate(count);
        match candidates.pop() {
            Some(constraint) => needed.insert(0, constraint),
            None => return needed,
        }
    }
}

fn all_constraints(model: &Model) -> Vec<usize> {
    (0..model.constraints.len()).collect()
}

fn rules_of(model: &Model, constraints: &[usize]) -> Rules {
    let mut model =
        Model { constraints: constraints.iter().map(|&it| model.constraints[it].clone()).collect(), ..model.clone() };
    let (mut members, mut negatives) = (Vec::new(), Vec::new());
    for (index, parameter) in model.parameters.iter().enumerate() {
        members.push(Member::single(index, 0..parameter.values.len() as u16));
        let values: Vec<bool> = parameter.values.iter().map(|value| value.is_negative).collect();
        if values.contains(&true) {
            negatives.push(model.circuit.add(Gate::OneOf { parameter: index, values }));
        }
    }
    allow_one(&mut model, &negatives);
    rules_for(&model, &with_column_zero(members)).1
}

/// Adds constraints by which at most one of the gates holds.
fn allow_one(model: &mut Model, gates: &[GateId]) {
    if gates.len() > 1 {
        let halves: [&[GateId]; 2] = gates.split_at(gates.len() / 2).into();
        let both = Gate::All(halves.map(|half| model.circuit.add(Gate::Any(half.to_vec()))).to_vec());
        let both = model.circuit.add(both);
        model.constraints.push(Constraint { line: 0, gate: model.circuit.add(Gate::Not(both)) });
        halves.into_iter().for_each(|half| allow_one(model, half));
    }
}
