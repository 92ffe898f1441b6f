//! What goes wrong with a model or an oracle.

use std::fmt;

/// What is wrong with a model or with an oracle's input, and a fix.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Error {
    line: Option<usize>,
    message: String,
    fix: String,
}

impl Error {
    pub(super) fn new(message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { line: None, message: message.into(), fix: fix.into() }
    }

    pub(super) fn on_line(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }

    /// Counted from 1, if the cause is in a text.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn fix(&self) -> &str {
        &self.fix
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.map_or(Ok(()), |line| write!(formatter, "line {line}: "))?;
        write!(formatter, "{} ({})", self.message, self.fix)
    }
}

impl std::error::Error for Error {}
