//! Builds a circuit in its simplest form, and within a bound.

use std::collections::BTreeMap;

use crate::{Circuit, Gate, GateId, Model};

/// Roughly in bytes. It bounds the time too, since work that makes no new gate also counts.
const LARGEST: usize = 100_000_000;
const SIZE_OF_A_GATE: usize = 200;
/// How many pairs of values one comparison or one step of arithmetic may have to look at.
const MOST_PAIRS: usize = 1_000_000;
const DEEPEST: usize = 200;

/// A message and its fix, for whoever knows the place.
pub type Complaint = (String, &'static str);

#[derive(Default)]
pub struct Logic {
    circuit: Circuit,
    size: usize,
}

pub fn check_depth(depth: usize) -> Result<(), Complaint> {
    let fix = "split it into several constraints, or drop brackets that change nothing";
    if depth > DEEPEST { Err((format!("this constraint is nested more than {DEEPEST} deep"), fix)) } else { Ok(()) }
}

pub fn check_pairs(left: usize, right: usize) -> Result<(), Complaint> {
    if left.saturating_mul(right) <= MOST_PAIRS {
        return Ok(());
    }
    let message = format!("this combines {left} values with {right}, and the limit is {MOST_PAIRS} pairs");
    Err((message, "give its parameters fewer values, such as the boundaries only"))
}

impl Logic {
    pub fn gates(&self) -> &[Gate] {
        self.circuit.gates()
    }

    pub fn check_size(&self) -> Result<(), Complaint> {
        if self.size <= LARGEST {
            return Ok(());
        }
        let message = format!("by here the constraints take more than {} MB", LARGEST / 1_000_000);
        Err((message, "give the parameters that they compare or compute with fewer values"))
    }

    pub fn constant(&mut self, truth: bool) -> GateId {
        self.add(if truth { Gate::All(Vec::new()) } else { Gate::Any(Vec::new()) })
    }

    pub fn one_of(&mut self, parameter: usize, values: Vec<bool>) -> GateId {
        self.size += values.len();
        match (values.contains(&true), values.contains(&false)) {
            (true, true) => self.add(Gate::OneOf { parameter, values }),
            (truth, _) => self.constant(truth),
        }
    }

    pub fn not(&mut self, input: GateId) -> GateId {
        match &self.gates()[input] {
            Gate::OneOf { parameter, values } => self.one_of(*parameter, values.iter().map(|it| !it).collect()),
            Gate::Not(inner) => *inner,
            Gate::All(inputs) if inputs.is_empty() => self.constant(false),
            Gate::Any(inputs) if inputs.is_empty() => self.constant(true),
            _ => self.add(Gate::Not(input)),
        }
    }

    pub fn all(&mut self, inputs: &[GateId]) -> GateId {
        self.join(inputs, true)
    }

    pub fn any(&mut self, inputs: &[GateId]) -> GateId {
        self.join(inputs, false)
    }

    pub fn implies(&mut self, condition: GateId, consequence: GateId) -> GateId {
        let otherwise = self.not(condition);
        self.any(&[otherwise, consequence])
    }

    /// Hands the model the gates that it uses, without those that simplifying left behind.
    pub fn finish(self, model: &mut Model) {
        let constraints = model.constraints.iter_mut().map(|constraint| &mut constraint.gate);
        let mut roots: Vec<_> = constraints.chain(model.results.iter_mut().flat_map(|it| &mut it.possible)).collect();
        let mut is_used = vec![false; self.gates().len()];
        roots.iter().for_each(|root| is_used[**root] = true);
        for (id, gate) in self.gates().iter().enumerate().rev() {
            if is_used[id] {
                gate.inputs().iter().for_each(|input| is_used[*input] = true);
            }
        }
        let mut moved = vec![0; is_used.len()];
        for (id, gate) in self.gates().iter().enumerate().filter(|(id, _)| is_used[*id]) {
            moved[id] = model.circuit.add(gate.rewired(|input| moved[input]));
        }
        roots.iter_mut().for_each(|root| **root = moved[**root]);
    }

    /// Flattens inputs of its own kind, and merges those that ask about one parameter.
    fn join(&mut self, inputs: &[GateId], needs_all: bool) -> GateId {
        let (neutral, decisive) = (self.constant(needs_all), self.constant(!needs_all));
        let gates = self.circuit.gates();
        let flat = inputs.iter().flat_map(|input| match (&gates[*input], needs_all) {
            (Gate::All(inner), true) | (Gate::Any(inner), false) => inner.as_slice(),
            _ => std::slice::from_ref(input),
        });
        let (mut joined, mut merged) = (Vec::new(), BTreeMap::new());
        for &input in flat {
            self.size += size_of::<GateId>();
            if let Gate::OneOf { parameter, values } = &gates[input] {
                let so_far = merged.entry(*parameter).or_insert_with(|| vec![needs_all; values.len()]);
                so_far
                    .iter_mut()
                    .zip(values)
                    .filter(|(_, value)| **value != needs_all)
                    .for_each(|(it, value)| *it = *value);
            } else {
                joined.push(input);
            }
        }
        joined.extend(merged.into_iter().map(|(parameter, values)| self.one_of(parameter, values)));
        joined.retain(|input| *input != neutral);
        joined.sort_unstable();
        joined.dedup();
        match joined[..] {
            [only] => only,
            _ if joined.contains(&decisive) => decisive,
            _ => self.add(if needs_all { Gate::All(joined) } else { Gate::Any(joined) }),
        }
    }

    fn add(&mut self, gate: Gate) -> GateId {
        let known = self.gates().len();
        let id = self.circuit.add(gate);
        self.size += (self.gates().len() - known) * SIZE_OF_A_GATE;
        id
    }
}
