//! The new flow in the making: the old one's steps, with slots in place of some and between others.

use std::collections::HashSet;
use std::time::Duration;

use deviate_derive::form::spell;
use deviate_flow::{Step, Template};
use deviate_play::{Guard, Played, Precedent};
use deviate_screen::{Role, Screen, WidgetId};

use crate::check::Check;
use crate::control::{Control, Kind, Mark, control_at};
use crate::slot::{Origin, Slot};
use crate::{Task, echo, scope};

#[derive(Clone, Debug)]
pub enum Entry {
    Step(usize, Step),
    Check(Check),
    Slot(usize),
}

pub struct Plan {
    pub entries: Vec<Entry>,
    pub slots: Vec<Slot>,
    /// The fields that have a step, each with its window.
    pub known: HashSet<(String, Mark)>,
    pub guard: Guard,
    /// Where the flow ends with its own values.
    pub last_window: String,
    /// Of any step, in the flow's own run.
    pub longest_wait: Duration,
    /// Fields were left out for being too many.
    pub is_crowded: bool,
}

/// The screen that an entry was played on, and the widget that it used.
pub struct Visit {
    pub screen: Screen,
    pub widget: Option<WidgetId>,
}

impl Visit {
    pub fn of(before: Screen, played: Played) -> Self {
        Self { screen: played.screen.unwrap_or(before), widget: played.widget.map(|widget| widget.id) }
    }

    pub fn index(&self) -> Option<usize> {
        self.screen.index_of(self.widget?)
    }

    pub fn control(&self) -> Option<Control> {
        control_at(&self.screen, self.index()?)
    }

    /// Which field it set, for as long as the page lives.
    pub fn field(&self) -> Option<(u64, WidgetId)> {
        Some((self.screen.document, self.screen.widgets[self.control()?.index].id))
    }
}

impl Plan {
    /// From a passing run of the flow.
    pub fn new(task: &Task, run: Vec<(Screen, Played)>, last_window: String) -> Self {
        let widgets = || run.iter().filter_map(|(_, played)| played.widget.as_ref());
        let precedent = Precedent { labels: widgets().map(|it| it.label()).collect(), ..Precedent::default() };
        let guard = Guard::new(task.setup, task.avoid, task.permit, &precedent);
        let longest_wait = run.iter().map(|(_, played)| played.waited).max().unwrap_or_default();
        let (entries, slots, known) = Default::default();
        let mut plan = Self { entries, slots, known, guard, last_window, longest_wait, is_crowded: false };

        let steps: Vec<_> = task.script.played_steps().collect();
        let visits: Vec<Visit> = run.iter().cloned().map(|(before, played)| Visit::of(before, played)).collect();
        let fields: Vec<_> =
            visits.iter().zip(&steps).map(|(it, step)| it.field().filter(|_| step.1.is_action())).collect();
        let (mut kept, mut is_taken) = (Vec::new(), false);
        for (place, (visit, (line, step))) in visits.into_iter().zip(steps.iter().copied()).enumerate() {
            if std::mem::take(&mut is_taken) {
                continue;
            }
            let played = &run[place].1;
            let control = visit.control().filter(|_| step.is_action());
            plan.known.extend(control.iter().map(|control| (visit.screen.window(), control.mark.clone())));
            let is_last_word = !fields[place + 1..].contains(&fields[place]);
            let is_literal = task.flow.lines[line - 1].step.as_ref().is_some_and(|step| step.variables().is_empty());
            let control =
                control.filter(|it| is_last_word && is_literal && scope::is_variable(&visit.screen, it.index));
            let picked = run.get(place + 1).and_then(|next| as_select(step, played, &steps[place + 1].1, &next.1));
            let number = plan.slots.len();
            let slot =
                control.and_then(|it| Slot::replacing(number, (*line, picked.as_ref().unwrap_or(step)), played, it));
            let is_secret = |slot: &Slot| slot.usual().is_some_and(|usual| task.setup.secrets.scrub(usual) != usual);
            match slot.filter(|slot| !is_secret(slot)) {
                Some(mut slot) => {
                    // A model can't hold the text, so its step stays, and other values are filled in over it.
                    if slot.mark.kind == Kind::Text && slot.usual().is_some_and(|usual| spell(usual) != usual) {
                        plan.entries.push(Entry::Step(*line, step.clone()));
                        kept.push(Visit { screen: visit.screen.clone(), widget: visit.widget });
                        slot.origin = Origin::LeftAlone(slot.usual().map(str::to_owned));
                    }
                    is_taken = picked.is_some();
                    slot.absorbed = is_taken.then(|| steps[place + 1].0);
                    plan.entries.push(Entry::Slot(number));
                    plan.slots.push(slot);
                }
                None => plan.entries.push(Check::of(*line, step, played.waited)),
            }
            kept.push(visit);
        }
        plan.admit(plan.newcomers(task, &kept), false);
        echo::follow(&mut plan, task.flow);
        plan
    }

    /// The slots in the order in which they are played.
    pub fn order(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.entries.iter().filter_map(|entry| if let Entry::Slot(slot) = entry { Some(*slot) } else { None })
    }

    pub fn checks(&self) -> impl Iterator<Item = &Check> {
        self.entries.iter().filter_map(|entry| if let Entry::Check(check) = entry { Some(check) } else { None })
    }

    pub fn last_action(&self) -> Option<usize> {
        self.entries.iter().rposition(Entry::is_action)
    }

    pub fn line_of(&self, entry: &Entry) -> usize {
        match entry {
            Entry::Step(line, _) | Entry::Check(Check { line, .. }) => *line,
            Entry::Slot(slot) => self.slots[*slot].line,
        }
    }
}

/// A click on a combo box and then on one of its options is a `select`.
fn as_select(step: &Step, played: &Played, next: &Step, next_played: &Played) -> Option<Step> {
    let (Step::Click(_), Step::Click(_)) = (step, next) else { return None };
    let (screen, list) = (played.screen.as_ref()?, played.widget.as_ref().filter(|it| it.role == Role::COMBOBOX)?);
    let option = next_played.widget.as_ref().filter(|it| it.role == Role::OPTION && next.variables().is_empty())?;
    let index = screen.index_of(list.id)?;
    let target = screen.describe(index, deviate_screen::Need::Choice)?;
    Some(Step::Select(target.map(|text| Template::literal(text)), Template::literal(option.label())))
}

impl Entry {
    pub fn is_action(&self) -> bool {
        self.is_gate() || self.is_input()
    }

    /// Whether it moves the task on, so that the fields before it are done with.
    pub fn is_gate(&self) -> bool {
        matches!(self, Self::Step(_, step) if step.is_action() && !step.is_input())
    }

    pub fn is_input(&self) -> bool {
        match self {
            Self::Step(_, step) => step.is_input(),
            Self::Check(_) => false,
            Self::Slot(_) => true,
        }
    }
}
