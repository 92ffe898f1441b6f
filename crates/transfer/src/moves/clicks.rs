//! Matches the steps that move the task on: clicks, and whatever sends a form.

use deviate_events::Fate;
use deviate_flow::Step;
use deviate_screen::{Need, Role};

use super::view::FARTHEST_AHEAD;
use super::{Move, Purpose, View, cost_of_match};
use crate::deed::{Deed, press};
use crate::progress::{Progress, field_key};
use crate::rating::THRESHOLD;
use crate::source::Duty;
use crate::wording::{ASIDE, FORWARD, says, says_unlike};

const MOST_PER_LESSON: usize = 3;
/// Where a form has a button this much like the source's, its other buttons do something else.
const SURE: f64 = 0.85;
/// Of sending a form that the source has no step for sending.
const COST_OF_ADDED_COMMIT: f64 = -0.2;

impl View<'_> {
    pub(super) fn clicks(&self) -> Vec<Move> {
        let guide = &self.context.guide;
        if self.progress.owed_commit(guide).is_some() {
            return Vec::new();
        }
        let mut moves = Vec::new();
        let is_click = |&index: &usize| matches!(self.lesson(index).duty, Duty::Click | Duty::Commit | Duty::Open);
        for index in self.progress.ahead(guide).filter(is_click).take(FARTHEST_AHEAD) {
            let Some(passing) = self.cost_of_passing(index) else { break };
            let progress = self.progress.with_done(guide, [index], index + 1).sent();
            let mut steps: Vec<Step> = Vec::new();
            for &(widget, rating) in self.ranked(index).iter().take_while(|(_, rating)| *rating >= THRESHOLD) {
                let Some(step) = self.click_on(index, widget).filter(|step| !steps.contains(step)) else { continue };
                if self.may_click(index, widget) && !self.is_premature(index, widget) {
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

    /// Ways to send the fields that are filled in. Being their form's button says more than a label does.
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
        for (order, button) in buttons.into_iter().enumerate() {
            let by_label = by_label(button);
            let is_forward = says(self.widget(button).label(), FORWARD) && self.context.rater.unguided.is_none();
            let by_place = 0.5 + 0.1 * f64::from(is_forward) + 0.05 / (order + 1) as f64;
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
        let takes_enter = self.widget(last).field.is_some() && self.guard.permits_enter(self.screen, last);
        let is_paragraphs = crate::features::kind_of(self.widget(last)) == deviate_meaning::Kind::Paragraphs;
        if takes_enter && owed.is_some() && (is_enter || !(is_paragraphs || is_clear)) {
            let rating = if is_enter { 0.95 } else { THRESHOLD };
            let (deed, cost) = match due {
                Some((commit, _)) if is_enter => {
                    (Deed::matched(self.lesson(commit).step.clone(), commit, rating), cost)
                }
                Some((commit, _)) => (Deed::matched(press("Enter"), commit, rating), cost),
                None => (Deed::added(press("Enter"), "sends the form"), cost + 0.7),
            };
            let deeds = self.with_prefaces(deed);
            moves.push(Move { deeds, cost: cost + cost_of_match(rating), progress, purpose: Purpose::Quiet });
        }
        moves
    }

    /// The controls that may send a field's form, in reading order.
    fn buttons_for(&self, field: usize, model: &str) -> Vec<usize> {
        const FARTHEST_WITHOUT_A_FORM: usize = 4;
        let form = self.widget(field).form;
        let is_plausible = |&button: &usize| {
            let widget = self.widget(button);
            let is_named_for_it =
                says(widget.label(), FORWARD) || says(widget.label(), &["create", "search", "sign-in"]);
            let belongs = match widget.form {
                Some(_) => widget.form == form && (widget.submits || is_named_for_it),
                None => is_named_for_it && (widget.role != Role::LINK || says(widget.label(), FORWARD)),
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

    pub(super) fn click_on(&self, index: usize, widget: usize) -> Option<Step> {
        let step = &self.lesson(index).step;
        if self.as_written.contains(&(index, widget)) {
            return Some(step.clone());
        }
        let target = self.target(widget, Need::Pointer, Some(index))?;
        Some(match step {
            Step::DoubleClick(_) => Step::DoubleClick(target),
            Step::Hover(_) if self.widget(widget).may_reveal => Step::Hover(target),
            _ => Step::Click(target),
        })
    }

    fn may_click(&self, index: usize, widget: usize) -> bool {
        let is_own = self.as_written.contains(&(index, widget));
        let label = self.lesson(index).label();
        is_own
            || (!says_unlike(self.widget(widget).label(), label, ASIDE) || !self.lesson(index).data.is_empty())
                && self.guard.permits_in_place_of(self.screen, widget, label)
    }

    fn matched_click(&self, index: usize, widget: usize, step: Step, rating: f64) -> Deed {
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
        let sends = button.submits || (!self.progress.unsent.is_empty() && says(button.label(), FORWARD));
        self.fields.indexes.iter().copied().filter(|&field| sends && self.widget(field).form == button.form).collect()
    }

    pub(super) fn with_prefaces(&self, deed: Deed) -> Vec<Deed> {
        let prefaces = deed.lessons.first().into_iter().flat_map(|&lesson| &self.lesson(lesson).prefaces);
        let mut deeds: Vec<Deed> = prefaces.map(|step| Deed::new(step.clone(), Fate::Matched)).collect();
        deeds.push(deed);
        deeds
    }
}
