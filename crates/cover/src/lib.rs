//! Covering arrays: generates a small suite for a model, orders it by priority, and measures any suite's coverage.

mod budget;
mod construct;
mod demand;
mod first_pass;
mod generate;
mod layout;
mod measure;
mod order;
mod parts;
mod problem;
mod refusal;
mod row_index;
mod rules;
mod search;
mod solve;
mod sub_models;
mod validity;
mod watcher;

pub use budget::Effort;
pub use generate::{Settings, Suite, generate};
pub use measure::{Measurement, measure, measure_watched};
pub use order::Covered;
pub use refusal::{Excess, Refusal};
pub use validity::Validity;
pub use watcher::{Progress, Unwatched, Watcher};

/// Portable, so that a seed gives the same suite on every machine.
type Random = rand::rngs::Xoshiro256PlusPlus;
