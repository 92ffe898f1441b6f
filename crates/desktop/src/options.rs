use std::path::PathBuf;
use std::time::Duration;

use deviate_screen::Interrupt;

#[derive(Clone, Debug)]
pub struct Options {
    /// For `sh`.
    pub command: String,
    /// What every screen of the program has for an address.
    pub address: String,
    /// A folder whose contents each run's home starts with.
    pub home: Option<PathBuf>,
    pub confinement: Option<Confinement>,
    /// The screen's width and height.
    pub size: (u16, u16),
    /// The screen is a window on the user's own.
    pub headed: bool,
    /// How long the program may go without answering.
    pub hang_limit: Duration,
    pub interrupt: Interrupt,
}

/// What keeps the program from the user's files and from the network.
#[derive(Clone, Debug)]
pub struct Confinement {
    pub means: Means,
    /// Folders that it may write to besides its own, as whole paths.
    pub writable: Vec<PathBuf>,
    pub allows_network: bool,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Means {
    Bubblewrap,
    Landlock,
}
