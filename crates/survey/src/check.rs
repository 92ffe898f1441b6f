//! One of the flow's expectations, in each wording that might hold for all values.

use std::time::Duration;

use deviate_derive::form::SKIP;
use deviate_flow::{Claim, Step};
use deviate_play::{Patience, Player, Stop};

use crate::plan::Entry;
use crate::slot::{filled, slot_of};

#[derive(Clone, Debug)]
pub struct Check {
    pub line: usize,
    pub negated: bool,
    /// The most exacting comes first.
    pub wordings: Vec<Claim>,
    pub waited: Duration,
    /// It follows the last action.
    pub is_closing: bool,
}

impl Check {
    pub fn of(line: usize, step: &Step, waited: Duration) -> Entry {
        match step {
            Step::Expect { negated, claim } => {
                Entry::Check(Self { line, negated: *negated, wordings: vec![claim.clone()], waited, is_closing: false })
            }
            _ => Entry::Step(line, step.clone()),
        }
    }

    pub fn step(&self, wording: usize) -> Step {
        Step::Expect { negated: self.negated, claim: self.wordings[wording].clone() }
    }

    /// Which wordings hold now. One that has a skipped value does, as a run would leave it out.
    pub fn weigh(&self, player: &Player, value_of: &dyn Fn(usize) -> Option<String>) -> Vec<bool> {
        let holds = |wording: usize| match filled(&self.step(wording), value_of) {
            _ if is_skipped(&self.step(wording), value_of) => true,
            Step::Expect { negated, claim } => player.holds_on(player.screen(), &claim) != negated,
            _ => false,
        };
        (0..self.wordings.len()).map(holds).collect()
    }

    /// Waits as long as the flow's own run had to for the first wording, and longer for any at all.
    pub fn play(&self, player: &mut Player, value_of: &dyn Fn(usize) -> Option<String>) -> Result<Vec<bool>, Stop> {
        let (brief, longer) = (Patience::WhileBusy(self.waited * 2), Patience::learned(self.waited));
        for (wording, patience) in [(0, brief), (self.wordings.len() - 1, longer)] {
            player.try_to(&filled(&self.step(wording), value_of), patience)?;
            if self.weigh(player, value_of).contains(&true) {
                break;
            }
        }
        Ok(self.weigh(player, value_of))
    }
}

pub fn is_skipped(step: &Step, value_of: &dyn Fn(usize) -> Option<String>) -> bool {
    step.variables().iter().filter_map(|name| value_of(slot_of(name)?)).any(|value| value == SKIP)
}
