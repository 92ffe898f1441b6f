//! Runs a suite, and then further valid rows, until each failure is put down to a smallest combination of values.
//!
//! A row that passes proves that it holds no failing combination. A row that fails proves less, since any of its
//! combinations may be at fault. So the search only proposes a combination, and rows that are made to refute it decide.

mod cells;
mod confirm;
mod diagnosis;
mod history;
mod inquiry;
mod narrow;
mod polish;
mod probe;
mod runner;
mod space;
mod unmask;

use deviate_cover::{Effort, Watcher};
use deviate_model::{Model, Row};
pub use diagnosis::{Culprit, Diagnosis, Ending};
pub use runner::{FailureId, Outcome, Purpose, Runner};

#[derive(Clone, Debug)]
pub struct Settings {
    /// That of the suite, or `None` if it never set out to cover every tuple.
    pub strength: Option<usize>,
    /// For the rows that cover what failing rows were masking.
    pub effort: Effort,
    pub seed: u64,
    /// Beyond the suite's own. `None` suits the suite's size.
    pub most_runs: Option<usize>,
}

/// The suite's rows must be valid. They are the runner's first batch, as they are given.
pub fn localise(
    model: &Model,
    suite: &[Row],
    settings: &Settings,
    runner: &mut dyn Runner,
    watcher: &dyn Watcher,
) -> Diagnosis {
    let mut inquiry = inquiry::Inquiry::new(model, suite, settings, runner, watcher);
    let ending = inquiry.conduct(suite).err().unwrap_or(Ending::Complete);
    Diagnosis::of(&inquiry, ending)
}
