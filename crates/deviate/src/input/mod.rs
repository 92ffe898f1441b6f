//! Reads what the user hands over, and refuses what can't work before any browser starts.

mod access;
pub mod address;
mod corpus;
mod flows;
mod readiness;
mod source;
pub mod words;

pub use corpus::CorpusFolder;
pub use flows::{Flows, load};
pub use source::{Mistake, Source};
