use deviate_events::Problem;
use deviate_screen::{DriverError, Refusal};

/// Why a step did not simply succeed.
#[derive(Clone, Debug)]
pub enum Stop {
    /// A built-in check failed.
    Failed {
        problem: Problem,
        /// False if it showed while the step was still waiting, so that an earlier one set it off.
        acted: bool,
    },
    /// The step could not be done, or its expectation does not hold.
    Stuck {
        problem: Problem,
        /// What its widget said, if it was found.
        refusal: Option<Refusal>,
    },
    /// The run can't go on, and that says nothing about the app.
    Trouble(DriverError),
}
