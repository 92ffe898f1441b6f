//! Gives a value to a field of another kind than the source's: a list for a box, or two boxes for one.

use deviate_flow::{Piece, Step, Template};
use deviate_meaning::words;
use deviate_screen::{Need, Role, tidy};

use super::View;
use crate::deed::Deed;
use crate::features;
use crate::source::Trait;
use crate::wording::{holds_words, says};

const ALIKE_CHOICE: f64 = 0.7;

impl View<'_> {
    pub(super) fn can_take(&self, index: usize, field: usize) -> bool {
        let (lesson, widget) = (self.lesson(index), self.widget(field));
        match &lesson.step {
            Step::Upload(..) => widget.takes_files,
            Step::Check(..) => widget.checked.is_some(),
            Step::Uncheck(_) => widget.checked.is_some() && widget.role != Role::RADIO,
            _ if widget.options.is_some() => self.choice(index, field).is_some(),
            _ => widget.field.is_some() || matches!(widget.role, Role::COMBOBOX | Role::LISTBOX),
        }
    }

    /// A radio button stands for a value and not for a field, and a list may stand for a ticked box.
    pub(super) fn rate_as_choice(&self, index: usize, field: usize) -> Option<f64> {
        let (lesson, widget) = (self.lesson(index), self.widget(field));
        if let (Step::Check(_, None), Some(_), false) = (&lesson.step, &widget.options, lesson.has(Trait::NamesData)) {
            return self.choice(index, field).map(|_| 0.7);
        }
        let value = lesson.value.as_ref().filter(|_| widget.role == Role::RADIO)?;
        let question = features::of(self.screen, field).context.join(" ");
        let asks_alike = self.context.rater.likeness(lesson.label(), &[&question])[0];
        // "2" may be any group's answer, and "Express delivery" hardly.
        let by_itself = if value.len() > 3 { 0.65 } else { 0.35 };
        Some(self.pick(value, &[widget.label()]).map_or(0.0, |_| by_itself + (1.0 - by_itself) * asks_alike))
    }

    /// The step that does an input's lesson on this field.
    pub(super) fn entry(&self, index: usize, field: usize) -> Option<Step> {
        let (lesson, widget) = (self.lesson(index), self.widget(field));
        if self.as_written.contains(&(index, field)) {
            return Some(lesson.step.clone());
        }
        let target = |need: Need| self.target(field, need, Some(index));
        Some(match (&lesson.step, lesson.text()) {
            _ if widget.options.is_some() => Step::Select(target(Need::Choice)?, self.choice(index, field)?),
            (_, Some(_)) if widget.role == Role::RADIO => Step::Check(target(Need::Tick)?, None),
            _ if !self.can_take(index, field) => return None,
            (Step::Upload(_, file), _) => Step::Upload(target(Need::File)?, file.clone()),
            (Step::Check(_, tick), _) => Step::Check(target(Need::Tick)?, tick.clone()),
            (Step::Uncheck(_), _) => Step::Uncheck(target(Need::Tick)?),
            (Step::Select(_, text), _) if widget.role == Role::COMBOBOX => {
                Step::Select(target(Need::Choice)?, text.clone())
            }
            (_, Some(text)) if widget.field.is_none() => Step::Select(target(Need::Choice)?, text.clone()),
            (Step::Type(_, text), _) => Step::Type(target(Need::Text)?, text.clone()),
            (_, text) => Step::Fill(target(Need::Text)?, text?.clone()),
        })
    }

    /// The entry of a list that stands for a lesson's value. Where they are the same, its variables stay.
    fn choice(&self, index: usize, field: usize) -> Option<Template> {
        let (lesson, widget) = (self.lesson(index), self.widget(field));
        let options: Vec<&str> = widget.options.iter().flatten().map(String::as_str).collect();
        let value = lesson.value.as_deref().unwrap_or(lesson.label());
        let entry = options[self.pick(value, &options)?];
        let own = lesson.text().filter(|_| tidy(entry).eq_ignore_ascii_case(value)).cloned();
        self.guard
            .permits_choice(widget, entry)
            .then(|| own.unwrap_or_else(|| self.speller.text(entry, Some(&lesson.step))))
    }

    fn pick(&self, value: &str, entries: &[&str]) -> Option<usize> {
        let wanted = words(value);
        let holding = (0..entries.len()).filter(|&entry| holds_words(entries[entry], &wanted));
        // "Large" is not "Extra large", but "2" is "2 people".
        let starting = holding.filter(|&entry| words(entries[entry]).starts_with(&wanted));
        starting.min_by_key(|&entry| entries[entry].len()).or_else(|| {
            let is_wordy = !value.contains(char::is_numeric) && entries.len() <= 30;
            let likeness = if is_wordy { self.context.rater.likeness(value, entries) } else { Vec::new() };
            let best = likeness.into_iter().enumerate().max_by(|one, other| one.1.total_cmp(&other.1));
            best.filter(|(_, likeness)| *likeness >= ALIKE_CHOICE).map(|(entry, _)| entry)
        })
    }

    /// One app asks for a person's name in one field, and the next in two.
    pub(super) fn regroup_names(&self, form: Option<u64>, entries: &mut Vec<(usize, Deed)>) {
        let open = self.open_inputs();
        let lesson_for = |part: &[&str]| open.iter().copied().find(|&it| name_part(self.lesson(it).label(), part));
        let field_for = |part: &[&str]| {
            let of_form = self.fields.indexes.iter().copied().filter(|&it| self.widget(it).form == form);
            of_form.filter(|&it| self.widget(it).field.is_some()).find(|&it| name_part(self.widget(it).label(), part))
        };
        let parts: [&[&str]; 3] = [&["name", "full-name"], &["first-name"], &["last-name"]];
        let fill = |field: usize, text: Template, lessons: Vec<usize>, why: &str| {
            let step = Step::Fill(self.target(field, Need::Text, None)?, text);
            Some((field, Deed { lessons, ..Deed::matched(step, 0, 0.8).noting(why) }))
        };
        let regrouped = match (parts.map(lesson_for), parts.map(field_for)) {
            ([Some(whole), None, None], [None, Some(first), Some(last)]) => {
                let text = self.lesson(whole).text().map(|text| self.speller.task.bind(text));
                let halves = text.as_ref().and_then(Template::as_literal).and_then(|text| text.rsplit_once(' '));
                let half = |field, text| fill(field, Template::literal(text), vec![whole], "a part of the name");
                halves.map(|(given, family)| vec![half(first, given), half(last, family)])
            }
            ([None, Some(first), Some(last)], [Some(whole), None, None]) => {
                let texts = self.lesson(first).text().zip(self.lesson(last).text());
                let space = [Piece::Literal(" ".to_owned())];
                let joined =
                    texts.map(|(one, two)| [one.pieces(), &space, two.pieces()].concat().into_iter().collect());
                joined.map(|text| vec![fill(whole, text, vec![first, last], "both parts of the name")])
            }
            _ => None,
        };
        let Some(regrouped) = regrouped.and_then(|deeds| deeds.into_iter().collect::<Option<Vec<_>>>()) else { return };
        entries.retain(|(field, deed)| {
            regrouped.iter().all(|(taken, new)| taken != field && !new.lessons.contains(&deed.lessons[0]))
        });
        entries.extend(regrouped);
        entries.sort_by_key(|(field, _)| *field);
    }
}

/// "Name" and "Your name" are a person's, and "Project name" is not.
fn name_part(label: &str, part: &[&str]) -> bool {
    says(label, part) && deviate_meaning::concepts(label).len() == 1
}
