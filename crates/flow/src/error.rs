/// A mistake in a flow, with its place and a fix.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("{line}:{column}: {message} ({fix})")]
pub struct FlowError {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// How many characters are at fault.
    pub length: usize,
    pub message: String,
    pub fix: String,
}

/// A stretch of one line, in characters from 0.
pub(crate) type Span = std::ops::Range<usize>;

impl FlowError {
    /// The line is filled in by the one place that knows it.
    pub(crate) fn new(span: Span, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { line: 0, column: span.start + 1, length: span.len().max(1), message: message.into(), fix: fix.into() }
    }
}
