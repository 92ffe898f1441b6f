//! Fills a form with all the inputs that it has fields for, in whatever order the source gave them.

use deviate_meaning::Kind;

use super::{Move, Purpose, View, cost_of_match};
use crate::deed::Deed;
use crate::features::kind_of;
use crate::progress::field_key;
use crate::rating::THRESHOLD;
use crate::source::{Duty, Trait};
use crate::wording::{FINAL, asks_another_question, is_titled, says};

/// An input that is not due now needs a surer match.
const THRESHOLD_OUT_OF_TURN: f64 = 0.58;
const COST_OF_ANOTHER_ORDER: f64 = 1.1;

/// A lesson, its field and their rating.
type Pair = (usize, usize, f64);

impl View<'_> {
    pub(super) fn form_fillings(&self) -> Vec<Move> {
        let mut pairs: Vec<Pair> = Vec::new();
        for lesson in self.open_inputs() {
            let least = if self.is_due(lesson) { THRESHOLD } else { THRESHOLD_OUT_OF_TURN };
            let is_free =
                |field: usize| self.progress.unsent.iter().all(|(key, _)| *key != field_key(self.screen, field));
            let good = self.ranked(lesson).iter().take_while(|(_, rating)| *rating >= least);
            let free = good.filter(|(field, _)| self.is_due(lesson) && self.is_retyped(lesson) || is_free(*field));
            pairs.extend(free.map(|&(field, rating)| (lesson, field, rating)));
        }
        let worth = |&(lesson, field, rating): &Pair| {
            rating + 0.1 * f64::from(self.is_due(lesson)) + 0.08 * f64::from(self.is_required(field))
        };
        pairs.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
        let mut forms: Vec<Option<u64>> = self.fields.indexes.iter().map(|&field| self.widget(field).form).collect();
        forms.sort_unstable();
        forms.dedup();

        let mut moves = Vec::new();
        for form in forms {
            let own: Vec<Pair> = pairs.iter().filter(|pair| self.widget(pair.1).form == form).copied().collect();
            let first = assign(&own);
            // The second reading differs in the match that matters most.
            let weakest = first.iter().filter(|pair| self.lesson(pair.0).is_essential || first.len() == 1);
            let doubted = weakest.min_by(|one, other| one.2.total_cmp(&other.2)).copied();
            let second = assign(&own.iter().filter(|pair| Some(**pair) != doubted).copied().collect::<Vec<_>>());
            let is_as_whole = doubted.is_some() && second.len() == first.len();
            moves.extend(self.filling(form, first));
            moves.extend(is_as_whole.then(|| self.filling(form, second)).flatten());
        }
        moves
    }

    /// The inputs that are still to do, between the last thing that the flow picked out and the next.
    pub(super) fn open_inputs(&self) -> Vec<usize> {
        let (lessons, cursor) = (&self.context.guide.lessons, self.progress.cursor);
        let is_wall = |index: usize| {
            let lesson = &lessons[index];
            lesson.is_essential && (lesson.duty != Duty::Input || lesson.has(Trait::NamesData))
        };
        let is_in_view =
            |index: usize| lessons[index].has(Trait::Opens) && is_titled(self.screen, &lessons[index].data);
        let start = (0..cursor).rfind(|&index| is_wall(index)).map_or(0, |wall| wall + 1);
        let ahead = self.progress.ahead(&self.context.guide);
        let end =
            ahead.filter(|&index| !is_in_view(index)).find(|&index| is_wall(index)).map_or(lessons.len(), |it| it + 1);
        let has_password = self.fields.indexes.iter().any(|&field| self.widget(field).is_password());
        let mut open: Vec<usize> = Vec::new();
        for index in (0..end).filter(|&index| lessons[index].duty == Duty::Input && !self.progress.done[index]) {
            let lesson = &lessons[index];
            let is_repeat = open.iter().any(|&earlier| lessons[earlier].step.target() == lesson.step.target());
            // A search box is on every page, and so is no sign that its time has come.
            let is_search = lesson.is_search();
            let is_timely = match () {
                () if self.is_due(index) => true,
                () if lesson.is_credential => has_password,
                () => index >= start && !is_search && (!lesson.has(Trait::NamesData) || open.is_empty()),
            };
            if is_timely && !is_repeat {
                open.push(index);
            }
        }
        open
    }

    /// No input of an earlier form lies between the cursor and it.
    pub(super) fn is_due(&self, index: usize) -> bool {
        let guide = &self.context.guide;
        let start = guide.stage_of(index).start;
        let mut earlier = self.progress.ahead(guide).take_while(|&earlier| earlier < start);
        index >= self.progress.cursor && earlier.all(|earlier| guide.lessons[earlier].duty != Duty::Input)
    }

    /// The flow fills the same field again, with nothing sent in between.
    fn is_retyped(&self, index: usize) -> bool {
        self.progress
            .unsent
            .iter()
            .any(|(_, earlier)| self.lesson(*earlier).step.target() == self.lesson(index).step.target())
    }

    /// Labels are not all that tells a field: so do its kind, its neighbours and what it holds.
    pub(super) fn rate_field(&self, index: usize, field: usize, by_label: f64) -> f64 {
        let (lesson, widget) = (self.lesson(index), self.widget(field));
        if let Some(rating) = self.rate_as_choice(index, field) {
            return rating;
        }
        if (lesson.kind() == Kind::Password) != widget.is_password() || !self.can_take(index, field) {
            return 0.0;
        }
        if self.context.rater.unguided.is_some() {
            return by_label;
        }
        if lesson.kind() == Kind::Tick && asks_another_question(lesson.label(), widget.label()) {
            return by_label * 0.49;
        }
        let of_its_form = |other: &&usize| self.widget(**other).form == widget.form;
        let next = self.fields.indexes.iter().filter(of_its_form).find(|&&other| other > field);
        let precedes_password = widget.field.is_some() && next.is_some_and(|&next| self.widget(next).is_password());
        let passwords = self.fields.indexes.iter().filter(of_its_form).filter(|&&it| self.widget(it).is_password());
        if lesson.is_credential && (widget.is_password() || precedes_password) {
            // A form with two passwords makes an account or changes one.
            return if passwords.count() == 1 { 0.6 + 0.4 * by_label } else { 0.0 };
        }
        let sends = |concepts: &[&str]| {
            let mut buttons = self.clickable.indexes.iter().map(|&button| self.widget(button));
            buttons.any(|button| button.submits && button.form == widget.form && says(button.label(), concepts))
        };
        if lesson.is_credential && lesson.text().is_some() {
            // Some apps ask for the password on the next page.
            let asks_who = says(&format!("{} {}", widget.label(), widget.hint), &["username", "email", "sign-in"]);
            return if asks_who && passwords.count() <= 1 { by_label } else { 0.0 };
        }
        match (lesson.is_search() && widget.field.is_some(), sends(&["search", "filter"])) {
            (true, true) => return by_label.max(0.55 + 0.1 * f64::from(says(widget.label(), &["name", "title"]))),
            // A box that searches the entries of one list, in a form that saves something.
            (true, false) if sends(FINAL) => return by_label * 0.49,
            _ => {}
        }
        let has_text = widget.field.is_some() && widget.value.as_ref().is_some_and(|value| !value.trim().is_empty());
        let is_learned = !self.context.is_healing || !self.context.guide.source_url.is_empty();
        let same_kind = self.fields.indexes.iter().filter(|&&other| kind_of(self.widget(other)) == lesson.kind());
        let is_sole = lesson.has(Trait::Sole) && kind_of(widget) == lesson.kind() && same_kind.count() == 1;
        match (lesson.has(Trait::Prefilled), has_text, kind_of(widget)) {
            // Adding a comment is not replacing a text, nor the other way round.
            (false, true, Kind::Paragraphs) if is_learned => by_label * 0.49,
            (true, false, _) if lesson.kind() == Kind::Paragraphs => by_label * 0.49,
            (_, _, Kind::Field) if lesson.kind() == Kind::Paragraphs => by_label * 0.75,
            (false, true, _) if is_learned => by_label * 0.9,
            (true, true, Kind::Paragraphs) if is_sole => 0.55 + 0.45 * by_label,
            (false, false, Kind::Paragraphs) if is_sole && self.is_input_next() => 0.35 + 0.65 * by_label,
            _ => by_label,
        }
    }

    fn is_input_next(&self) -> bool {
        self.progress.ahead(&self.context.guide).next().is_some_and(|next| self.lesson(next).duty == Duty::Input)
    }

    fn filling(&self, form: Option<u64>, mut pairs: Vec<Pair>) -> Option<Move> {
        let guide = &self.context.guide;
        pairs.sort_by_key(|&(lesson, field, _)| if self.context.is_healing { lesson } else { field });
        let mut entries: Vec<(usize, Deed)> = Vec::new();
        for &(lesson, field, rating) in &pairs {
            let Some(step) = self.entry(lesson, field).filter(|_| self.may_fill(lesson, field)) else { continue };
            let runners_up = self.candidates(lesson, Some(field));
            entries.push((field, Deed { runners_up, ..Deed::matched(step, lesson, rating) }));
        }
        self.regroup_names(form, &mut entries);
        let mut lessons: Vec<usize> = entries.iter().flat_map(|(_, deed)| deed.lessons.clone()).collect();
        lessons.sort_unstable();
        lessons.dedup();
        let lead = lessons.iter().copied().find(|&lesson| self.is_due(lesson));
        let (cursor, order) = match lead.map(|lead| guide.stage_of(lead).start) {
            Some(start) => (start, self.cost_of_passing(start)?),
            None if *lessons.first()? < self.progress.cursor || !self.progress.unsent.is_empty() => (0, 0.0),
            None => (0, COST_OF_ANOTHER_ORDER),
        };
        let mut progress = self.progress.with_done(guide, lessons.iter().copied(), cursor);
        let is_of_form = |key: &_| {
            self.fields.indexes.iter().any(|&it| self.widget(it).form == form && field_key(self.screen, it) == *key)
        };
        if !progress.unsent.iter().all(|(key, _)| is_of_form(key)) && self.progress.owed_commit(guide).is_some() {
            return None;
        }
        progress.unsent.retain(|(key, _)| is_of_form(key));
        for (field, deed) in &entries {
            progress.unsent.extend(deed.lessons.last().map(|&lesson| (field_key(self.screen, *field), lesson)));
        }
        let rating_of = |lesson: &usize| entries.iter().find(|(_, it)| it.lessons.contains(lesson))?.1.confidence;
        let cost = order + lessons.iter().filter_map(rating_of).map(cost_of_match).sum::<f64>();
        let deeds = entries.into_iter().flat_map(|(_, deed)| self.with_prefaces(deed)).collect();
        Some(Move { deeds, cost, progress, purpose: Purpose::Quiet })
    }

    fn may_fill(&self, lesson: usize, field: usize) -> bool {
        let own = [self.widget(field)].into_iter().filter(|_| self.lesson(lesson).kind() == Kind::Password);
        self.guard.clone().with_own_fields(own).permits_in_place_of(self.screen, field, self.lesson(lesson).label())
    }
}

/// Takes the best pairs first, and each lesson and field once.
fn assign(pairs: &[Pair]) -> Vec<Pair> {
    let mut chosen: Vec<Pair> = Vec::new();
    for &pair in pairs {
        if chosen.iter().all(|taken| taken.0 != pair.0 && taken.1 != pair.1) {
            chosen.push(pair);
        }
    }
    chosen
}
