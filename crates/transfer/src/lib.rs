//! Carries a flow to another app, or across a redesign, after Rau, Hotzkow and Zeller (2018).
//!
//! `source` learns what each step meant. `search` tries the `moves` that the target's screens offer, until the
//! `checks` hold. `result` then prunes the path, replays it, and writes it down.

mod board;
mod checks;
mod deed;
mod features;
mod frontier;
mod heal;
mod moves;
mod progress;
mod rating;
mod result;
mod search;
mod source;
mod spelling;
mod task;
mod walk;
mod wording;

use std::sync::Mutex;

use deviate_events::{Event, Fate, Listener, Phase, Transfer};
use deviate_play::{Player, Workers, again_if_lost, lock};
use deviate_screen::{Driver, DriverError, Freshness};
pub use heal::{Healed, heal};
pub use result::{Choice, is_unfinished};
pub use source::{App, Course, learn};
pub use task::{MatcherSource, Settings, Task};

use crate::search::{Outcome, Search};
use crate::task::Context;
use crate::walk::Walk;

/// Searches the app that `task.setup` names for a flow that does what `course` did, and proves it on a fresh replay.
///
/// Each worker walks paths of its own from one frontier, and the one that ends the search goes on to prune and prove.
pub fn transfer(
    task: &Task,
    course: &Course,
    workers: &mut Workers,
    listener: Listener,
) -> Result<Transfer, DriverError> {
    let mut context = Context::for_transfer(task, course);
    let given = task.earlier.map(|earlier| result::resume(earlier, &context.guide)).unwrap_or_default();
    for deed in given.iter().filter(|deed| deed.fate == Fate::Given) {
        deed.lessons.iter().for_each(|&lesson| context.guide.trust_choice(lesson));
    }
    listener(Event::Phase(Phase::Transferring));
    let search = Search::new(&context, given, listener);
    let result = Mutex::new(None);
    workers.each(|driver| {
        let mut outcome = None;
        let ending = again_if_lost(|| take_part(&context, &search, driver, &mut outcome, listener)).transpose();
        // A worker's trouble after another has found the way is of no account.
        if let Some(ending) = ending.filter(|_| outcome.is_some() || search.claim_the_end()) {
            *lock(&result) = Some(ending);
        }
    });
    let transfer = lock(&result).take().expect("one worker ends the search")?;
    let (actions, restarts) = search.effort();
    Ok(Transfer { actions, restarts, ..transfer })
}

/// There is no transfer if another worker ended the search. `outcome` outlasts a browser that is lost afterwards.
fn take_part(
    context: &Context,
    search: &Search,
    driver: &mut dyn Driver,
    outcome: &mut Option<Outcome>,
    listener: Listener,
) -> Result<Option<Transfer>, DriverError> {
    let task = context.task;
    let (script, company) = (task.script_of(task.flow), task.setup.gate.company_for_verdicts());
    let mut walk = Walk::new(context, Player::start(driver, task.setup, &script, Freshness::New, company)?);
    let is_in_view = match outcome {
        Some(outcome) => walk.restore(&outcome.deeds)?.is_ok(),
        None => {
            *outcome = search.run(&mut walk)?;
            true
        }
    };
    let Some(mut outcome) = outcome.clone() else { return Ok(None) };
    listener(Event::Phase(Phase::Pruning));
    let unpruned = outcome.deeds.clone();
    if outcome.halt.is_none() && is_in_view {
        outcome.deeds = result::prune(context, &mut walk, outcome.deeds)?;
    }
    drop(walk);
    result::conclude(context, driver, outcome, unpruned, listener).map(Some)
}
