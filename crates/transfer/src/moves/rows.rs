//! Lists that show a thing's name as plain text, and open it by a number or a "View" in its row.

use deviate_flow::Target;
use deviate_meaning::words;
use deviate_screen::{Container, Need, Role, tidy};

use super::View;
use crate::source::Trait;
use crate::wording::{is_in_control, says};

impl View<'_> {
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
        let is_item = |&outer: &usize| matches!(self.widget(outer).role.name(), "row" | "listitem" | "article");
        let row = self.screen.ancestors(widget).find(is_item)?;
        let is_name = |&run: &usize| {
            let text = self.widget(run);
            text.role == Role::TEXT && words(&text.name) == lesson.data && !is_in_control(self.screen, run)
        };
        Some((row, tidy(&self.widget(self.screen.descendants(row).find(is_name)?).name)))
    }
}
