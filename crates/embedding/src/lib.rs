//! Sentence embeddings on the CPU, and where their models come from.

mod bert;
mod cache;
mod checksum;
mod configuration;
mod error;
mod hub;
mod layer;
mod listing;
mod model;
mod name;
mod request;
mod tokens;
mod weights;

pub use error::ModelError;
pub use model::Model;
pub use request::{Progress, Request};

pub const USUAL_MODEL: &str = "sentence-transformers/all-MiniLM-L6-v2";
