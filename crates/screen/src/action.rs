use std::fmt;
use std::path::PathBuf;

use crate::{Chord, WidgetId};

/// One input to the app.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Open(String),
    Click(WidgetId),
    DoubleClick(WidgetId),
    Hover(WidgetId),
    /// Replaces the text as pasting would.
    Fill(WidgetId, String),
    /// Replaces the text key by key.
    Type(WidgetId, String),
    /// Picks an entry of [`crate::Widget::options`] by its index.
    Choose(WidgetId, usize),
    /// Gives a file to a field that takes files, or to the chooser that a click on the widget opens.
    Upload(WidgetId, PathBuf),
    /// Scrolls the page and each list in it to its end.
    Scroll,
    /// Scrolls them one view further in search of something, and is refused once they are back where they began.
    Seek {
        is_first: bool,
    },
    Press(Chord),
    Back,
    Forward,
    Reload,
}

/// How to answer a native alert, confirm or prompt.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub enum DialogAnswer<Text = String> {
    /// With the text for a prompt, or else its own suggestion.
    Accept(Option<Text>),
    Dismiss,
}

/// Why an action was not carried out. The app got no input.
#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Refusal {
    Gone,
    Disabled,
    ReadOnly,
    /// With a CSS selector for what lies on top.
    Covered(String),
    /// Waiting won't help.
    Impossible(String),
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gone => formatter.write_str("keeps moving or being replaced"),
            Self::Disabled => formatter.write_str("stays disabled"),
            Self::ReadOnly => formatter.write_str("stays read-only"),
            Self::Covered(cover) => write!(formatter, "stays covered by {cover}"),
            Self::Impossible(reason) => formatter.write_str(reason),
        }
    }
}
