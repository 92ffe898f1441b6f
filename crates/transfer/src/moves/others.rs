//! The moves that match no widget: opening an address, steps that stay as written, reading, and the end.

use deviate_flow::{Step, Template};
use deviate_screen::{Need, Role};
use url::{Position, Url};

use super::{Move, Purpose, View, cost_of_match};
use crate::checks;
use crate::deed::Deed;
use crate::rating::THRESHOLD;
use crate::source::{Duty, Lesson, Trait};

/// More than a confirmation, which would be lost by leaving.
const COST_OF_GOING_BACK: f64 = 0.25;

impl View<'_> {
    /// The flow's first address may be one that the target has too. Its start page will always do.
    pub(super) fn openings(&self) -> Vec<Move> {
        let Some(index) = self.progress.ahead(&self.context.guide).next() else { return Vec::new() };
        let start = Step::Open(self.start_page());
        // A desktop program's flow opens nothing.
        if self.lesson(index).duty != Duty::Open {
            let deeds = vec![Deed { is_optional: false, ..Deed::added(start, "opens the app") }];
            return vec![Move { deeds, cost: 0.0, progress: self.progress.clone(), purpose: Purpose::Quiet }];
        }
        let own = self.own_address(index).filter(|own| *own != start);
        let rated = own.map(|step| (step, 0.9)).into_iter().chain([(start, 0.8)]);
        let count = rated.clone().count();
        rated.map(|(step, rating)| self.single(index, step, if count == 1 { 1.0 } else { rating }, 0.0)).collect()
    }

    fn start_page(&self) -> Template {
        let setup = self.context.task.setup;
        let local = &setup.url[Position::BeforePath..];
        let (path, rest) = local.split_at(setup.url.path().len());
        let file = path.rsplit('/').next().unwrap_or_default();
        setup.secrets.template(&if path == "/" { local.to_owned() } else { format!("./{file}{rest}") })
    }

    /// The source's address as one of the target's, unless it is just the source's start page.
    fn own_address(&self, index: usize) -> Option<Step> {
        let step @ Step::Open(address) = &self.lesson(index).step else { return None };
        if self.context.is_healing {
            return Some(step.clone());
        }
        let source = Url::parse(&self.context.guide.source_url).ok()?;
        let whole = source.join(&self.speller.filled(address)).ok()?;
        if whole == source || &whole[Position::BeforePath..] == "/" || whole.origin() != source.origin() {
            return None;
        }
        let is_relative = Url::parse(&self.speller.filled(address)).is_err();
        Some(Step::Open(if is_relative {
            address.clone()
        } else {
            self.speller.text(&whole[Position::BeforePath..], Some(step))
        }))
    }

    pub(super) fn others(&self) -> Vec<Move> {
        let guide = &self.context.guide;
        let mut moves = Vec::new();
        let mut ahead = self.progress.ahead(guide).take(super::view::FARTHEST_AHEAD);
        let Some(index) = ahead.find(|&it| matches!(self.lesson(it).duty, Duty::Open | Duty::AsWritten | Duty::Read))
        else {
            return moves;
        };
        let Some(passing) = self.cost_of_passing(index) else { return moves };
        let lesson = self.lesson(index);
        let is_next = self.progress.ahead(guide).next() == Some(index);
        match lesson.duty {
            Duty::Open if self.progress.owed_commit(guide).is_none() => {
                let step = self.own_address(index).unwrap_or_else(|| Step::Open(self.start_page()));
                moves.push(self.single(index, step, 0.6, passing + if is_next { 0.0 } else { 1.0 }));
            }
            // A key that comes out of turn would go to something else.
            Duty::AsWritten if is_next || !lesson.step.is_action() => {
                moves.push(self.single(index, lesson.step.clone(), 1.0, passing + if is_next { 0.0 } else { 1.0 }));
            }
            Duty::Read if self.as_written.iter().any(|(known, _)| *known == index) => {
                moves.push(self.single(index, lesson.step.clone(), 1.0, passing));
            }
            Duty::Read => {
                let Step::Read(_, name) = &lesson.step else { return moves };
                let is_readable = |role: Role| role != Role::BUTTON;
                let places = checks::targets_like(self.context, self.speller, self.screen, index, |it| {
                    is_readable(self.widget(it).role)
                });
                let good = places.into_iter().filter(|(_, rating)| *rating >= THRESHOLD);
                moves.extend(
                    good.map(|(target, rating)| self.single(index, Step::Read(target, name.clone()), rating, passing)),
                );
            }
            _ => {}
        }
        moves
    }

    fn single(&self, index: usize, step: Step, rating: f64, passing: f64) -> Move {
        let mut progress = self.progress.with_done(&self.context.guide, [index], index + 1);
        if matches!(step, Step::Open(_) | Step::Back | Step::Forward | Step::Reload) {
            progress = progress.sent();
        }
        let deeds = self.with_prefaces(Deed::matched(step, index, rating));
        Move { deeds, cost: passing + cost_of_match(rating), progress, purpose: Purpose::Quiet }
    }

    pub(super) fn ends(&self) -> Vec<Move> {
        self.confirming().into_iter().chain(self.finish().or_else(|| self.going_back())).collect()
    }

    fn confirming(&self) -> Option<Move> {
        let (button, lesson) = checks::deletion::awaiting(self.context, self.walk)?;
        // Where the source confirms too, its own step finds the button.
        let next = self.progress.ahead(&self.context.guide).next().filter(|&it| self.lesson(it).duty == Duty::Click);
        let is_taken =
            next.is_some_and(|it| self.ranked(it).iter().any(|(own, fit)| *own == button && *fit >= THRESHOLD));
        let is_permitted = self.guard.permits_in_place_of(self.screen, button, self.lesson(lesson).label());
        let target = self.target(button, Need::Pointer, None).filter(|_| is_permitted && !is_taken)?;
        // A page that only asks may well lack the thing's name, so pruning can't judge this step.
        let deed = Deed { is_optional: false, ..Deed::added(Step::Click(target), "confirms the deletion") };
        Some(Move { deeds: vec![deed], cost: 0.0, progress: self.progress.clone(), purpose: Purpose::Detour(None) })
    }

    /// An app may stay in its editor after saving, where the source shows the thing that was changed.
    fn going_back(&self) -> Option<Move> {
        let (guide, trail) = (&self.context.guide, &self.walk.trail);
        let is_of =
            |deed: &Deed, is_wanted: fn(&Lesson) -> bool| deed.lessons.iter().any(|&it| is_wanted(self.lesson(it)));
        let has_saved = is_of(&trail.last()?.0, |lesson| lesson.duty == Duty::Commit);
        let opening = trail.iter().rposition(|(deed, _)| is_of(deed, |lesson| lesson.has(Trait::Opens)))?;
        let address = &self.walk.screens()[opening + 1].url;
        let is_due = has_saved && self.progress.ahead(guide).next().is_none() && *address != self.screen.url;
        let own = Url::parse(address).ok().filter(|_| is_due && !self.context.is_healing)?;
        let step = Step::Open(self.speller.text(&own[Position::BeforePath..], None));
        let deeds = vec![Deed::added(step, "shows what was saved")];
        Some(Move { deeds, cost: COST_OF_GOING_BACK, progress: self.progress.clone(), purpose: Purpose::Detour(None) })
    }

    fn finish(&self) -> Option<Move> {
        let guide = &self.context.guide;
        let passing = self.cost_of_passing(guide.lessons.len()).filter(|_| self.progress.owed_commit(guide).is_none());
        let worth = passing.and_then(|_| checks::worth(self.context, self.walk, self.progress));
        let finish = |(passing, worth): (f64, f64)| {
            let cost = if self.progress.ahead(guide).next().is_none() {
                -2.0
            } else if worth > 0.0 {
                passing.min(1.0) - worth
            } else {
                passing
            };
            Move { deeds: Vec::new(), cost, progress: self.progress.clone(), purpose: Purpose::Finish }
        };
        passing.zip(worth).map(finish)
    }
}
