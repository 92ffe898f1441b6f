//! Plays a flow over an oracle's inputs: to judge an app, or to learn from a trusted one.

mod cases;
mod finding;
mod gather;
mod harvest;
mod judge;
mod narrow;
mod remarks;
mod stand;
mod waits;

pub use cases::{answer, dimensions, regions_of};
pub use gather::{Gathered, Halt, Plan, Shortfall, gather};
pub use judge::{Trial, judge};
pub use remarks::remarks;
pub use stand::Calculator;
