//! The driver for desktop programs. It reads through AT-SPI and acts through XTEST, so the program needs no change.
//!
//! `system` gives each run a home, a bus and its confinement, and `display` is the worker's own screen, keyboard and
//! mouse. `tree` reads what the toolkit exposes, and `scene` turns that into a [`deviate_screen::Screen`].

mod options;

#[cfg(not(target_os = "linux"))]
pub use elsewhere::{available_means, check_needs, driver};
#[cfg(target_os = "linux")]
pub use linux::{available_means, check_needs, driver};
pub use options::{Confinement, Means, Options};

#[cfg(target_os = "linux")]
mod linux;

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    use deviate_screen::{Driver, DriverError};

    use crate::{Means, Options};

    fn linux_only() -> DriverError {
        DriverError::Broken("--app is Linux-only: it needs Xvfb and AT-SPI. Web apps, with --url, work here".to_owned())
    }

    pub fn driver(_: &Options) -> Result<Box<dyn Driver>, DriverError> {
        Err(linux_only())
    }

    pub fn check_needs() -> Result<(), DriverError> {
        Err(linux_only())
    }

    pub fn available_means(_: &[Means]) -> Result<Option<Means>, DriverError> {
        Err(linux_only())
    }
}
