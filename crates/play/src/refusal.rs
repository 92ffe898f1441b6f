//! `expect refusal`, after which the app must keep the flow from reaching its end.

use deviate_events::{Check, Problem};
use deviate_flow::Step;
use deviate_screen::{Need, Refusal, WidgetId};

use crate::{Player, Stop};

impl Player<'_> {
    /// Whether the app turned down the value that a stuck step gives. It did not if the field is missing or disabled.
    pub(crate) fn has_seen_value(&mut self, step: &Step, refusal: Option<&Refusal>) -> Result<bool, Stop> {
        if matches!(refusal, Some(Refusal::Impossible(_))) {
            return Ok(true);
        }
        match step {
            Step::Fill(..) | Step::Type(..) | Step::Upload(..) | Step::Check(_, Some(_)) => Ok(false),
            // The list is there, and doesn't offer the choice.
            Step::Select(target, _) if refusal.is_none() => {
                let mut found = self.look_up(target, Need::Choice)?.matches;
                if found.is_empty() {
                    found = self.look_up(target, Need::Sight)?.matches;
                }
                Ok(matches!(found[..], [index] if !self.screen.widgets[index].disabled))
            }
            Step::Select(..) => Ok(false),
            _ => Ok(true),
        }
    }

    /// A field that cuts a bad value short, or filters its keys, has turned it down. One that only formats it has not.
    pub(crate) fn check_field_holds(&self, field: WidgetId, given: &str) -> Result<(), Stop> {
        let widget = self.screen.widgets.iter().find(|widget| widget.id == field);
        let held =
            widget.and_then(|widget| widget.value.as_ref()).filter(|_| self.gives_bad_value && !self.is_unsettled);
        let Some(held) = held else { return Ok(()) };
        let mut held = held.chars().flat_map(char::to_lowercase);
        let mut given = given.chars().filter(|character| !character.is_whitespace()).flat_map(char::to_lowercase);
        if given.all(|character| held.any(|other| other == character)) {
            return Ok(());
        }
        Err(self.refuse("does not hold what it was given".to_owned()))
    }

    /// `first` is the step after `expect refusal`.
    pub(crate) fn acceptance(&self, first: Option<&Step>) -> Problem {
        let what =
            first.map_or_else(|| "the flow".to_owned(), |step| self.setup.secrets.excerpt(&step.to_string(), 200));
        Problem {
            detail: "The app should have stopped the flow, and every step from there on succeeded.".to_owned(),
            ..Problem::new(Check::Accepted, format!("{what} was not turned down"), "")
        }
    }
}
