//! When two deviations that fail the same check are one cause.

use std::collections::BTreeSet;

use deviate_events::Origin;
use deviate_flow::{Step, UNIQUE};

use crate::path::HappyPath;
use crate::replay::Failure;
use crate::shrink_text::PLAINEST;
use crate::terrain::Terrain;
use crate::trace::{self, Footstep};

/// What about a typed value may have mattered.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(crate) enum Trait {
    /// It shrank to the plainest text, so any would do.
    Any,
    Empty,
    Long,
    OutsideAscii,
    Other,
}

#[derive(Clone, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(crate) enum Ingredient {
    Text {
        field: String,
        with: Trait,
    },
    /// Any other input, without its value.
    Action(String),
    Omission,
}

/// A deviation, without its order and its exact values.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Recipe {
    ingredients: BTreeSet<Ingredient>,
    /// The step that set the failure off, if it was a stray.
    trigger: Option<Ingredient>,
}

const LONG_TEXT: usize = 24;

pub(crate) fn ingredients_of(footstep: &Footstep) -> Vec<Ingredient> {
    let action =
        |text: String| vec![Ingredient::Action(text.replace(|character: char| character.is_ascii_digit(), ""))];
    match &footstep.step {
        _ if footstep.is_skipped || footstep.origin != Origin::Stray => Vec::new(),
        Step::Fill(target, text) | Step::Type(target, text) => {
            let text = text.substitute(|name| (name == UNIQUE).then(String::new)).to_text();
            let traits = [
                (text == PLAINEST, Trait::Any),
                (text.is_empty(), Trait::Empty),
                (text.chars().count() > LONG_TEXT, Trait::Long),
                (!text.is_ascii(), Trait::OutsideAscii),
            ];
            let found: Vec<Trait> = traits.into_iter().filter_map(|(holds, with)| holds.then_some(with)).collect();
            let found = if found.is_empty() { vec![Trait::Other] } else { found };
            found.into_iter().map(|with| Ingredient::Text { field: target.to_string(), with }).collect()
        }
        Step::Select(target, _) | Step::Check(target, _) | Step::Uncheck(target) => action(format!("set {target}")),
        // Enter is only another way to press a form's button.
        Step::Press(key) if key.as_literal() == Some("Enter") => Vec::new(),
        step => action(step.to_string()),
    }
}

/// A form that is sent without one of the flow's values is as good as one with that field emptied.
fn fields_left_out(path: &HappyPath, trace: &[Footstep]) -> Vec<Ingredient> {
    let mut left_out = Vec::new();
    for stage in path.stages().map(|stage| &path.waypoints[stage]) {
        let fields = stage.iter().filter_map(|waypoint| match &waypoint.step {
            Step::Fill(field, _) | Step::Type(field, _) => Some(field),
            _ => None,
        });
        let is_used = |target| {
            trace::played(trace).any(|footstep| footstep.step.target().is_some_and(|(used, _)| used == target))
        };
        let button = stage.last().and_then(|last| last.step.target());
        let is_sent = button.is_some_and(|(button, _)| is_used(button))
            || (fields.clone().any(is_used) && trace.last().is_some_and(|last| last.step == Step::press("Enter")));
        let missing = fields.filter(|field| is_sent && !is_used(field));
        left_out.extend(missing.map(|field| Ingredient::Text { field: field.to_string(), with: Trait::Empty }));
    }
    left_out
}

impl Recipe {
    pub fn of(Failure { trace, terrain, .. }: &Failure, terrains: &[Terrain]) -> Self {
        let mut ingredients: BTreeSet<Ingredient> = trace.iter().flat_map(ingredients_of).collect();
        ingredients.extend(fields_left_out(&terrains[*terrain].path, trace));
        if ingredients.is_empty() {
            ingredients.insert(Ingredient::Omission);
        }
        Self { ingredients, trigger: trace.last().and_then(|last| ingredients_of(last).pop()) }
    }

    pub fn size(&self) -> usize {
        self.ingredients.len()
    }

    fn texts(&self) -> impl Iterator<Item = (&str, Trait)> {
        self.ingredients.iter().filter_map(|ingredient| match ingredient {
            Ingredient::Text { field, with } => Some((field.as_str(), *with)),
            _ => None,
        })
    }

    /// Whether `other` does everything that this does.
    pub fn explains(&self, other: &Self) -> bool {
        self.ingredients.iter().all(|ingredient| match ingredient {
            Ingredient::Text { field, with: Trait::Any } => other.texts().any(|(theirs, _)| theirs == field),
            _ => other.ingredients.contains(ingredient),
        })
    }

    /// For two shrunk deviations. An accent that breaks one route from two fields is one bug, and so is a page that
    /// breaks however it is reached.
    pub fn is_same_cause(&self, other: &Self) -> bool {
        let is_alike = |(field, with): (&str, Trait), (their_field, their_trait): (&str, Trait)| match with {
            _ if field == their_field => with == their_trait || [with, their_trait].contains(&Trait::Any),
            Trait::Long | Trait::OutsideAscii => with == their_trait,
            Trait::Any | Trait::Empty | Trait::Other => false,
        };
        let shares_text = self.texts().any(|ours| other.texts().any(|theirs| is_alike(ours, theirs)));
        let has_no_text = self.texts().chain(other.texts()).next().is_none();
        let shares_trigger = has_no_text && self.trigger.is_some() && self.trigger == other.trigger;
        self.explains(other) || other.explains(self) || shares_text || shares_trigger
    }
}
