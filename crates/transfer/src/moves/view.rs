//! One screen as the search sees it: its usable widgets, and how each rates for each lesson.

use std::cell::OnceCell;

use deviate_events::Candidate;
use deviate_flow::{Step, Target};
use deviate_meaning::{Features, Kind, words};
use deviate_play::Guard;
use deviate_screen::{Need, Role, Screen, Widget};

use super::{Move, Purpose};
use crate::features;
use crate::progress::{Progress, field_key};
use crate::rating::THRESHOLD;
use crate::search::Halt;
use crate::source::{Duty, Lesson, Trait};
use crate::spelling::Speller;
use crate::task::Context;
use crate::walk::Walk;
use crate::wording::{are_siblings, is_own_wording, is_titled, mentions};

pub(super) const FARTHEST_AHEAD: usize = 8;
const MOST_CANDIDATES: usize = 3;
/// Each rival is scored against the whole screen, and a screen has far more links than fields.
const MOST_RIVAL_FIELDS: usize = 12;
const MOST_RIVAL_CLICKS: usize = 2;
/// Below a link that has the thing's own name.
const BY_ROW: f64 = 0.6;
const FAINTEST_CANDIDATE: f64 = 0.05;
/// Every label is embedded, and a longer page's further controls are mostly more of the same list.
const MOST_CONTROLS: usize = 600;

pub(crate) struct View<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) walk: &'a Walk<'a>,
    pub(super) screen: &'a Screen,
    pub(super) progress: &'a Progress,
    pub(super) speller: Speller<'a>,
    pub(super) guard: Guard,
    /// What can be clicked, and what can be filled in, as indexes into the screen and as features.
    pub(super) clickable: Controls,
    pub(super) fields: Controls,
    pub(super) as_written: Vec<(usize, usize)>,
    ratings: Vec<OnceCell<Vec<(usize, f64)>>>,
}

#[derive(Default)]
pub(super) struct Controls {
    pub indexes: Vec<usize>,
    pub features: Vec<Features>,
}

impl Controls {
    fn of(screen: &Screen, is_wanted: impl Fn(&Widget) -> bool) -> Self {
        let is_usable = |widget: &Widget| !widget.inert && !widget.read_only && is_wanted(widget);
        let indexes: Vec<usize> =
            (0..screen.widgets.len()).filter(|&index| is_usable(&screen.widgets[index])).take(MOST_CONTROLS).collect();
        Self { features: indexes.iter().map(|&index| features::of(screen, index)).collect(), indexes }
    }
}

impl<'a> View<'a> {
    pub fn new(context: &'a Context, walk: &'a Walk, progress: &'a Progress, as_written: Vec<(usize, usize)>) -> Self {
        let screen = walk.screen();
        let is_own = |&index: &usize| {
            screen.widgets[index].is_password()
                && progress.unsent.iter().any(|(key, _)| *key == field_key(screen, index))
        };
        let own_fields = (0..screen.widgets.len()).filter(is_own).map(|index| &screen.widgets[index]);
        let is_field = |widget: &Widget| {
            widget.is_input() || widget.takes_files || matches!(widget.role, Role::COMBOBOX | Role::LISTBOX)
        };
        Self {
            context,
            walk,
            screen,
            progress,
            speller: walk.speller(),
            guard: context.guard.clone().with_own_fields(own_fields),
            clickable: Controls::of(screen, |widget| (widget.interactive || widget.may_reveal) && !is_field(widget)),
            fields: Controls::of(screen, |widget| widget.interactive && !widget.disabled && is_field(widget)),
            as_written,
            ratings: vec![OnceCell::new(); context.guide.lessons.len()],
        }
    }

    pub fn moves(&self) -> Vec<Move> {
        if self.screen.url.is_empty() {
            return self.openings();
        }
        [self.form_fillings(), self.commits(), self.clicks(), self.others(), self.detours(), self.ends()].concat()
    }

