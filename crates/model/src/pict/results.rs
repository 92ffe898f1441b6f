//! A parameter whose name starts with `$` is an expected result: the constraints work it out, and it is not covered.

use crate::logic::Logic;
use crate::{Constraint, Gate, GateId, Mistake, Model, Parameter, ResultParameter};

pub fn is_one(parameter: &Parameter) -> bool {
    parameter.name.starts_with('$')
}

/// Takes the results out of the parameters, and out of the logic by trying each of their values.
pub fn set_apart(model: &mut Model, mixed: Logic) -> Result<Logic, Mistake> {
    if !model.parameters.iter().any(is_one) {
        return Ok(mixed);
    }
    let mut indices = Vec::new();
    for (column, parameter) in std::mem::take(&mut model.parameters).into_iter().enumerate() {
        indices.push((!is_one(&parameter)).then_some(model.parameters.len()));
        if is_one(&parameter) {
            model.results.push(ResultParameter { parameter, column, possible: Vec::new() });
        } else {
            model.parameters.push(parameter);
        }
    }
    for group in &mut model.groups {
        group.parameters = group.parameters.iter().filter_map(|column| indices[*column]).collect();
    }
    model.groups.retain(|group| !group.parameters.is_empty());

    let spans = results_mentioned(&mixed, &indices);
    let (plain, rules): (Vec<_>, Vec<_>) = model.constraints.drain(..).partition(|it| spans[it.gate].is_none());
    let (copies, chosen) = (vec![0; spans.len()], vec![0; indices.len()]);
    let mut copier = Copier { mixed: &mixed, indices, logic: Logic::default(), copies, chosen };
    copier.copy(&(0..spans.len()).filter(|gate| spans[*gate].is_none()).collect::<Vec<_>>());
    model.constraints = plain.iter().map(|it| Constraint { line: it.line, gate: copier.copies[it.gate] }).collect();

    let ties: Vec<(usize, usize)> = rules.iter().filter_map(|rule| spans[rule.gate]).collect();
    let are_tied = |one: &ResultParameter, next: &ResultParameter| {
        ties.iter().any(|(first, last)| *first <= one.column && next.column <= *last)
    };
    for results in model.results.chunk_by_mut(are_tied) {
        let columns = results[0].column..=results[results.len() - 1].column;
        let is_theirs = |gate: &GateId| spans[*gate].is_some_and(|(first, _)| columns.contains(&first));
        let gates: Vec<GateId> = (0..spans.len()).filter(is_theirs).collect();
        let rules: Vec<&Constraint> = rules.iter().filter(|rule| is_theirs(&rule.gate)).collect();
        model.constraints.extend(copier.work_out(results, &rules, &gates)?);
    }
    model.constraints.sort_by_key(|constraint| constraint.line);
    Ok(copier.logic)
}

/// For each gate, the columns of the first and the last result that it depends on.
fn results_mentioned(logic: &Logic, indices: &[Option<usize>]) -> Vec<Option<(usize, usize)>> {
    let mut spans: Vec<Option<(usize, usize)>> = Vec::new();
    for gate in logic.gates() {
        let inherited = gate.inputs().iter().filter_map(|input| spans[*input]);
        spans.push(match gate {
            Gate::OneOf { parameter, .. } => indices[*parameter].is_none().then_some((*parameter, *parameter)),
            _ => inherited.reduce(|one, other| (one.0.min(other.0), one.1.max(other.1))),
        });
    }
    spans
}

struct Copier<'a> {
    mixed: &'a Logic,
    /// For each column, its index among the parameters that are no results.
    indices: Vec<Option<usize>>,
    logic: Logic,
    copies: Vec<GateId>,
    /// For each result's column, the value that is being tried.
    chosen: Vec<usize>,
}

impl Copier<'_> {
    /// Tries every way to give the results values. Each rule becomes the demand that it and those before it leave a way.
    fn work_out(
        &mut self,
        results: &mut [ResultParameter],
        rules: &[&Constraint],
        gates: &[GateId],
    ) -> Result<Vec<Constraint>, Mistake> {
        let sizes: Vec<usize> = results.iter().map(|result| result.parameter.values.len()).collect();
        let ways = sizes.iter().fold(1_usize, |ways, size| ways.saturating_mul(*size));
        if ways > Model::MOST_VALUES {
            let message =
                format!("constraints tie this result to others, in more than {} combinations", Model::MOST_VALUES);
            return Err(Mistake::on_line(results[0].parameter.line, message, "give each result its own constraints"));
        }
        let mut left = vec![Vec::new(); rules.len()];
        let mut possible: Vec<_> = sizes.iter().map(|size| vec![Vec::new(); *size]).collect();
        for mut way in 0..ways {
            for (result, size) in results.iter().zip(&sizes) {
                (self.chosen[result.column], way) = (way % size, way / size);
            }
            self.copy(gates);
            let mut so_far = self.logic.constant(true);
            for (rule, left) in rules.iter().zip(&mut left) {
                so_far = self.logic.all(&[so_far, self.copies[rule.gate]]);
                left.push(so_far);
                self.logic.check_size().map_err(|(message, fix)| Mistake::on_line(rule.line, message, fix))?;
            }
            results.iter().zip(&mut possible).for_each(|(result, ways)| ways[self.chosen[result.column]].push(so_far));
        }
        for (result, possible) in results.iter_mut().zip(possible) {
            result.possible = possible.iter().map(|ways| self.logic.any(ways)).collect();
        }
        Ok(rules
            .iter()
            .zip(left)
            .map(|(rule, left)| Constraint { line: rule.line, gate: self.logic.any(&left) })
            .collect())
    }

    /// Copies the gates as they are when the results have the chosen values.
    fn copy(&mut self, gates: &[GateId]) {
        for &id in gates {
            let gate = &self.mixed.gates()[id];
            let inputs: Vec<GateId> = gate.inputs().iter().map(|input| self.copies[*input]).collect();
            self.copies[id] = match gate {
                Gate::OneOf { parameter, values } => match self.indices[*parameter] {
                    Some(index) => self.logic.one_of(index, values.clone()),
                    None => self.logic.constant(values[self.chosen[*parameter]]),
                },
                Gate::Not(_) => self.logic.not(inputs[0]),
                Gate::All(_) => self.logic.all(&inputs),
                Gate::Any(_) => self.logic.any(&inputs),
            };
        }
    }
}
