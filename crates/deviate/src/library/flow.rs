//! Flows.

use std::fmt;
use std::str::FromStr;

/// A GUI test, one step a line. It prints in a canonical form that parses back to an equal flow.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Flow(deviate_flow::Flow);

impl Flow {
    /// Reads the text of a `.flow` file.
    ///
    /// # Errors
    ///
    /// The first mistake of each line that has one. The list is never empty.
    pub fn parse(source: &str) -> Result<Self, Vec<FlowError>> {
        deviate_flow::Flow::parse(source).map(Self).map_err(|errors| errors.into_iter().map(FlowError).collect())
    }
}

/// Like [`Flow::parse`], but gives the first mistake only.
impl FromStr for Flow {
    type Err = FlowError;

    fn from_str(source: &str) -> Result<Self, FlowError> {
        Self::parse(source).map_err(|mut errors| errors.swap_remove(0))
    }
}

impl fmt::Display for Flow {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A mistake in a flow, with its place and a fix.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct FlowError(deviate_flow::FlowError);

impl FlowError {
    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// In characters, counted from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn fix(&self) -> &str {
        &self.0.fix
    }
}

impl fmt::Display for FlowError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for FlowError {}