    /// What to tell the user if the search gets no further than this.
    pub fn halt(&self, moves: &[Move]) -> Halt {
        let guide = &self.context.guide;
        let is_missed = |&index: &usize| guide.lessons[index].is_essential && !self.progress.done[index];
        let missed =
            (0..self.progress.cursor).find(|index| is_missed(index) && guide.lessons[*index].duty == Duty::Input);
        let Some(index) = missed.or(self.progress.ahead(guide).next()) else {
            return crate::checks::first_missing(self.context, self.walk);
        };
        let has_match = self.ranked(index).first().is_some_and(|(_, rating)| *rating >= THRESHOLD);
        let reason = match self.lesson(index).step {
            Step::Expect { .. } => "it does not hold",
            _ if has_match => "none of its candidates leads to the flow's end",
            _ => "it has no counterpart",
        };
        let mut candidates = self.candidates(index, None);
        // Where nothing here could be it, the ways on are what the user has to choose from.
        let ways = moves.iter().filter(|it| matches!(it.purpose, Purpose::Detour(_))).filter_map(|way| {
            Some(Candidate { step: way.deeds.last()?.step.to_string(), confidence: (1.0 - way.cost).clamp(0.0, 0.49) })
        });
        let ways: Vec<Candidate> = ways.filter(|way| candidates.iter().all(|known| known.step != way.step)).collect();
        candidates.retain(|candidate| candidate.confidence >= FAINTEST_CANDIDATE);
        candidates.extend(ways.into_iter().take(MOST_CANDIDATES - candidates.len()));
        candidates.sort_by(|one, other| other.confidence.total_cmp(&one.confidence));
        Halt { lesson: Some(index), reason: reason.to_owned(), candidates }
    }

