//! Where a browser runs: on this machine, or on a grid's node.

use std::io;
use std::path::{Path, PathBuf};

use deviate_screen::DriverError;

use crate::grid::{Grid, Lease};
use crate::process::Process;
use crate::transport::Transport;
use crate::{Family, Options, chromium, firefox};

#[derive(Clone, Debug)]
pub enum Place {
    /// With the browser's program.
    Here(PathBuf),
    Grid(Grid),
}

/// Dropping it ends the browser.
pub(crate) enum Host {
    Here(Process),
    Grid(Lease),
}

pub(crate) fn launch(program: &Path, options: &Options) -> io::Result<(Host, Box<dyn Transport>)> {
    let (process, transport) = match options.family {
        Family::Chrome | Family::Edge => chromium::launch::launch(program, options)?,
        Family::Firefox => firefox::launch::launch(program, options)?,
    };
    Ok((Host::Here(process), transport))
}

impl Host {
    /// The error for a browser that no longer answers. `how` is what one on this machine did.
    pub fn loss(&self, how: &str) -> DriverError {
        match self {
            Self::Here(_) => DriverError::Broken(format!("the browser {how}")),
            Self::Grid(_) => DriverError::Lost,
        }
    }

    /// A path at which the browser finds one of this machine's files.
    pub fn share(&self, file: &Path) -> Result<PathBuf, DriverError> {
        match self {
            Self::Here(_) => Ok(file.to_owned()),
            Self::Grid(lease) => lease.upload(file),
        }
    }
}
