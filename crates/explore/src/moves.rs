//! The moves that a novice knows.

use deviate_screen::{Screen, Widget};
use serde::{Deserialize, Serialize};

use crate::files::Pick;
use crate::identity::{self, Key};
use crate::values::Entry;

/// A corpus stores these by name, so none may be renamed or removed.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Input {
    Click,
    DoubleClick,
    /// Clicks, and says no to the native dialog that asks whether to go on.
    ClickAndDecline,
    Hover,
    Scroll,
    Enter(Entry),
    Upload(Pick),
    Choose(usize),
    Toggle,
    /// Sets every list and box of the form at once.
    TryOptions,
    EarlyEnter,
    /// Takes the flow's next step, and does this without waiting for what comes of it.
    Hurry(Then),
    Back,
    BackAndForward,
    Reload,
    Escape,
    Skip,
    Repeat,
    Undo,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Then {
    GoOn,
    Back,
    Reload,
}

/// One thing to try: a widget, a set of widgets that do the same, or the window itself.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub purpose: Key,
    pub widgets: Vec<usize>,
    /// Each with the number of values that it can take.
    pub inputs: Vec<(Input, usize)>,
    pub bearing: Bearing,
}

/// How much an offer has to do with the task.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Bearing {
    /// The widget of the flow's next step, in a stage that sets this many fields.
    Next(usize),
    /// Another field that the flow itself fills in.
    Central,
    Ordinary,
    /// A link to some other page.
    Elsewhere,
}

impl Input {
    pub fn note(self) -> &'static str {
        match self {
            Self::Click | Self::Choose(_) | Self::Toggle => "tries something else",
            Self::Hover | Self::Scroll => "looks around",
            Self::Upload(_) => "picks the wrong file",
            Self::Hurry(_) => "doesn't wait",
            Self::DoubleClick => "clicks twice",
            Self::ClickAndDecline => "clicks, then says no",
            Self::Enter(_) => "types something else",
            Self::TryOptions => "tries other options",
            Self::EarlyEnter => "presses Enter too early",
            Self::Back | Self::BackAndForward => "uses the browser's history",
            Self::Reload => "reloads the page",
            Self::Escape => "presses Escape",
            Self::Skip => "leaves out a step",
            Self::Repeat => "does it again",
            Self::Undo => "has second thoughts",
        }
    }

    /// Whether the novice's value stays in the field, in place of the flow's.
    pub fn is_kept(self) -> bool {
        matches!(self, Self::Enter(_) | Self::Upload(_) | Self::TryOptions)
    }
}

impl Offer {
    /// What a corpus knows it by.
    pub fn label<'screen>(&self, screen: &'screen Screen) -> &'screen str {
        self.widgets.first().map_or("", |&index| screen.widgets[index].label())
    }
}

/// The setting that `allele` gives each list and box, as an input to it. Those already set so are included.
pub(crate) fn options(screen: &Screen, offer: &Offer, allele: u32) -> Vec<(usize, usize)> {
    const MOST_AT_ONCE: usize = 8;
    let draw = |salt: (usize, bool)| identity::key((allele, salt)) as usize;
    let mut chosen: Vec<(usize, usize)> = offer.widgets.iter().copied().enumerate().collect();
    chosen.sort_by_key(|(position, _)| draw((*position, true)));
    chosen.truncate(MOST_AT_ONCE);
    chosen.sort_unstable();
    let setting =
        |position: usize, widget: &Widget| draw((position, false)) % widget.options.as_ref().map_or(2, Vec::len);
    chosen.into_iter().map(|(position, index)| (index, setting(position, &screen.widgets[index]))).collect()
}
