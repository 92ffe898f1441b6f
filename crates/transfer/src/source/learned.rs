//! An app as a state machine. Users store its serialised form, so a field or a trait is never renamed or removed.

use std::collections::BTreeSet;

use deviate_flow::{Flow, Step};
use deviate_meaning::Features;
use deviate_screen::Picture;
use serde::{Deserialize, Serialize};

/// It holds no secret, and no value of a variable but where the app itself shows one.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct App {
    pub url: String,
    pub(crate) screens: Vec<Place>,
    pub(crate) flows: Vec<Course>,
}

#[derive(Clone, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
pub(crate) struct Place {
    pub window: String,
    pub heading: String,
}

/// One flow's way through the screens.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Course {
    pub(crate) name: String,
    /// Of the app that it was played on.
    #[serde(skip)]
    pub(crate) url: String,
    pub(crate) steps: Vec<Passage>,
    /// What it was asked in native dialogs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) questions: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Passage {
    /// As the flow spells it.
    pub step: String,
    /// Indexes into the app's screens.
    pub from: Option<usize>,
    pub to: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub widget: Option<Features>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub traits: BTreeSet<Trait>,
    #[serde(skip)]
    pub picture: Option<Picture>,
    /// The screen before it, by its heading and its address.
    #[serde(skip)]
    pub place: Option<Place>,
}

/// What playing a step showed.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Trait {
    /// Its widget is named after the app's content or the user's input, and not in the interface's words.
    NamesData,
    /// It leads to the screen of the thing that it names.
    Opens,
    /// Its field had text in it already.
    Prefilled,
    /// No other field of its screen is of its kind.
    Sole,
    /// For a check: it held on the first screen.
    HeldAtStart,
    /// For a check: it did not hold before the last action.
    Caused,
    /// For a check: it did not hold at some time before.
    Turned,
    /// For a check: it holds when its page is opened anew.
    Persists,
    /// For a check: a field held its text too.
    InField,
    /// For a check: its screen had a form to send.
    BeforeSaving,
    /// For a check: its screen had a button to confirm with, and nothing to type.
    BeforeConfirming,
    /// For a check: its text was part of a complaint.
    InComplaint,
    /// For a check: its text was part of the page's address.
    InAddress,
}

/// The steps that say something about the app, as opposed to how to play.
pub(crate) fn is_learned(step: &Step) -> bool {
    step.is_action() || matches!(step, Step::Expect { .. } | Step::Read(..))
}

impl App {
    /// What was learned of this very flow, whatever its name and comments are now.
    pub fn course_of(&self, flow: &Flow) -> Option<Course> {
        let steps = || flow.steps().filter(|(_, step)| is_learned(step)).map(|(_, step)| step.to_string());
        let fits = |course: &&Course| course.steps.iter().map(|passage| passage.step.clone()).eq(steps());
        let mut course = Course { url: self.url.clone(), ..self.flows.iter().find(fits)?.clone() };
        for passage in &mut course.steps {
            passage.place = passage.from.and_then(|from| self.screens.get(from)).cloned();
        }
        Some(course)
    }

    pub fn screen_count(&self) -> usize {
        self.screens.len()
    }

    pub(crate) fn index_of(&mut self, place: Place) -> usize {
        self.screens.iter().position(|known| *known == place).unwrap_or_else(|| {
            self.screens.push(place);
            self.screens.len() - 1
        })
    }
}

impl Course {
    /// For a flow that can no longer be played: its steps' own words are all that is known.
    pub(crate) fn unlearned(flow: &Flow) -> Self {
        let passage = |(_, step): (usize, &Step)| Passage { step: step.to_string(), ..Passage::default() };
        Self { steps: flow.steps().filter(|(_, step)| is_learned(step)).map(passage).collect(), ..Self::default() }
    }
}
