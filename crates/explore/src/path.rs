//! The happy path, with what the undisturbed flow showed at each step.

use std::collections::HashSet;
use std::ops::Range;
use std::time::Duration;

use deviate_flow::{SECRET_PREFIX, Step};
use deviate_play::risk::{context_of, is_grave};
use deviate_play::{Patience, Performance, Played, Precedent, Script};
use deviate_screen::{Screen, Signal, Widget};

use crate::identity::{self, Key, steady_words};

pub(crate) struct Waypoint {
    pub step: Step,
    /// The screen before the step.
    pub screen: Screen,
    pub window: String,
    pub widget: Option<Widget>,
    pub patience: Patience,
    /// The app's script had work to do after it, which an impatient user would not wait for.
    pub starts_work: bool,
    /// The lines of text that both undisturbed runs showed before the step.
    pub steady_text: HashSet<String>,
}

impl Waypoint {
    /// Whether this is the very widget that the undisturbed flow used, give or take its numbers.
    pub fn means(&self, screen: &Screen, index: usize) -> bool {
        let mark = |screen: &Screen, index: usize| {
            let widget = &screen.widgets[index];
            let context = context_of(screen, index).filter(|context| is_grave(context));
            (widget.role, steady_words(widget.label()), context.map(|context| steady_words(&context)))
        };
        match self.index() {
            Some(own) => mark(&self.screen, own) == mark(screen, index),
            None => self.uses(&screen.widgets[index]),
        }
    }

    pub fn uses(&self, widget: &Widget) -> bool {
        self.widget.as_ref().is_some_and(|own| identity::widget(own) == identity::widget(widget))
    }

    /// There is none for a widget that appeared only while the step waited.
    fn index(&self) -> Option<usize> {
        self.screen.index_of(self.widget.as_ref()?.id)
    }
}

pub(crate) struct HappyPath {
    /// With the noise among its `allow` lines.
    pub script: Script,
    pub waypoints: Vec<Waypoint>,
    /// The steps before which the novice may stray. One past the last step means after it.
    pub places: Vec<usize>,
    pub is_marked: bool,
    pub has_secrets: bool,
    pub last_screen: Screen,
    pub last_window: String,
    /// The states and origins that the undisturbed flow goes through.
    pub states: HashSet<Key>,
    pub origins: HashSet<String>,
    /// What its native dialogs ask.
    pub questions: Vec<String>,
    /// A few things that the app lists, and whose names are therefore taken.
    pub names: Vec<String>,
}

pub(crate) fn lines_of(screen: &Screen) -> HashSet<String> {
    screen.text().lines().map(|line| line.trim().to_owned()).collect()
}

impl HappyPath {
    pub fn precedent(&self) -> Precedent<'_> {
        let widgets_from = |start: usize| {
            let actions = self.waypoints.iter().skip(start).filter(|waypoint| waypoint.step.is_action());
            actions.filter_map(|waypoint| waypoint.widget.as_ref())
        };
        let signed_in = signed_in_at(&self.waypoints);
        let first_place = self.places.first().copied().unwrap_or_default();
        Precedent {
            labels: widgets_from(0).map(Widget::label).collect(),
            questions: &self.questions,
            fields: widgets_from(if first_place < signed_in { 0 } else { signed_in }).collect(),
        }
    }

    pub fn new(script: Script, first: Performance, second: Performance, last_screen: &Screen) -> Self {
        let steps = script.played_steps().map(|(_, step)| step);
        let waypoint = |step: &Step, (other_screen, other): (Screen, Played), (screen, played): (Screen, Played)| {
            let waited = other.waited.max(played.waited);
            // A step that had to wait for something that no event announces will have to again.
            let least = if waited > Duration::from_millis(5) {
                waited * 2 + Duration::from_millis(200)
            } else {
                Duration::ZERO
            };
            let steady_text = &lines_of(&screen) & &lines_of(&other_screen);
            Waypoint {
                step: step.clone(),
                window: screen.window(),
                screen,
                starts_work: played.signals.contains(&Signal::Worked),
                widget: played.widget,
                patience: Patience::Brief(least),
                steady_text,
            }
        };
        let signals = first.steps.iter().chain(&second.steps).flat_map(|(_, played)| &played.signals);
        let (mut origins, mut questions) = (HashSet::new(), Vec::new());
        for signal in signals {
            match signal {
                Signal::Visited(origin) => drop(origins.insert(origin.clone())),
                Signal::Dialog { text, .. } => questions.push(text.clone()),
                _ => {}
            }
        }
        let both = first.steps.into_iter().zip(second.steps);
        let waypoints: Vec<Waypoint> = steps.zip(both).map(|(step, (one, two))| waypoint(step, one, two)).collect();
        let screens = || waypoints.iter().map(|waypoint| &waypoint.screen).chain([last_screen]);
        let marks = marks(&script);
        Self {
            is_marked: !marks.is_empty(),
            has_secrets: script
                .steps
                .iter()
                .flat_map(|(_, step)| step.variables())
                .any(|name| name.starts_with(SECRET_PREFIX)),
            places: if marks.is_empty() { places_after_signing_in(&waypoints) } else { marks },
            last_screen: last_screen.clone(),
            last_window: last_screen.window(),
            states: screens().map(identity::state).collect(),
            names: listed_names(screens()),
            origins,
            questions,
            waypoints,
            script,
        }
    }

    /// The stage that a step belongs to: the fields that are set, and then the one action that moves the task on.
    pub fn stage(&self, index: usize) -> Range<usize> {
        let ends_stage = |waypoint: &Waypoint| commits(&waypoint.step);
        let index = index.min(self.waypoints.len());
        let start = self.waypoints[..index].iter().rposition(ends_stage).map_or(0, |last| last + 1);
        start
            ..self.waypoints[index..]
                .iter()
                .position(ends_stage)
                .map_or(self.waypoints.len(), |ahead| index + ahead + 1)
    }

    pub fn stages(&self) -> impl Iterator<Item = Range<usize>> {
        let next = |stage: &Range<usize>| (stage.end < self.waypoints.len()).then(|| self.stage(stage.end));
        std::iter::successors(Some(self.stage(0)), next)
    }

    /// The step that sets this widget, if the flow does.
    pub fn step_for(&self, widget: &Widget) -> Option<&Waypoint> {
        self.waypoints.iter().find(|waypoint| waypoint.step.is_action() && waypoint.uses(widget))
    }
}

