//! How far a path has come through the lessons.

use deviate_screen::{Screen, tidy};

use crate::source::{Duty, Guide};

/// A field across reloads: its label, and how many of that label come before it.
pub(crate) type FieldKey = (String, usize);

pub(crate) fn field_key(screen: &Screen, index: usize) -> FieldKey {
    let label = screen.widgets[index].label();
    let earlier = screen.widgets[..index].iter().filter(|other| other.is_input() && other.label() == label).count();
    (tidy(&deviate_play::without_unique(label)), earlier)
}

#[derive(Clone, Debug, Default, Eq, Hash, PartialEq)]
pub(crate) struct Progress {
    pub done: Vec<bool>,
    /// The lessons before it are done or passed over. An input that was passed over may still be done.
    pub cursor: usize,
    /// The fields that are filled in and not yet sent, with their lessons.
    pub unsent: Vec<(FieldKey, usize)>,
}

impl Progress {
    pub fn new(guide: &Guide) -> Self {
        Self { done: vec![false; guide.lessons.len()], ..Self::default() }
    }

    pub fn with_done(&self, guide: &Guide, lessons: impl IntoIterator<Item = usize>, cursor: usize) -> Self {
        let mut next = Self { cursor: self.cursor.max(cursor), ..self.clone() };
        lessons.into_iter().for_each(|lesson| next.done[lesson] = true);
        while guide.lessons.get(next.cursor).is_some_and(|it| next.done[next.cursor] || it.duty == Duty::Check) {
            next.cursor += 1;
        }
        next
    }

    pub fn sent(self) -> Self {
        Self { unsent: Vec::new(), ..self }
    }

    /// The lessons that are still to come, in order.
    pub fn ahead<'a>(&'a self, guide: &'a Guide) -> impl Iterator<Item = usize> + Clone + 'a {
        (self.cursor..guide.lessons.len())
            .filter(|&index| !self.done[index] && guide.lessons[index].duty != Duty::Check)
    }

    /// The commit that the unsent fields are waiting for.
    pub fn owed_commit(&self, guide: &Guide) -> Option<usize> {
        let last = self.unsent.iter().map(|(_, lesson)| *lesson).max()?;
        let end = guide.stage_of(last).end;
        guide.lessons.get(end).filter(|lesson| lesson.duty == Duty::Commit).map(|_| end)
    }
}
