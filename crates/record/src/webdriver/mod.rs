//! Stands between a suite and its WebDriver, and makes a flow of each session.

mod actions;
mod commands;
mod driver;
mod keys;
mod parcels;
mod reads;
mod recorder;
mod scripts;
mod server;
mod session;
mod stand_in;
mod survey;
mod wire;

pub use driver::{Brand, Drivers};
pub use recorder::{Finished, Recorder};
pub use stand_in::StandIn;
