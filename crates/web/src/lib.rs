//! Drives Chromium over its DevTools protocol and Firefox over WebDriver BiDi, on this machine or on a Selenium Grid.
//!
//! The scripts in `page/` run inside the page: they read the screen and say where input must go.
//! This side sends real input, follows navigation and the network, and keeps the browser alive.

mod access;
mod browser;
mod chromium;
mod device;
mod driver;
mod exception;
mod executable;
mod fence;
mod firefox;
mod frames;
mod grid;
mod host;
mod input;
mod navigate;
mod process;
mod protocol;
mod read;
mod screenshot;
mod script;
mod settle;
pub mod snapshot;
mod socket;
mod storage;
mod tab;
mod traffic;
mod transport;

pub use access::Access;
pub use chromium::{Happening, Sighting, Watcher};
pub use device::Device;
pub use driver::{Options, drivers};
pub use executable::{Family, find_browser};
pub use grid::Grid;
pub use host::Place;
pub use storage::{Cookie, StorageState};
