//! Matches the clicks that move the task on.

use deviate_events::Fate;
use deviate_flow::Step;
use deviate_screen::Need;

use super::view::FARTHEST_AHEAD;
use super::{Move, Purpose, View, cost_of_match};
use crate::deed::Deed;
use crate::progress::{Progress, field_key};
use crate::rating::THRESHOLD;
use crate::source::Duty;
use crate::wording::{ASIDE, is_forward, says, says_unlike};

const MOST_PER_LESSON: usize = 3;

impl View<'_> {
    pub(super) fn clicks(&self) -> Vec<Move> {
        let guide = &self.context.guide;
        let is_owing = self.progress.owed_commit(guide).is_some();
        let mut moves = Vec::new();
        let is_click = |&index: &usize| matches!(self.lesson(index).duty, Duty::Click | Duty::Commit | Duty::Open);
        for index in self.progress.ahead(guide).filter(is_click).take(FARTHEST_AHEAD) {
            let Some(passing) = self.cost_of_passing(index) else { break };
            let progress = self.progress.with_done(guide, [index], index + 1).sent();
            let mut steps: Vec<Step> = Vec::new();
            for &(widget, rating) in self.ranked(index).iter().take_while(|(_, rating)| *rating >= THRESHOLD) {
                let Some(step) = self.click_on(index, widget).filter(|step| !steps.contains(step)) else { continue };
                // What is filled in must be sent, unless the app has answered as it was typed.
                let is_timely = !is_owing || (!self.lesson(index).data.is_empty() && self.is_news(widget));
                if is_timely && self.may_click(index, widget) && !self.is_premature(index, widget) {
                    steps.push(step.clone());
                    let deed = self.matched_click(index, widget, step, rating);
                    moves.push(self.sending(widget, deed, passing + cost_of_match(rating), progress.clone()));
                }
                if steps.len() == MOST_PER_LESSON {
                    break;
                }
            }
        }
        moves
    }

    /// The button of a form is no counterpart while all that should go into the form is left out.
    fn is_premature(&self, index: usize, widget: usize) -> bool {
        let is_unfilled = self.context.guide.stage_of(index).all(|input| !self.progress.done[input]);
        let says_only_onward = says(self.widget(widget).label(), &["continue"]);
        self.lesson(index).duty == Duty::Commit
            && self.context.guide.stage_of(index).any(|input| self.lesson(input).duty == Duty::Input)
            && is_unfilled
            && !says_only_onward
    }

    pub(super) fn click_on(&self, index: usize, widget: usize) -> Option<Step> {
        let step = &self.lesson(index).step;
        if self.as_written.contains(&(index, widget)) {
            return Some(step.clone());
        }
        let target = self.by_row(index, widget).or_else(|| self.target(widget, Need::Pointer, Some(index)))?;
        Some(match step {
            Step::DoubleClick(_) => Step::DoubleClick(target),
            Step::Hover(_) if self.widget(widget).may_reveal => Step::Hover(target),
            _ => Step::Click(target),
        })
    }

    fn may_click(&self, index: usize, widget: usize) -> bool {
        let is_own = self.as_written.contains(&(index, widget));
        let label = self.lesson(index).label();
        // The link to a sign-in page and the button on that page have one name.
        let asks_for_password = self.fields_sent_by(widget).iter().any(|&field| self.widget(field).is_password());
        if !is_own && asks_for_password && self.progress.unsent.is_empty() {
            return false;
        }
        is_own
            || (!says_unlike(self.widget(widget).label(), label, ASIDE) || !self.lesson(index).data.is_empty())
                && self.guard.permits_in_place_of(self.screen, widget, label)
    }

    pub(super) fn matched_click(&self, index: usize, widget: usize, step: Step, rating: f64) -> Deed {
        let lesson = self.lesson(index);
        let is_harmless = self.is_plain_link(widget);
        let is_optional = is_harmless && !lesson.is_essential && lesson.duty != Duty::Commit && step != lesson.step;
        let runners_up = self.candidates(index, Some(widget));
        Deed { runners_up, is_harmless, is_optional, ..Deed::matched(step, index, rating) }
    }

    pub(super) fn is_plain_link(&self, widget: usize) -> bool {
        let widget = self.widget(widget);
        let changes_data =
            says(widget.label(), &["delete", "add-to-cart", "buy", "sign-out", "favourite", "subscribe"]);
        widget.link.as_ref().is_some_and(|link| link.starts_with("http")) && !changes_data
    }

    /// A click, after filling in what its form requires, if it sends one.
    pub(super) fn sending(&self, button: usize, deed: Deed, cost: f64, progress: Progress) -> Move {
        let fields = self.fields_sent_by(button);
        let mut deeds = self.required_entries(&fields, |field| self.is_required(field));
        let cost = cost + 0.05 * deeds.len() as f64;
        let is_match = deed.fate == Fate::Matched;
        deeds.extend(self.with_prefaces(deed));
        let purpose = match fields.as_slice() {
            [] if is_match => Purpose::Match,
            [] => Purpose::Detour(None),
            _ => Purpose::Send(fields.iter().map(|&field| field_key(self.screen, field)).collect()),
        };
        Move { deeds, cost, progress, purpose }
    }

    fn fields_sent_by(&self, button: usize) -> Vec<usize> {
        let button = self.widget(button);
        let sends = button.submits || (!self.progress.unsent.is_empty() && is_forward(button.label()));
        self.fields.indexes.iter().copied().filter(|&field| sends && self.widget(field).form == button.form).collect()
    }

    pub(super) fn with_prefaces(&self, deed: Deed) -> Vec<Deed> {
        let prefaces = deed.lessons.first().into_iter().flat_map(|&lesson| &self.lesson(lesson).prefaces);
        let mut deeds: Vec<Deed> = prefaces.map(|step| Deed::new(step.clone(), Fate::Matched)).collect();
        deeds.push(deed);
        deeds
    }
}
