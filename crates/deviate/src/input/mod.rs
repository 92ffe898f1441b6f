//! Reads what the user hands over, and refuses what can't work before any browser starts.

pub mod address;
mod flows;
mod readiness;
mod source;

pub use flows::{Flows, load};
pub use source::{Mistake, Source};
