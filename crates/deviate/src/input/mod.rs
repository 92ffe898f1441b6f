//! Reads what the user hands over, and refuses what can't work before any browser starts.

pub mod access;
pub mod address;
mod copies;
mod corpus;
pub mod decisions;
pub mod documents;
mod flows;
pub mod foreign;
pub mod learned;
pub mod model;
pub mod oracle;
mod program;
pub mod readiness;
mod refusal;
pub mod rows;
mod source;
mod stored;
pub mod suite;
pub mod table;
pub mod words;

pub use copies::{Copies, for_worker};
pub use corpus::CorpusFolder;
pub use flows::{Draft, Drafts, Flows, load};
pub use program::Program;
pub use source::{Mistake, Source, adopt};
