//! Drives Chromium over its DevTools protocol, with one browser process for each driver.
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
mod frames;
mod input;
mod navigate;
mod process;
mod protocol;
mod read;
mod screenshot;
mod script;
mod settle;
mod socket;
mod storage;
mod tab;
mod traffic;
mod transport;

pub use access::Access;
pub use device::Device;
pub use driver::{Options, driver};
pub use executable::find_browser;
pub use storage::{Cookie, StorageState};
