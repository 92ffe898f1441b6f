//! Parameters, their values, and the constraints on them.

mod circuit;
mod model;

pub use circuit::{Circuit, Gate, GateId};
pub use model::{Combination, Constraint, Group, GroupKind, Model, Parameter, PartialRow, Row, Value};
