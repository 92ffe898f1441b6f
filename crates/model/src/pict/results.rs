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
    let constraints = std::mem::take(&mut model.constraints);
    if let Some(both) = constraints.iter().find(|it| spans[it.gate].is_some_and(|(first, last)| first != last)) {
        let fix = "write one constraint for each, in terms of the other parameters";
        return Err(Mistake::on_line(both.line, "this constraint ties two `$` results together", fix));
    }
    let mut copier = Copier { mixed: &mixed, indices, logic: Logic::default(), copies: vec![0; spans.len()] };
    let gates_about = |wanted| -> Vec<GateId> { (0..spans.len()).filter(|gate| spans[*gate] == wanted).collect() };
    copier.copy(&gates_about(None), 0);
    let plain = constraints.iter().filter(|constraint| spans[constraint.gate].is_none());
    model.constraints = plain.map(|it| Constraint { line: it.line, gate: copier.copies[it.gate] }).collect();

    for result in &mut model.results {
        let span = Some((result.column, result.column));
        let (gates, rules) = (gates_about(span), constraints.iter().filter(|it| spans[it.gate] == span));
        let rules: Vec<&Constraint> = rules.collect();
        // For each rule, the values that it and those before it leave. The first to leave none is the one to blame.
        let mut left = vec![Vec::new(); rules.len()];
        for value in 0..result.parameter.values.len() {
            copier.copy(&gates, value);
            let mut so_far = copier.logic.constant(true);
            for (rule, left) in rules.iter().zip(&mut left) {
                so_far = copier.logic.all(&[so_far, copier.copies[rule.gate]]);
                left.push(so_far);
                copier.logic.check_size().map_err(|(message, fix)| Mistake::on_line(rule.line, message, fix))?;
            }
            result.possible.push(so_far);
        }
        let demands = rules.iter().zip(left).map(|(rule, left)| (rule.line, copier.logic.any(&left)));
        model.constraints.extend(demands.map(|(line, gate)| Constraint { line, gate }));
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
}

impl Copier<'_> {
    /// Copies the gates as they are when their result has the value.
    fn copy(&mut self, gates: &[GateId], value: usize) {
        for &id in gates {
            let gate = &self.mixed.gates()[id];
            let inputs: Vec<GateId> = gate.inputs().iter().map(|input| self.copies[*input]).collect();
            self.copies[id] = match gate {
                Gate::OneOf { parameter, values } => match self.indices[*parameter] {
                    Some(index) => self.logic.one_of(index, values.clone()),
                    None => self.logic.constant(values[value]),
                },
                Gate::Not(_) => self.logic.not(inputs[0]),
                Gate::All(_) => self.logic.all(&inputs),
                Gate::Any(_) => self.logic.any(&inputs),
            };
        }
    }
}