/// Whether a step may hand what has been entered to the app.
pub(crate) fn commits(step: &Step) -> bool {
    let stays_in_form = matches!(step, Step::Hover(_)) || [Step::press("Escape"), Step::press("Tab")].contains(step);
    step.is_action() && !step.is_input() && !stays_in_form
}

fn listed_names<'a>(screens: impl Iterator<Item = &'a Screen>) -> Vec<String> {
    const MOST: usize = 2;
    let first_listed = |screen: &Screen| {
        let is_listed = |index: usize| {
            screen.ancestors(index).any(|outer| matches!(screen.widgets[outer].role.name(), "cell" | "rowheader"))
        };
        let is_name =
            |link: &Widget| link.link.is_some() && link.name.len() > 3 && !link.name.contains(char::is_numeric);
        let (_, link) = screen.widgets.iter().enumerate().find(|(index, link)| is_name(link) && is_listed(*index))?;
        Some(link.name.clone())
    };
    let mut names: Vec<String> = screens.filter_map(first_listed).collect();
    names.dedup();
    names.split_off(names.len().saturating_sub(MOST))
}

fn marks(script: &Script) -> Vec<usize> {
    let positions = script.steps.iter().enumerate().filter(|(_, (_, step))| *step == Step::Deviate);
    // There is nothing to stray on before the first page is open.
    let earliest = opened_at(script.played_steps().map(|(_, step)| step));
    let mut marks: Vec<usize> =
        positions.enumerate().map(|(earlier_marks, (position, _))| (position - earlier_marks).max(earliest)).collect();
    marks.dedup();
    marks
}

/// The step after the one that opens the app, or the first if the app is open without it.
fn opened_at<'a>(steps: impl Iterator<Item = &'a Step>) -> usize {
    let first_action = steps.enumerate().find(|(_, step)| step.is_action());
    first_action.filter(|(_, step)| matches!(step, Step::Open(_))).map_or(0, |(index, _)| index + 1)
}

/// Signing in ends with the action that sends the first password. Without one, opening the first page does it.
pub(crate) fn signed_in_at(waypoints: &[Waypoint]) -> usize {
    let is_password = |waypoint: &Waypoint| waypoint.widget.as_ref().is_some_and(Widget::is_password);
    let Some(password) = waypoints.iter().position(is_password) else {
        return opened_at(waypoints.iter().map(|waypoint| &waypoint.step));
    };
    waypoints[password..]
        .iter()
        .position(|waypoint| commits(&waypoint.step))
        .map_or(waypoints.len(), |ahead| password + ahead + 1)
}

fn places_after_signing_in(waypoints: &[Waypoint]) -> Vec<usize> {
    // A `dialog` or `hurry` line and the actions that it speaks of stay together.
    let is_place = |&index: &usize| {
        let follows_preface = index > 0 && waypoints[index - 1].step.is_preface();
        let follows_hurry = index > 1 && waypoints[index - 2].step == Step::Hurry;
        !follows_preface && !follows_hurry && (waypoints[index].step.is_action() || waypoints[index].step.is_preface())
    };
    (signed_in_at(waypoints)..waypoints.len()).filter(is_place).chain([waypoints.len()]).collect()
}
