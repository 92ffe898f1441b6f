//! Carries a flow to another app, or across a redesign, after Rau, Hotzkow and Zeller (2018).
//!
//! `source` learns what each step meant. `search` tries the `moves` that the target's screens offer, until the
//! `checks` hold. `result` then prunes the path, replays it, and writes it down.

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

use deviate_events::{Event, Fate, Listener, Phase, Transfer};
use deviate_play::{Company, Player};
use deviate_screen::{Driver, DriverError, Freshness};
pub use heal::{Healed, heal};
pub use result::is_unfinished;
pub use source::{App, Course, learn};
pub use task::{MatcherSource, Settings, Task};

use crate::search::Search;
use crate::task::Context;
use crate::walk::Walk;

/// Searches the app that `task.setup` names for a flow that does what `course` did, and proves it on a fresh replay.
pub fn transfer(
    task: &Task,
    course: &Course,
    driver: &mut dyn Driver,
    listener: Listener,
) -> Result<Transfer, DriverError> {
    let mut context = Context::for_transfer(task, course);
    let given = task.earlier.map(|earlier| result::resume(earlier, &context.guide)).unwrap_or_default();
    for deed in given.iter().filter(|deed| deed.fate == Fate::Given) {
        deed.lessons.iter().for_each(|&lesson| context.guide.trust_choice(lesson));
    }
    let script = task.script_of(task.flow);
    listener(Event::Phase(Phase::Transferring));
    let player = Player::start(driver, task.setup, &script, Freshness::New, Company::Alone)?;
    let mut walk = Walk::new(&context, player);
    let mut outcome = Search::new(&context, listener).run(&mut walk, given)?;
    let (actions, restarts) = (walk.actions(), walk.restarts);
    listener(Event::Phase(Phase::Pruning));
    let unpruned = outcome.deeds.clone();
    if outcome.halt.is_none() {
        outcome.deeds = result::prune(&context, &mut walk, outcome.deeds)?;
    }
    drop(walk);
    let transfer = result::conclude(&context, driver, outcome, unpruned, listener)?;
    Ok(Transfer { actions, restarts, ..transfer })
}
