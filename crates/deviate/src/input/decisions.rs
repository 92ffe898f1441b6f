//! The file in which the review of a derived model is kept.

use std::io;
use std::path::{Path, PathBuf};

use deviate_derive::review::Decisions;
use serde::{Deserialize, Serialize};

use super::stored::Format;
use crate::status::Failure;

pub const EXTENSION: &str = "decisions.json";
const FORMAT: Format = Format {
    noun: "a file of decisions",
    version: 1,
    fix_if_broken: "mend it, or move it away to review the model anew",
    fix_if_newer: "upgrade Deviate",
};

#[derive(Default, Deserialize, Serialize)]
pub struct DecisionFile {
    /// From the file's own folder, with `/` between the parts.
    pub documents: Vec<String>,
    pub use_case: Option<String>,
    #[serde(flatten)]
    pub decisions: Decisions,
}

pub fn beside(model: &Path) -> PathBuf {
    model.with_extension(EXTENSION)
}

pub fn read(path: &Path) -> Result<DecisionFile, Failure> {
    // A mistake in a flattened field would be put down to the file's last line.
    Ok(DecisionFile { decisions: FORMAT.read(path)?, ..FORMAT.read(path)? })
}

pub fn write(path: &Path, file: &DecisionFile) -> io::Result<()> {
    FORMAT.write(path, file)
}
