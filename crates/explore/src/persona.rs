//! The kinds of novice: which moves each makes, and what each is after.

use deviate_play::risk::{BACKING_OUT, TAKING_BACK, words};
use deviate_screen::Widget;

use crate::moves::Input;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Persona {
    /// Mistypes, types real-world values, and picks the wrong file.
    Typist,
    /// Clicks twice, presses Enter too early, and doesn't wait.
    Impatient,
    /// Goes back, reloads, presses Escape and cancels.
    Lost,
    /// Has second thoughts: sets, unsets, removes and repeats.
    Hesitant,
    /// Leaves out a step.
    Skipper,
    /// Tries every option on a form.
    Thorough,
    /// Clicks on, hovers over and scrolls to whatever else there is.
    Curious,
}

/// What came of a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effect {
    /// The screen says something else than before.
    pub was_answered: bool,
    pub changed_window: bool,
    pub changed_layout: bool,
    pub tried_new_options: bool,
}

impl Persona {
    pub const ALL: [Self; 7] =
        [Self::Typist, Self::Impatient, Self::Lost, Self::Hesitant, Self::Skipper, Self::Thorough, Self::Curious];

    pub(crate) fn makes(self, input: Input, widget: Option<&Widget>) -> bool {
        let clicks_on = |pattern: &regex::Regex| {
            let is_named = |widget: &Widget| !widget.label().is_empty() && pattern.is_match(&words(widget.label()));
            input == Input::Click && widget.is_some_and(is_named)
        };
        match self {
            Self::Typist => matches!(input, Input::Enter(_) | Input::Upload(_)),
            Self::Impatient => matches!(input, Input::DoubleClick | Input::EarlyEnter | Input::Hurry(_)),
            Self::Lost => {
                matches!(
                    input,
                    Input::Back | Input::BackAndForward | Input::Reload | Input::Escape | Input::ClickAndDecline
                ) || clicks_on(&BACKING_OUT)
            }
            Self::Hesitant => {
                matches!(input, Input::Repeat | Input::Undo | Input::Toggle | Input::Choose(_))
                    || clicks_on(&TAKING_BACK)
            }
            Self::Skipper => input == Input::Skip,
            Self::Thorough => matches!(input, Input::TryOptions | Input::Choose(_) | Input::Toggle),
            Self::Curious => matches!(input, Input::Click | Input::Hover | Input::Scroll),
        }
    }

    /// Whether a move got this novice what they are after, which earns points.
    pub(crate) fn is_rewarded_by(self, effect: Effect) -> bool {
        match self {
            Self::Typist | Self::Impatient => effect.was_answered,
            Self::Lost => effect.changed_window,
            Self::Hesitant => effect.was_answered && !effect.changed_window,
            // Nothing shows until the task is finished without the step, and that has points of its own.
            Self::Skipper => true,
            Self::Thorough => effect.tried_new_options,
            Self::Curious => effect.changed_layout,
        }
    }
}
