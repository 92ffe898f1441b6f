//! The demo's app: a restaurant's booking form with five planted bugs.

mod routes;
mod server;

pub use routes::Bugs;
pub use server::Server;

pub const FLOW_NAME: &str = "book-a-table.flow";
pub const FLOW: &str = include_str!("../../demo/book-a-table.flow");
