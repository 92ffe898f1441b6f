//! Takes out the steps that the flow does not need.

use std::time::Instant;

use deviate_screen::{DriverError, Screen};

use crate::checks::proof;
use crate::deed::Deed;
use crate::task::Context;
use crate::walk::Walk;

/// The walk must be at the end of `deeds`, give or take their checks.
pub(crate) fn prune(context: &Context, walk: &mut Walk, mut deeds: Vec<Deed>) -> Result<Vec<Deed>, DriverError> {
    let start = Instant::now();
    let resets = context.task.setup.restores_data();
    // What an earlier run saved is still there without a reset, and would make the step that saves look needless.
    let is_optional = |deed: &Deed| deed.is_optional && (resets || deed.is_harmless || deed.step.is_input());
    let mut screens = screens_of(walk, &deeds);
    let mut first = 0;
    while first < deeds.len() && start.elapsed() < context.task.settings.time {
        let run = deeds[first..].iter().take_while(|deed| is_optional(deed)).count();
        // A cut is worth a replay only if the step after it could be taken on the screen before it.
        let could_follow = |&end: &usize| deeds.get(end).is_none_or(|next| could_take(walk, next, &screens[first]));
        let mut ends: Vec<usize> = (first + 1..=first + run).rev().filter(could_follow).collect();
        // Only the longest cut and the shortest are tried.
        if ends.len() > 2 {
            ends.drain(1..ends.len() - 1);
        }
        let mut is_cut = false;
        for end in ends {
            let shorter = [&deeds[..first], &deeds[end..]].concat();
            is_cut = walk.replay(&shorter)?.is_ok() && {
                let shown = screens_of(walk, &shorter);
                let holds = proof::objection(context, walk, &shorter)?.is_none();
                if holds {
                    (screens, deeds) = (shown, shorter);
                }
                holds
            };
            if is_cut {
                break;
            }
        }
        first += usize::from(!is_cut);
    }
    Ok(deeds)
}

/// The screen before each deed. The walk may lack the checks, which see the screen of the next action.
fn screens_of(walk: &Walk, deeds: &[Deed]) -> Vec<Screen> {
    let (screens, mut position) = (walk.screens(), 0);
    let screen_for = |deed: &Deed| {
        let screen = screens[position].clone();
        position += usize::from(walk.trail.get(position).is_some_and(|(own, _)| own.step == deed.step));
        screen
    };
    deeds.iter().map(screen_for).collect()
}

fn could_take(walk: &Walk, deed: &Deed, screen: &Screen) -> bool {
    match walk.speller().bound(&deed.step) {
        deviate_flow::Step::Expect { negated, claim } => walk.player().holds_on(screen, &claim) != negated,
        step => step.target().is_none_or(|(target, need)| {
            target.selector().is_some()
                || screen.find(&target.map(|text| walk.player().fill_in(text)), need).matches.len() == 1
        }),
    }
}
