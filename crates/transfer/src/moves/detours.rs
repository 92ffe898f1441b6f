//! Steps that the source lacks: following a link, opening a menu, or going on to the next page of a form.

use deviate_events::Fate;
use deviate_flow::Step;
use deviate_meaning::{Features, Kind, words};
use deviate_screen::{Need, Role, Widget};

use super::{Move, Purpose, View};
use crate::deed::Deed;
use crate::features;
use crate::rating::as_promise;
use crate::source::{Duty, Trait};
use crate::wording::{ASIDE, OPENING, holds_words, is_forward, mentions, says};

const MOST_DETOURS: usize = 40;
const LESSONS_IN_SIGHT: usize = 4;
/// Of a detour that nothing speaks for. One that is sure to lead on costs next to nothing.
const COST_OF_DETOUR: f64 = 1.0;
const PROMISING: f64 = 0.4;
const COST_OF_GOING_ON: f64 = 0.15;

impl View<'_> {
    pub(super) fn detours(&self) -> Vec<Move> {
        let promise = self.promise();
        let mut priced: Vec<(usize, f64)> = Vec::new();
        for (position, &widget) in self.clickable.indexes.iter().enumerate() {
            priced.extend(self.cost_of_detour(widget, promise[position]).map(|cost| (widget, cost)));
        }
        // Controls of one name are mostly a list's, and what the first does the rest do too.
        for position in (0..priced.len()).rev() {
            let is_namesake =
                |(other, _): &&(usize, f64)| self.widget(*other).label() == self.widget(priced[position].0).label();
            priced[position].1 += 0.15 * priced[..position].iter().filter(is_namesake).count() as f64;
        }
        priced.sort_by(|one, other| one.1.total_cmp(&other.1));
        let mut moves: Vec<Move> = Vec::new();
        for (widget, cost) in priced {
            let link = self.widget(widget).linked_page().map(str::to_owned);
            let purpose = Purpose::Detour(link.clone());
            if moves.len() >= MOST_DETOURS {
                break;
            }
            if (link.is_some() && moves.iter().any(|known| known.purpose == purpose))
                || !self.guard.permits(self.screen, widget)
            {
                continue;
            }
            let Some(target) = self.target(widget, Need::Pointer, None) else { continue };
            let progress = self.progress.clone();
            if self.widget(widget).may_reveal {
                let deeds = vec![Deed::added(Step::Hover(target.clone()), "opens a menu")];
                moves.push(Move {
                    deeds,
                    cost: cost.min(0.85) + 0.01,
                    progress: progress.clone(),
                    purpose: Purpose::Detour(None),
                });
            }
            if self.goes_on(widget) {
                moves.push(self.sending(widget, Deed::added(Step::Click(target), "goes on"), cost, progress.sent()));
            } else if self.widget(widget).interactive {
                let why = if link.is_some() { "leads to the next step" } else { "brings out the next step" };
                let deed = Deed { is_harmless: !self.widget(widget).submits, ..Deed::added(Step::Click(target), why) };
                let deed = self.as_better_match(widget, &deed).unwrap_or(deed);
                let progress = if link.is_some() { progress.sent() } else { progress };
                moves.push(Move { deeds: vec![deed], cost, progress, purpose });
            }
        }
        moves
    }

    /// The last click may have been only the way to its step's real counterpart.
    fn as_better_match(&self, widget: usize, deed: &Deed) -> Option<Deed> {
        let (last, _) = self.walk.trail.iter().rfind(|(earlier, _)| !earlier.lessons.is_empty())?;
        let (index, earlier) = (last.lessons[0], last.confidence?);
        let (_, rating) = (self.lesson(index).duty == Duty::Click)
            .then(|| self.ranked(index).iter().find(|(it, _)| *it == widget))??;
        let runners_up = self.candidates(index, Some(widget));
        (last.is_optional && *rating > earlier + 0.1).then(|| Deed {
            runners_up,
            is_optional: true,
            is_harmless: deed.is_harmless,
            ..Deed::matched(deed.step.clone(), index, *rating)
        })
    }

    /// For each control, how much it looks like the way to one of the next steps.
    fn promise(&self) -> Vec<f64> {
        let (guide, rater) = (&self.context.guide, &self.context.rater);
        let mut signs: Vec<(Features, f64)> = Vec::new();
        let closing = guide.closing..guide.lessons.len();
        // What is to be done to a thing is no guide until that thing is found.
        let is_reachable =
            |&index: &usize| self.lesson(index).about.is_empty() || mentions(self.screen, &self.lesson(index).about);
        let ahead = self.progress.ahead(guide).chain(closing).take_while(is_reachable).take(LESSONS_IN_SIGHT);
        for (order, index) in ahead.enumerate() {
            let (lesson, weight) = (self.lesson(index), 0.93_f64.powi(order as i32));
            let as_link = |own: &Features| match own.kind {
                Kind::Link | Kind::Button => own.clone(),
                _ => Features {
                    identifiers: own.identifiers.clone(),
                    ..features::named(Kind::Link, features::label(own))
                },
            };
            let own_weight = if lesson.duty == Duty::Input { 0.7 } else { 1.0 };
            let mut entered = guide.values_before(index).map(|(_, value)| words(value));
            let is_data = lesson.has(Trait::NamesData) || entered.any(|value| holds_words(lesson.label(), &value));
            let named = lesson.features.iter().filter(|_| !is_data);
            signs.extend(named.map(|own| (as_link(own), weight * own_weight)));
            signs.extend(lesson.signposts.iter().map(|sign| (sign.clone(), weight * 0.8)));
        }
        // One step of the source is often several here, all worded alike.
        let last = (0..self.progress.cursor).rfind(|&index| self.progress.done[index]).map(|index| self.lesson(index));
        let last = last.filter(|lesson| lesson.duty == Duty::Click && !lesson.has(Trait::NamesData));
        signs.extend(last.and_then(|lesson| lesson.features.first()).map(|own| (own.clone(), 0.8)));

        let mut promise = vec![0.0; self.clickable.indexes.len()];
        for (sign, weight) in signs {
            for (best, rating) in promise.iter_mut().zip(rater.compare(&sign, &[], &self.clickable.features)) {
                *best = f64::max(*best, as_promise(rating) * weight);
            }
        }
        promise
    }

    /// There is none for a control that a search has no business with.
    fn cost_of_detour(&self, index: usize, promise: f64) -> Option<f64> {
        let (widget, guide) = (self.widget(index), &self.context.guide);
        let label = widget.label();
        let is_link = widget.linked_page().is_some();
        let next = self.progress.ahead(guide).next().map(|next| self.lesson(next));
        let closes_dialog = self.screen.dialog().is_some() && says(label, &["close", "accept", "decline"]);
        let is_for_own_sake =
            says(label, ASIDE) || says(label, &["sign-out", "download", "export", "print", "register"]);
        let ahead = || self.progress.ahead(guide).map(|it| self.lesson(it).label());
        let makes_another_thing = ahead().any(|own| self.context.rater.makes_another_thing(own, label));
        let is_to_create = ahead().any(|own| says(own, &["create"])) && !ahead().any(|own| says(own, &["edit"]));
        let changes_an_old_thing =
            is_to_create && says(label, &["edit"]) && next.is_some_and(|it| it.duty == Duty::Click);
        if widget.disabled || changes_an_old_thing || makes_another_thing || (is_for_own_sake && !closes_dialog) {
            return None;
        }
        if is_link && (self.progress.owed_commit(guide).is_some() || widget.link.as_ref() == Some(&self.screen.url)) {
            return None;
        }
        if (is_link && self.abandons_match(index)) || self.is_of_any_row(index) {
            return None;
        }
        if self.goes_on(index) {
            return self.cost_of_going_on(index);
        }
        // Only a step that has moved can need another before it. A check that fails must stay failed.
        if self.context.is_healing && next.is_none_or(|next| !next.step.is_action()) {
            return None;
        }
        // Text that turns up somewhere else in the app, such as in a log, does not show that the task was done.
        if next.is_none() && promise < PROMISING {
            return None;
        }
        let is_guided = self.context.rater.unguided.is_none();
        let sends_fields = widget.submits && self.fields.indexes.iter().any(|&it| self.widget(it).form == widget.form);
        let opens_fields = next.is_some_and(|next| {
            let makes_a_new_thing = says(label, &["create"]) && !says(label, &["comment", "reply"]);
            next.duty == Duty::Input && says(label, OPENING) && (next.about.is_empty() || !makes_a_new_thing)
        });
        let is_menu = says(label, &["menu"]) || says(&widget.hint, &["menu"]) && !is_link;
        let only_looks =
            is_link || is_menu || opens_fields || closes_dialog || says(label, &["view", "open", "expand"]);
        if sends_fields || (widget.submits && !opens_fields && promise < PROMISING) {
            return None;
        }
        // With nothing to undo it, a button of unknown effect is not pressed on the off chance.
        if !only_looks
            && !self.context.task.setup.restores_data()
            && promise < PROMISING
            && !self.looks_like_opener(index)
        {
            return None;
        }
        let by_kind = match () {
            () if !is_guided => 0.0,
            () if self.leads_to_item(index) => 0.9,
            () if closes_dialog => 0.6,
            () if opens_fields => 0.45 + 0.4 * promise,
            () if is_menu => 0.35,
            () => 0.0,
        };
        let in_footer = self.screen.ancestors(index).any(|outer| self.widget(outer).role.name() == "contentinfo");
        let is_within_page = widget
            .link
            .as_ref()
            .is_some_and(|link| link.split('#').next() == Some(&self.screen.url) && !link.contains("#/"));
        let remoteness =
            0.2 * f64::from(in_footer) + 0.15 * f64::from(is_within_page && is_link) + 0.1 * f64::from(widget.covered);
        // What a detour has just brought out is what it was for.
        let is_news = self.walk.trail.last().is_some_and(|(deed, _)| deed.lessons.is_empty()) && self.is_news(index);
        Some(COST_OF_DETOUR - 0.95 * promise.max(by_kind) + remoteness - 0.15 * f64::from(is_news))
    }

    /// A link that was there before the last match needs no match to be reached, and must not get the credit for one.
    fn abandons_match(&self, index: usize) -> bool {
        let mut links = self.walk.trail.iter().rev().take_while(|(deed, _)| deed.is_harmless && !deed.step.is_input());
        let matched = links.find(|(deed, _)| {
            deed.fate == Fate::Matched && !deed.lessons.is_empty() && matches!(deed.step, Step::Click(_))
        });
        let is_same = |other: &Widget| other.link == self.widget(index).link && !other.inert;
        // A list may have the link that edits a thing too, and only the thing's own page shows which that is.
        let edits_it = |deed: &Deed| {
            self.lesson(deed.lessons[0]).has(Trait::Opens)
                && says(self.widget(index).label(), &["edit", "reply", "comment"])
        };
        matched.is_some_and(|(deed, before)| before.widgets.iter().any(is_same) && !edits_it(deed))
    }

    /// A tab, a bare icon or a heading that folds.
    fn looks_like_opener(&self, index: usize) -> bool {
        let widget = self.widget(index);
        let in_menu = self.screen.ancestors(index).any(|outer| {
            matches!(self.widget(outer).role.name(), "navigation" | "banner" | "menubar" | "tablist" | "group")
        });
        widget.may_reveal || widget.role.name() == "tab" || (in_menu && !is_forward(widget.label()))
    }

    fn goes_on(&self, index: usize) -> bool {
        let widget = self.widget(index);
        let is_onward = if widget.role == Role::LINK {
            says(widget.label(), &["continue", "confirm"])
        } else {
            is_forward(widget.label())
        };
        is_onward
            || (self.screen.dialog().is_some() && widget.role == Role::BUTTON && says(widget.label(), &["accept"]))
    }

    /// A confirmation, or one more page of a form, comes right after sending something.
    fn cost_of_going_on(&self, index: usize) -> Option<f64> {
        let (last, _) = self.walk.trail.iter().rfind(|(deed, _)| deed.step.is_action())?;
        let is_healed = last.lessons.iter().all(|&lesson| self.lesson(lesson).step != last.step);
        let has_sent = !last.is_harmless && !last.step.is_input() || last.note.as_deref() == Some("goes on");
        let is_continue = says(self.widget(index).label(), &["continue", "confirm", "order-now", "accept"]);
        let in_dialog = self.screen.dialog().is_some();
        match () {
            () if self.context.is_healing && !is_healed && !self.is_step_missing() => None,
            () if self.progress.owed_commit(&self.context.guide).is_some() => None,
            () if has_sent && (is_continue || in_dialog) => Some(COST_OF_GOING_ON),
            () if has_sent => Some(COST_OF_GOING_ON + 0.4),
            () => is_continue.then_some(0.7),
        }
    }

    fn is_step_missing(&self) -> bool {
        self.progress.ahead(&self.context.guide).next().is_some_and(|next| self.lesson(next).step.is_action())
    }
}
