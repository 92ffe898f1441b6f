//! What earlier runs of one flow showed, which saves shrinking from playing it again.

use std::collections::{HashMap, HashSet};

use crate::cause::{Ingredient, ingredients_of};
use crate::identity::{Key, key};
use crate::trace::{self, Footstep};

#[derive(Debug, Default)]
pub(crate) struct Experience {
    /// Every beginning of a run that failed no check.
    harmless: HashSet<Key>,
    /// The beginnings that end in a step of the flow that could not be done.
    stuck: HashSet<Key>,
    /// In how many finished runs each kind of stray has been.
    alibis: HashMap<Ingredient, u32>,
}

/// A fingerprint of each beginning of a trace, the shortest first.
fn beginnings(trace: &[Footstep]) -> impl Iterator<Item = Key> {
    trace::played(trace).scan(0, |print, footstep| {
        *print = key((*print, &footstep.step));
        Some(*print)
    })
}

pub(crate) fn fingerprint(trace: &[Footstep]) -> Key {
    beginnings(trace).last().unwrap_or_default()
}

impl Experience {
    pub fn note_harmless(&mut self, trace: &[Footstep]) {
        self.harmless.extend(beginnings(trace));
    }

    pub fn note_stuck(&mut self, trace: &[Footstep]) {
        self.stuck.insert(fingerprint(trace));
    }

    pub fn note_finished(&mut self, trace: &[Footstep]) {
        self.note_harmless(trace);
        for ingredient in trace.iter().flat_map(ingredients_of).collect::<HashSet<_>>() {
            *self.alibis.entry(ingredient).or_default() += 1;
        }
    }

    /// Being stuck at the very last step is left open, because that is what a dead end looks like.
    pub fn rules_out(&self, trace: &[Footstep]) -> bool {
        let beginnings: Vec<Key> = beginnings(trace).collect();
        beginnings.split_last().is_some_and(|(whole, shorter)| {
            self.harmless.contains(whole) || shorter.iter().any(|beginning| self.stuck.contains(beginning))
        })
    }

    /// The index of the stray that the most `failing` traces and the fewest finished runs have, the later of equals.
    pub fn prime_suspect(&self, trace: &[Footstep], failing: &[&[Footstep]]) -> Option<usize> {
        let failing: Vec<HashSet<Ingredient>> =
            failing.iter().map(|trace| trace.iter().flat_map(ingredients_of).collect()).collect();
        let suspicion = |ingredient: Ingredient| {
            let failures = failing.iter().filter(|ingredients| ingredients.contains(&ingredient)).count() as f64;
            let alibis = f64::from(self.alibis.get(&ingredient).copied().unwrap_or_default());
            failures.sqrt() * failures / (failures + 2.0 * alibis).max(1.0)
        };
        let ranked = trace.iter().enumerate().flat_map(|(index, footstep)| {
            ingredients_of(footstep).into_iter().map(move |ingredient| (index, ingredient))
        });
        let ranked = ranked.map(|(index, ingredient)| (index, suspicion(ingredient)));
        ranked.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(index, _)| index)
    }
}
