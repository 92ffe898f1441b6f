//! All that needs Linux.

mod complaints;
mod display;
mod driver;
mod entry;
mod files;
mod input;
mod program;
mod rectangle;
mod scene;
mod scroll;
mod settle;
mod start;
mod system;
mod tree;

use std::fmt::Display;

use deviate_screen::DriverError;
pub use driver::driver;
pub use system::{available_means, check_needs};

/// For what goes wrong through no fault of the program's.
fn broken<Error: Display>(what: &'static str) -> impl Fn(Error) -> DriverError {
    move |error| DriverError::Broken(format!("{what}: {error}"))
}
