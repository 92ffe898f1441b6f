//! An oracle's file, and the tables that it learns from and judges.

mod cases;
mod samples;
mod sheet;

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

pub use cases::Cases;
use deviate_oracle::{Oracle, Stored};
pub use samples::SampleFile;

use super::stored::Format;
use crate::saving;
use crate::status::Failure;

const FORMAT: Format = Format {
    noun: "an oracle",
    version: Stored::VERSION,
    fix_if_broken: "name a file that `deviate oracle train` or `deviate oracle learn` wrote",
    fix_if_newer: "upgrade Deviate, or train the oracle again",
};

pub fn read(path: &Path) -> Result<Oracle, Failure> {
    Oracle::open(FORMAT.read(path)?).map_err(|flaw| {
        Failure::bad_input(format!("{} is damaged: {flaw}", path.display()), "restore it, or train the oracle again")
    })
}

/// A slip of the shell's completion must not cost the user a table.
pub fn check_destination<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<(), Failure> {
    saving::check(path, inputs)?;
    let is_users =
        |extension: &OsStr| ["csv", "tsv", "xlsx", "ods", "flow"].iter().any(|it| extension.eq_ignore_ascii_case(it));
    if path.exists() && path.extension().is_some_and(is_users) {
        return Err(Failure::bad_input(
            format!("{} is no oracle, and -o would overwrite it", path.display()),
            "name a file such as loan.oracle",
        ));
    }
    Ok(())
}

pub fn write(path: &Path, oracle: &Oracle) -> io::Result<()> {
    FORMAT.write(path, oracle.stored())
}
