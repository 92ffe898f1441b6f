//! The programs that a desktop needs, and what to install where one is missing.

use std::env;
use std::path::PathBuf;

use deviate_screen::DriverError;

#[derive(Clone)]
pub(crate) struct Needs {
    pub server: PathBuf,
    pub bus: PathBuf,
}

impl Needs {
    pub fn find(headed: bool) -> Result<Self, DriverError> {
        let find = |program: &str, why: &str, debian: &str, fedora: &str| {
            which::which(program).map_err(|_| missing(&format!("{program}, {why}, is not on PATH"), debian, fedora))
        };
        let server = match headed {
            true => find("Xephyr", "the window that --headed shows", "xserver-xephyr", "xorg-x11-server-Xephyr"),
            false => find("Xvfb", "the screen that --app runs on", "xvfb", "xorg-x11-server-Xvfb"),
        };
        let bus = find("dbus-daemon", "which carries the accessibility bus", "dbus-daemon at-spi2-core", "dbus-daemon");
        Ok(Self { server: server?, bus: bus? })
    }
}

/// Finds what is missing without starting anything.
pub fn check_needs() -> Result<(), DriverError> {
    Needs::find(false)?;
    let folders = env::var_os("XDG_DATA_DIRS").unwrap_or_default();
    let mut folders = env::split_paths(&folders).chain(["/usr/local/share".into(), "/usr/share".into()]);
    match folders.any(|folder| folder.join("dbus-1/services/org.a11y.Bus.service").is_file()) {
        true => Ok(()),
        false => Err(no_accessibility_bus("it is not installed")),
    }
}

pub(crate) fn no_accessibility_bus(reason: &str) -> DriverError {
    let what = format!("the accessibility bus, through which a program is read, does not start: {reason}");
    missing(&what, "at-spi2-core", "at-spi2-core")
}

fn missing(what: &str, debian: &str, fedora: &str) -> DriverError {
    DriverError::Broken(format!("{what}\nhelp: install it: `apt install {debian}`, or `dnf install {fedora}`"))
}
