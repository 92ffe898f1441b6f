//! Follows what the novice has entered until the app gets to see it, so that a value that never arrived is tried again.

use deviate_flow::Step;
use deviate_screen::{Role, Screen, Subject, Widget};

use crate::discovery::Attempt;
use crate::identity::{self, Key};
use crate::moves::{Bearing, Input, Offer};
use crate::path::commits;

type Setting = (Key, Option<String>, Option<bool>);

fn setting(widget: &Widget) -> Setting {
    (identity::widget(widget), widget.value.clone(), widget.checked)
}

#[derive(Default)]
pub(crate) struct Unsent {
    /// Each attempt by its index, with what it left in the fields.
    waiting: Vec<(usize, Vec<Setting>)>,
    /// The attempts that went with the last sending.
    sent_together: Vec<usize>,
}

impl Unsent {
    /// `fields` are the widgets that the attempt set, as they were before.
    pub fn add(&mut self, attempts: &mut [Attempt], fields: &[Widget], screen: &Screen) {
        let now = screen.widgets.iter().filter(|now| fields.iter().any(|field| field.id == now.id));
        if let Some(attempt) = attempts.last_mut() {
            attempt.exposure = 0.0;
            self.waiting.push((attempts.len() - 1, now.map(setting).collect()));
        }
    }

    /// For a step that is about to be taken on `screen`.
    pub fn note_step(&mut self, step: &Step, is_the_flows: bool, attempts: &mut [Attempt], screen: &Screen) {
        let is_pressed = step
            .target()
            .is_some_and(|(target, _)| matches!(target.subject, Subject::Described { role: Some(Role::BUTTON), .. }));
        if !commits(step) || !(is_the_flows || is_pressed || *step == Step::press("Enter")) {
            return;
        }
        let shown: Vec<Setting> = screen.widgets.iter().filter(|widget| widget.interactive).map(setting).collect();
        self.waiting.retain(|(_, settings)| settings.iter().all(|setting| shown.contains(setting)));
        self.sent_together = self.waiting.iter().map(|(attempt, _)| *attempt).collect();
        // Any other button may only open a dialog, and leave the sending to the flow.
        if is_the_flows {
            self.waiting.clear();
        }
        self.sent_together
            .iter()
            .for_each(|&attempt| attempts[attempt].exposure = if is_the_flows { 1.0 } else { 0.5 });
    }

    /// The app turned the last sending down. If it held several of the novice's values, most were never looked at.
    pub fn note_refusal(&mut self, attempts: &mut [Attempt]) {
        let together = std::mem::take(&mut self.sent_together);
        together.iter().for_each(|&attempt| attempts[attempt].exposure = (together.len() as f64).powi(-2));
    }

    /// Whether a move would wipe or replace something that waits to be sent.
    pub fn is_spoiled_by(&self, offer: &Offer, input: Input, screen: &Screen) -> bool {
        let waiting = || self.waiting.iter().flat_map(|(_, settings)| settings);
        let is_waiting = |&index: &usize| waiting().any(|(key, ..)| *key == identity::widget(&screen.widgets[index]));
        let leaves =
            offer.bearing == Bearing::Elsewhere || matches!(input, Input::Back | Input::BackAndForward | Input::Reload);
        let is_on_screen =
            || screen.widgets.iter().any(|widget| widget.is_input() && waiting().any(|held| *held == setting(widget)));
        !self.waiting.is_empty()
            && ((input.is_kept() && offer.widgets.iter().any(is_waiting)) || (leaves && is_on_screen()))
    }
}