    pub(super) fn lesson(&self, index: usize) -> &'a Lesson {
        &self.context.guide.lessons[index]
    }

    pub(super) fn widget(&self, index: usize) -> &'a Widget {
        &self.screen.widgets[index]
    }

    /// Whether the last step brought it out, on the same page.
    pub(super) fn is_news(&self, index: usize) -> bool {
        let is_absent = |before: &Screen| before.widgets.iter().all(|other| other.id != self.widget(index).id);
        self.walk.trail.last().is_some_and(|(_, before)| before.document == self.screen.document && is_absent(before))
    }

    pub(super) fn target(&self, index: usize, need: Need, lesson: Option<usize>) -> Option<Target> {
        self.speller.target(self.screen, index, need, lesson.map(|lesson| &self.lesson(lesson).step))
    }

    /// The widgets that could take a lesson's step, with their ratings, the best first.
    pub(super) fn ranked(&self, index: usize) -> &[(usize, f64)] {
        self.ratings[index].get_or_init(|| {
            let lesson = self.lesson(index);
            let among = if lesson.duty == Duty::Input { &self.fields } else { &self.clickable };
            // Whether a list has the value is a better test than that it is a list.
            let takes_text = |kind: Kind| matches!(kind, Kind::Field | Kind::Choice);
            let as_own_kind = |other: &Features| match takes_text(lesson.kind()) && takes_text(other.kind) {
                true => Features { kind: lesson.kind(), ..other.clone() },
                false => other.clone(),
            };
            let ratings = self.context.rater.rate(
                lesson,
                &self.rivals_of(index),
                &among.features.iter().map(as_own_kind).collect::<Vec<_>>(),
            );
            let mut ranked: Vec<(usize, f64)> = among.indexes.iter().copied().zip(ratings).collect();
            let is_its_screen = lesson.about.is_empty() || mentions(self.screen, &lesson.about);
            let in_scope = self.scope_of(index);
            ranked.retain(|(widget, _)| {
                is_its_screen && (self.as_written.contains(&(index, *widget)) || in_scope(*widget))
            });
            for (widget, rating) in &mut ranked {
                *rating = match lesson.duty {
                    _ if self.as_written.contains(&(index, *widget)) => 1.0,
                    Duty::Input => self.rate_field(index, *widget, *rating),
                    _ if self.may_be_another_thing(index, *widget) => *rating * 0.49,
                    _ if self.opens_row_of(index, *widget) => rating.max(BY_ROW),
                    _ => *rating,
                };
            }
            ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
            ranked
        })
    }

    /// Without learning, nothing tells a link that was renamed from one to "Blue mug" where "Red mug" has gone.
    fn may_be_another_thing(&self, index: usize, widget: usize) -> bool {
        let (lesson, is_learned) = (self.lesson(index), !self.context.guide.source_url.is_empty());
        let is_name = !is_own_wording(lesson.label()) || lesson.label().contains(char::is_numeric);
        !is_learned && is_name && are_siblings(lesson.label(), self.widget(widget).label())
    }

    /// The nearest steps of its own sort that are still to do, and that mean something else.
    fn rivals_of(&self, index: usize) -> Vec<Features> {
        let own = self.lesson(index);
        let is_rival = |&other: &usize| {
            let lesson = self.lesson(other);
            let is_of_its_sort = lesson.duty == own.duty && lesson.duty != Duty::Commit && lesson.data.is_empty();
            is_of_its_sort && !self.progress.done[other] && words(lesson.label()) != words(own.label())
        };
        let mut rivals: Vec<usize> = (0..self.progress.done.len()).filter(is_rival).collect();
        rivals.sort_by_key(|other| other.abs_diff(index));
        rivals.truncate(if own.duty == Duty::Input { MOST_RIVAL_FIELDS } else { MOST_RIVAL_CLICKS });
        rivals.into_iter().filter_map(|other| self.lesson(other).features.first().cloned()).collect()
    }

    /// What it costs to go on to a lesson with none of those before it, if that can be.
    pub(super) fn cost_of_passing(&self, until: usize) -> Option<f64> {
        let guide = &self.context.guide;
        let was_filled = |index: usize| guide.stage_of(index).any(|it| self.progress.done[it] && self.is_input(it));
        let mut cost = 0.0;
        for index in self.progress.ahead(guide).take_while(|&index| index < until) {
            let lesson = self.lesson(index);
            let is_in_view = lesson.has(Trait::Opens) && is_titled(self.screen, &lesson.data);
            let can_wait = lesson.duty == Duty::Input && was_filled(index) && !lesson.has(Trait::NamesData);
            if lesson.is_essential && !is_in_view && !can_wait {
                return None;
            }
            // Passing over a step whose counterpart is right here is seldom right.
            let forgone = self.ranked(index).first().map_or(0.0, |(_, it)| if *it >= THRESHOLD { *it } else { 0.0 });
            cost += match lesson.duty {
                Duty::Input if can_wait => 0.03,
                Duty::Input if lesson.is_credential => 0.6 + forgone,
                Duty::Input => 0.8 / guide.stage_of(index).len().max(1) as f64 + forgone,
                Duty::Commit if was_filled(index) && self.progress.owed_commit(guide) != Some(index) => 0.05,
                Duty::Commit => 0.3,
                _ if is_in_view => forgone,
                _ => 0.25 + forgone,
            };
        }
        Some(cost)
    }

    fn is_input(&self, index: usize) -> bool {
        self.lesson(index).duty == Duty::Input
    }

    /// The best widgets for a lesson but `chosen`, as steps.
    pub(super) fn candidates(&self, index: usize, chosen: Option<usize>) -> Vec<Candidate> {
        let mut candidates: Vec<Candidate> = Vec::new();
        let spell = |widget: usize| match self.lesson(index).duty {
            Duty::Input => self.entry(index, widget),
            _ => self.click_on(index, widget),
        };
        let taken = chosen.and_then(spell);
        let has_widget = self.lesson(index).kind() != Kind::Other || self.lesson(index).step.target().is_some();
        for &(widget, confidence) in self.ranked(index).iter().take(MOST_CANDIDATES * 3).filter(|_| has_widget) {
            let Some(step) = spell(widget).filter(|step| Some(step) != taken.as_ref()).map(|it| it.to_string()) else {
                continue;
            };
            if candidates.len() < MOST_CANDIDATES && candidates.iter().all(|known| known.step != step) {
                candidates.push(Candidate { step, confidence });
            }
        }
        candidates
    }
}
