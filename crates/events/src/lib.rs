//! The one typed stream that commands emit and every reporter consumes.
//!
//! The serialised form of these types is `report.json`, so a field is never renamed or removed.
//! Text in an event is already free of secrets.

mod event;
mod finding;
mod problem;

pub use event::{Event, FlowOutcome, Gene, Halt, Listener, Phase, Progress};
pub use finding::{Finding, Origin, Replays, StepRecord};
pub use problem::{Check, Problem};

pub use deviate_screen::{Picture, shorten};
