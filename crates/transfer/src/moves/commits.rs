//! Sends the fields that are filled in.

use deviate_flow::Step;
use deviate_meaning::words;
use deviate_screen::{Need, Role};

use super::{Move, Purpose, View, cost_of_match};
use crate::deed::Deed;
use crate::progress::field_key;
use crate::rating::THRESHOLD;
use crate::source::Duty;
use crate::wording::{ASIDE, is_forward, says, says_unlike};

/// Where a form has a button this much like the source's, its other buttons do something else.
const SURE: f64 = 0.85;
/// Of sending a form that the source has no step for sending.
const COST_OF_ADDED_COMMIT: f64 = -0.2;

impl View<'_> {
    /// Being the form's button says more than a label does.
    pub(super) fn commits(&self) -> Vec<Move> {
        let guide = &self.context.guide;
        let is_unsent =
            |&field: &usize| self.progress.unsent.iter().any(|(key, _)| *key == field_key(self.screen, field));
        let filled: Vec<usize> = self.fields.indexes.iter().copied().filter(is_unsent).collect();
        let Some(&last) = filled.last() else { return Vec::new() };
        let owed = self.progress.owed_commit(guide);
        let due = owed.filter(|&commit| commit >= self.progress.cursor && !self.progress.done[commit]);
        let passing = due.and_then(|commit| {
            let is_next = self.progress.ahead(guide).take_while(|&it| it < guide.stage_of(commit).start).all(|it| {
                self.lesson(it).duty != Duty::Input || guide.stage_of(it).any(|other| self.progress.done[other])
            });
            self.cost_of_passing(commit).filter(|_| is_next)
        });
        let due = due.zip(passing);
        let model = owed.map_or("", |commit| self.lesson(commit).label());
        let (progress, cost) = match due {
            Some((commit, passing)) => (self.progress.with_done(guide, [commit], commit + 1).sent(), passing),
            None => (self.progress.clone().sent(), if owed.is_some() { COST_OF_ADDED_COMMIT } else { 0.4 }),
        };
        let is_enter = owed.is_some_and(|commit| self.lesson(commit).presses_enter());

        let mut moves = Vec::new();
        let by_label = |button: usize| {
            let rated = owed.and_then(|commit| self.ranked(commit).iter().find(|(it, _)| *it == button));
            rated.map_or(0.0, |(_, rating)| *rating)
        };
        let mut buttons = self.buttons_for(last, model);
        let is_clear = self.context.rater.unguided.is_none() && buttons.iter().any(|&button| by_label(button) >= SURE);
        buttons.retain(|&button| !is_clear || by_label(button) >= THRESHOLD);
        // That its button has given way to one for something else is just what a test is there to find.
        let is_renamed = |button: usize| by_label(button) >= THRESHOLD || is_forward(self.widget(button).label());
        buttons.retain(|&button| !self.context.is_healing || is_renamed(button));
        let default_button = self
            .clickable
            .indexes
            .iter()
            .copied()
            .find(|&button| self.widget(button).submits && self.widget(button).form == self.widget(last).form);
        let is_enter_sound = is_enter || default_button.is_none_or(|button| buttons.contains(&button));
        for (order, button) in buttons.into_iter().enumerate() {
            let by_label = by_label(button);
            let is_named = is_forward(self.widget(button).label()) && self.context.rater.unguided.is_none();
            let by_place = 0.5 + 0.1 * f64::from(is_named) + 0.05 / (order + 1) as f64;
            let rating = by_place + (1.0 - by_place) * by_label;
            let step = owed.and_then(|commit| self.click_on(commit, button));
            let Some(step) = step.or_else(|| Some(Step::Click(self.target(button, Need::Pointer, None)?))) else {
                continue;
            };
            moves.push(match due {
                Some((commit, _)) => {
                    let deed = self.matched_click(commit, button, step, rating);
                    self.sending(button, deed, cost + cost_of_match(rating), progress.clone())
                }
                None => {
                    self.sending(button, Deed::added(step, "sends the form"), cost + 0.6 - rating, progress.clone())
                }
            });
        }
        moves.extend(self.previewing(last).filter(|_| moves.is_empty() && owed.is_some() && !self.context.is_healing));
        let takes_enter = self.widget(last).field.is_some() && self.guard.permits_enter(self.screen, last);
        let is_paragraphs = crate::features::kind_of(self.widget(last)) == deviate_meaning::Kind::Paragraphs;
        // The source's field may have searched as it was typed in, where the target's waits for Enter.
        let is_search = self.progress.unsent.iter().any(|(_, lesson)| self.lesson(*lesson).is_search());
        if takes_enter && is_enter_sound && (owed.is_some() || is_search) && (is_enter || !(is_paragraphs || is_clear))
        {
            let rating = if is_enter { 0.95 } else { THRESHOLD };
            let (deed, cost) = match due {
                Some((commit, _)) if is_enter => {
                    (Deed::matched(self.lesson(commit).step.clone(), commit, rating), cost)
                }
                Some((commit, _)) => (Deed::matched(Step::press("Enter"), commit, rating), cost),
                None => (Deed::added(Step::press("Enter"), "sends the form"), cost + 0.7),
            };
            let deeds = self.with_prefaces(deed);
            moves.push(Move { deeds, cost: cost + cost_of_match(rating), progress, purpose: Purpose::Quiet });
        }
        moves
    }

    /// Some forms bring out the button that sends them only after a preview.
    fn previewing(&self, field: usize) -> Option<Move> {
        let is_preview = |&button: &usize| {
            let widget = self.widget(button);
            widget.form == self.widget(field).form && widget.link.is_none() && says(widget.label(), &["preview"])
        };
        let button = self.clickable.indexes.iter().copied().find(is_preview)?;
        let deed = Deed::added(Step::Click(self.target(button, Need::Pointer, None)?), "the form is previewed first");
        Some(self.sending(button, deed, 0.0, self.progress.clone()))
    }

    /// The controls that may send a field's form, in reading order.
    fn buttons_for(&self, field: usize, model: &str) -> Vec<usize> {
        const FARTHEST_WITHOUT_A_FORM: usize = 4;
        let form = self.widget(field).form;
        let is_plausible = |&button: &usize| {
            let widget = self.widget(button);
            // A tool's long description may well have one of these words in it.
            let is_brief = words(widget.label()).len() <= 4;
            let is_named_for_it =
                is_forward(widget.label()) || (is_brief && says(widget.label(), &["create", "search", "sign-in"]));
            let belongs = match widget.form {
                Some(_) => widget.form == form && (widget.submits || is_named_for_it),
                None => is_named_for_it && (widget.role != Role::LINK || is_forward(widget.label())),
            };
            belongs
                && !says_unlike(widget.label(), model, ASIDE)
                && !self.context.rater.makes_another_thing(model, widget.label())
                && self.guard.permits_in_place_of(self.screen, button, model)
        };
        let mut buttons: Vec<usize> = self.clickable.indexes.iter().copied().filter(is_plausible).collect();
        if buttons.iter().any(|&button| self.widget(button).submits) {
            buttons.retain(|&button| self.widget(button).form == form);
        } else {
            let mut after = self.clickable.indexes.iter().copied().filter(|&it| it > field && form.is_none());
            let next = after.find(|&it| self.widget(it).role == Role::BUTTON);
            let is_harmless = |&it: &usize| {
                !says_unlike(self.widget(it).label(), model, ASIDE) && self.guard.permits(self.screen, it)
            };
            buttons.extend(next.filter(is_harmless).filter(|it| !buttons.contains(it)));
            buttons.sort_by_key(|button| button.abs_diff(field));
            buttons.truncate(FARTHEST_WITHOUT_A_FORM);
        }
        buttons
    }
}
