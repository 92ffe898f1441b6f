//! How a command ends.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use deviate_play::Secrets;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Status {
    NothingWrong = 0,
    AppFailed = 1,
    BadInput = 2,
    CouldNotRun = 3,
    Interrupted = 130,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// Why a command could not do its work.
#[derive(Clone, Debug)]
pub struct Failure {
    pub status: Status,
    pub text: String,
}

impl Failure {
    pub fn bad_input(message: impl Display, fix: impl Display) -> Self {
        Self { status: Status::BadInput, text: format!("error: {message}\nhelp: {fix}") }
    }

    pub fn could_not_run(message: impl Display) -> Self {
        Self { status: Status::CouldNotRun, text: format!("error: {message}") }
    }

    pub fn unwritable(out: &Path, error: &io::Error) -> Self {
        Self::could_not_run(format!(
            "can't write to {}: {error}\nhelp: choose another folder with --out",
            out.display()
        ))
    }

    pub fn scrubbed(self, secrets: &Secrets) -> Self {
        Self { text: secrets.scrub(&self.text), ..self }
    }
}
