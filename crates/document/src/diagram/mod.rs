//! Use-case, activity and sequence diagrams.

mod graph;
mod label;
pub(crate) mod mermaid;
pub(crate) mod model;
mod outline;
pub(crate) mod plantuml;
mod script;
mod shapes;
mod sketch;

pub use shapes::*;
pub(crate) use sketch::Sketch;
