//! What the caller provides: a way to run rows.

use deviate_model::Row;

/// Equal for runs that failed in the same way.
pub type FailureId = usize;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Outcome {
    /// For a row with a negative value, this means that it was turned down.
    Passed,
    Failed(FailureId),
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Purpose {
    Suite,
    /// To find or confirm a combination.
    Probe,
    /// To cover tuples that only failing rows held.
    Unmasking,
}

pub trait Runner {
    /// The rows may run side by side, and one that has run before must run again.
    /// `None` stands for a row that could not run, and ends the localisation.
    fn run(&mut self, rows: &[Row], purpose: Purpose) -> Vec<Option<Outcome>>;
}
