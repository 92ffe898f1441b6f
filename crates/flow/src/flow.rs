use std::fmt;

use crate::template::is_hidden;
use crate::{FlowError, Step, lex, parse};

/// A flow, with its comments and blank lines. Line `n` of the source is `lines[n - 1]`.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct Flow {
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct Line {
    pub step: Option<Step>,
    comment: Option<String>,
}

impl Line {
    /// Whatever the comment holds, it stays one line of comment.
    pub fn new(step: Option<Step>, comment: Option<&str>) -> Self {
        Self { step, comment: comment.map(|text| text.replace(is_hidden, " ").trim().to_owned()) }
    }

    pub fn comment(&self) -> Option<&str> {
        self.comment.as_deref()
    }
}

impl Flow {
    /// The most bytes of source that [`Flow::parse`] takes.
    pub const LARGEST: usize = 1 << 20;

    /// Reports the first mistake of each line that has one.
    pub fn parse(source: &str) -> Result<Self, Vec<FlowError>> {
        if source.len() > Self::LARGEST {
            let error = FlowError::new(0..1, "a flow can be 1 MiB at most", "split it into several flows");
            return Err(vec![FlowError { line: 1, ..error }]);
        }
        let (mut lines, mut errors) = (Vec::new(), Vec::new());
        for (index, text) in Self::source_lines(source).enumerate() {
            let parsed =
                lex::line(text).and_then(|lexed| Ok(Line::new(parse::step(&lexed.tokens)?, lexed.comment.as_deref())));
            match parsed {
                Ok(line) => lines.push(line),
                Err(error) => errors.push(FlowError { line: index + 1, ..error }),
            }
        }
        if errors.is_empty() { Ok(Self { lines }) } else { Err(errors) }
    }

    /// The lines of a source as [`FlowError`] counts them, whichever system's line ends it has.
    pub fn source_lines(source: &str) -> impl Iterator<Item = &str> {
        let source = source.strip_prefix('\u{feff}').unwrap_or(source);
        source.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
    }

    /// The comments above the first step.
    pub fn heading(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().take_while(|line| line.step.is_none()).filter_map(Line::comment)
    }

    /// Each step with its line number.
    pub fn steps(&self) -> impl Iterator<Item = (usize, &Step)> {
        self.lines.iter().enumerate().filter_map(|(index, line)| Some((index + 1, line.step.as_ref()?)))
    }
}

impl FromIterator<Step> for Flow {
    fn from_iter<Steps: IntoIterator<Item = Step>>(steps: Steps) -> Self {
        Self { lines: steps.into_iter().map(|step| Line::new(Some(step), None)).collect() }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match (&self.step, &self.comment) {
            (Some(step), Some(comment)) => format!("{step}  # {comment}"),
            (Some(step), None) => step.to_string(),
            (None, Some(comment)) => format!("# {comment}"),
            (None, None) => String::new(),
        };
        formatter.write_str(text.trim_end())
    }
}

impl fmt::Display for Flow {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(formatter, "{line}"))
    }
}
