//! Keeps a step with its own row of a list, and opens a thing whose row has its name as plain text.

use deviate_flow::Target;
use deviate_meaning::words;
use deviate_screen::{Container, Need, Role, tidy};

use super::View;
use crate::source::{Lesson, Trait};
use crate::wording::{holds_words, is_in_control, is_item, mentions, says};

impl View<'_> {
    /// A step on one row of a list, or near one thing, must be on that thing's row in the target too.
    pub(super) fn scope_of(&self, index: usize) -> impl Fn(usize) -> bool {
        let lesson = self.lesson(index);
        let target = lesson.step.target().map(|(target, _)| target);
        let anchor = lesson.item().or(target.and_then(|target| target.near.as_ref()));
        let anchor = anchor.map(|text| self.speller.filled(text));
        let anchor = anchor.filter(|text| holds_words(&self.screen.text(), &words(text)));
        let is_counted = target.is_some_and(|target| target.nth.is_some());
        move |widget: usize| {
            let Some(text) = &anchor else {
                return lesson.item().is_none() && (is_counted || !self.is_of_any_row(widget));
            };
            let own = self.widget(widget);
            let name = Some(own.label().to_owned()).filter(|name| !name.is_empty());
            let like_it = deviate_screen::Target::described(Some(own.role), name);
            let nearest =
                self.screen.find(&deviate_screen::Target { near: Some(text.clone()), ..like_it }, Need::Sight);
            let is_beside_it = |row: usize| holds_words(&self.screen.text_of(row), &words(text));
            // Outside a list, the screen must be the thing's own, and not one that merely links to it.
            let is_on_its_screen = || mentions(self.screen, &words(text)) || self.namesakes(widget).next().is_some();
            let is_in_its_row =
                lesson.item().is_none() || self.row_of(widget).map_or_else(is_on_its_screen, is_beside_it);
            nearest.matches.contains(&widget) && is_in_its_row
        }
    }

    /// Whether other rows of its list have the same control, and nothing that the flow names is in its own.
    pub(super) fn is_of_any_row(&self, widget: usize) -> bool {
        let (own, Some(row)) = (self.widget(widget), self.row_of(widget)) else { return false };
        let list = self.screen.ancestors(row).next().map_or(0..0, |list| self.screen.descendants(list));
        let is_twin = |at: usize| list.contains(&at) && self.row_of(at).is_some_and(|other_row| other_row != row);
        let is_named = |lesson: &Lesson| {
            let item = lesson.item().map(|item| self.speller.filled(item));
            let names = item.iter().chain(&lesson.value).map(|name| words(name)).chain([lesson.data.clone()]);
            names.into_iter().any(|name| holds_words(&self.screen.text_of(row), &name))
        };
        let mut lessons = self.context.guide.lessons.iter().filter(|lesson| !lesson.is_credential);
        !own.is_input() && own.link.is_none() && self.namesakes(widget).any(is_twin) && !lessons.any(is_named)
    }

    fn namesakes(&self, widget: usize) -> impl Iterator<Item = usize> {
        let key = |at: usize| (self.widget(at).role, self.widget(at).label());
        let others = self.clickable.indexes.iter().copied().filter(move |&other| other != widget);
        others.filter(move |&other| key(other) == key(widget) && !key(widget).1.is_empty())
    }

    /// Whether it is named after the item whose row the next step is on, or stands in that row.
    pub(super) fn leads_to_item(&self, widget: usize) -> bool {
        let next = self.progress.ahead(&self.context.guide).next().and_then(|next| self.lesson(next).item());
        next.map(|item| words(&self.speller.filled(item))).is_some_and(|item| {
            let is_its_menu = |row: usize| holds_words(&self.screen.text_of(row), &item);
            let own = self.widget(widget);
            holds_words(own.label(), &item)
                || (says(own.label(), &["menu"]) && self.row_of(widget).is_some_and(is_its_menu))
        })
    }

    fn row_of(&self, widget: usize) -> Option<usize> {
        self.screen.ancestors(widget).find(|&outer| is_item(self.widget(outer).role))
    }

    pub(super) fn opens_row_of(&self, index: usize, widget: usize) -> bool {
        self.row_named(index, widget).is_some_and(|(row, _)| {
            let own = self.widget(widget);
            let first_link = self.screen.descendants(row).find(|&inner| self.widget(inner).link.is_some());
            let is_identifier = first_link == Some(widget) && own.label().contains(char::is_numeric);
            is_identifier || (says(own.label(), &["view", "open", "details"]) && words(own.label()).len() <= 2)
        })
    }

    /// A number differs from one set of data to the next, so the step names the row.
    pub(super) fn by_row(&self, index: usize, widget: usize) -> Option<Target> {
        let (row, name) = self.row_named(index, widget).filter(|_| self.opens_row_of(index, widget))?;
        let own = self.widget(widget);
        let label = Some(tidy(own.label())).filter(|label| !label.contains(char::is_numeric));
        let within = Some(Container { role: self.widget(row).role, name: Some(name) });
        let target = deviate_screen::Target { within, ..deviate_screen::Target::described(Some(own.role), label) };
        let is_it = |target: &deviate_screen::Target| self.screen.find(target, Need::Pointer).matches == [widget];
        let found = [target.clone(), deviate_screen::Target { nth: Some(1), ..target }].into_iter().find(is_it)?;
        Some(found.map(|text| self.speller.text(text, Some(&self.lesson(index).step))))
    }

    /// The widget's row and its text, if that is the name of the thing that a lesson opens.
    fn row_named(&self, index: usize, widget: usize) -> Option<(usize, String)> {
        let lesson = Some(self.lesson(index)).filter(|lesson| lesson.has(Trait::Opens))?;
        let row = self.row_of(widget)?;
        let is_name = |&run: &usize| {
            let text = self.widget(run);
            text.role == Role::TEXT && words(&text.name) == lesson.data && !is_in_control(self.screen, run)
        };
        Some((row, tidy(&self.widget(self.screen.descendants(row).find(is_name)?).name)))
    }
}
