//! How many of the widgets that a search saw it also tried.

use deviate_events::SeenWidget;

#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum Standing {
    Untried,
    Tried,
    /// Even if the flow uses it, since no stray may.
    OffLimits,
}

impl Standing {
    pub fn of(widget: &SeenWidget) -> Self {
        match widget.tries {
            _ if widget.off_limits => Self::OffLimits,
            0 => Self::Untried,
            _ => Self::Tried,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Coverage {
    pub untried: usize,
    pub tried: usize,
    pub off_limits: usize,
}

impl Coverage {
    pub fn of<'survey>(widgets: impl Iterator<Item = &'survey SeenWidget> + Clone) -> Self {
        let count = |standing| widgets.clone().filter(|widget| Standing::of(widget) == standing).count();
        Self {
            untried: count(Standing::Untried),
            tried: count(Standing::Tried),
            off_limits: count(Standing::OffLimits),
        }
    }

    /// Without those that are off limits, so that a search can try them all.
    pub fn seen(self) -> usize {
        self.tried + self.untried
    }
}
