//! Constraints as a graph of gates. Shared parts keep arithmetic small, and nothing that walks it has to recurse.

use std::collections::HashMap;

/// An index into [`Circuit::gates`].
pub type GateId = usize;

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub enum Gate {
    /// The parameter has one of the values marked true.
    OneOf {
        parameter: usize,
        values: Vec<bool>,
    },
    Not(GateId),
    /// True if there are none.
    All(Vec<GateId>),
    /// False if there are none.
    Any(Vec<GateId>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Circuit {
    gates: Vec<Gate>,
    known: HashMap<Gate, GateId>,
}

impl Gate {
    pub fn inputs(&self) -> &[GateId] {
        match self {
            Self::OneOf { .. } => &[],
            Self::Not(input) => std::slice::from_ref(input),
            Self::All(inputs) | Self::Any(inputs) => inputs,
        }
    }

    /// The same gate on other inputs.
    pub fn rewired(&self, renumber: impl Fn(GateId) -> GateId) -> Self {
        let inputs = || self.inputs().iter().map(|&input| renumber(input)).collect();
        match self {
            Self::OneOf { .. } => self.clone(),
            Self::Not(input) => Self::Not(renumber(*input)),
            Self::All(_) => Self::All(inputs()),
            Self::Any(_) => Self::Any(inputs()),
        }
    }
}

impl Circuit {
    /// An equal gate is stored once.
    pub fn add(&mut self, gate: Gate) -> GateId {
        *self.known.entry(gate).or_insert_with_key(|gate| {
            self.gates.push(gate.clone());
            self.gates.len() - 1
        })
    }

    /// Each comes after its inputs.
    pub fn gates(&self) -> &[Gate] {
        &self.gates
    }

    /// What each gate makes of the row.
    pub fn evaluate(&self, row: &[u16]) -> Vec<bool> {
        let mut truths: Vec<bool> = Vec::with_capacity(self.gates.len());
        for gate in &self.gates {
            truths.push(match gate {
                Gate::OneOf { parameter, values } => values[usize::from(row[*parameter])],
                Gate::Not(input) => !truths[*input],
                Gate::All(inputs) => inputs.iter().all(|input| truths[*input]),
                Gate::Any(inputs) => inputs.iter().any(|input| truths[*input]),
            });
        }
        truths
    }
}
