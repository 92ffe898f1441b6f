//! A model as every format is read into it.

use crate::{Circuit, Gate, GateId};

/// For each parameter, the index of its value.
pub type Row = Vec<u16>;
pub type PartialRow = Vec<Option<u16>>;
/// Parameters, in rising order, each with the index of its value.
pub type Combination = Vec<(usize, u16)>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    pub parameters: Vec<Parameter>,
    pub groups: Vec<Group>,
    pub constraints: Vec<Constraint>,
    /// Holds the logic of all the constraints.
    pub circuit: Circuit,
    /// In the order of their columns.
    pub results: Vec<ResultParameter>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub line: usize,
    /// Never empty.
    pub values: Vec<Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    /// Its name and then its aliases, without the prefix of a negative value. Never empty.
    pub names: Vec<String>,
    /// At least 1.
    pub weight: u32,
    /// The app should turn it down, so a row has at most one, and covers only the tuples that hold it.
    pub is_negative: bool,
}

/// An expected result, which follows from a row and is no part of it.
#[derive(Clone, Debug, PartialEq)]
pub struct ResultParameter {
    pub parameter: Parameter,
    /// Its place among the parameters and the results together.
    pub column: usize,
    /// For each value, whether the constraints allow it.
    pub possible: Vec<GateId>,
}

/// Parameters with a strength of their own.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub kind: GroupKind,
    /// In rising order, without repeats, and never empty.
    pub parameters: Vec<usize>,
    /// `None` is the strength of the whole model. More than there are parameters means all of them.
    pub strength: Option<usize>,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum GroupKind {
    /// PICT's: it gets a suite of its own, whose rows are then combined with the rest like one parameter's values.
    SubModel,
    /// ACTS's mixed strength: its tuples are covered as well as those of the whole model.
    Relation,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Constraint {
    /// Where it starts, counted from 1. One that no file holds has 0.
    pub line: usize,
    /// True of every valid row.
    pub gate: GateId,
}

impl Value {
    pub fn named(name: impl Into<String>) -> Self {
        Self { names: vec![name.into()], weight: 1, is_negative: false }
    }
}

impl Model {
    pub const MOST_PARAMETERS: usize = 10_000;
    pub const MOST_VALUES: usize = 10_000;

    /// Makes every row that holds the combination invalid.
    pub fn forbid(&mut self, combination: &[(usize, u16)]) {
        let cells = combination.iter().map(|&(parameter, value)| {
            let indices = 0..self.parameters[parameter].values.len();
            self.circuit.add(Gate::OneOf { parameter, values: indices.map(|it| it == usize::from(value)).collect() })
        });
        let together = Gate::All(cells.collect());
        let together = self.circuit.add(together);
        self.constraints.push(Constraint { line: 0, gate: self.circuit.add(Gate::Not(together)) });
    }
}
