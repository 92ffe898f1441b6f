//! The file in which a learned app is kept.

use std::path::{Path, PathBuf};

use deviate_transfer::App;

use super::stored::Format;
use crate::status::Failure;

const FORMAT: Format = Format {
    noun: "a learned app",
    version: 1,
    fix_if_broken: "name a file that `deviate learn` wrote",
    fix_if_newer: "upgrade Deviate, or learn the app again",
};

pub fn read(paths: &[PathBuf]) -> Result<Vec<App>, Failure> {
    paths.iter().map(|path| FORMAT.read(path)).collect()
}

pub fn write(path: &Path, app: &App) -> std::io::Result<()> {
    FORMAT.write(path, app)
}
