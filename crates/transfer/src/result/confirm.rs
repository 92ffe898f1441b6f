//! The last word: a fresh replay of the flow as it is written, with every built-in check on.

use deviate_events::{Check, Picture, Problem};
use deviate_flow::{Flow, Step, Template};
use deviate_play::{Company, Player, without_numbers};
use deviate_screen::{Driver, DriverError, Freshness};

use crate::checks::proof;
use crate::deed::Deed;
use crate::task::Context;

/// Each replay learns the noise of one more page.
const MOST_REPLAYS: usize = 8;

#[derive(Default)]
pub(super) struct Replay {
    /// The deed that failed, and how.
    pub failure: Option<(usize, String)>,
    /// What the target does wrong whatever the flow does.
    pub noise: Vec<Problem>,
    /// The screen before each deed, and the last one.
    pub pictures: Vec<Option<Picture>>,
    pub last_picture: Option<Picture>,
}

impl Replay {
    pub fn allowances(&self) -> Vec<Step> {
        self.noise.iter().map(|problem| Step::Allow(Template::literal(&without_numbers(&problem.message)))).collect()
    }
}

pub(super) fn replay(context: &Context, driver: &mut dyn Driver, deeds: &[Deed]) -> Result<Replay, DriverError> {
    let task = context.task;
    let own = || task.flow.steps().map(|(_, step)| step).filter(|step| matches!(step, Step::Allow(_)));
    let mut replay = Replay::default();
    for _ in 0..MOST_REPLAYS {
        let flow: Flow =
            deeds.iter().map(|deed| deed.step.clone()).chain(own().cloned()).chain(replay.allowances()).collect();
        let script = task.script_of(&flow);
        let mut player = Player::start(driver, task.setup, &script, Freshness::New, Company::Alone)?;
        player.takes_pictures = true;
        let outcome = player.perform()?.outcome;
        replay.pictures = vec![None; deeds.len()];
        let lines = script.played_steps().map(|(line, _)| *line);
        for (line, record) in lines.zip(outcome.steps) {
            replay.pictures[line - 1] = record.picture;
        }
        replay.last_picture = outcome.picture;
        replay.failure = outcome.problem.as_ref().map(|problem| (outcome.line.unwrap_or(1) - 1, problem.headline()));
        let Some(problem) = outcome.problem.filter(|problem| is_tolerable(problem.check)) else { break };
        // What merely opening the page sets off is not the flow's doing.
        player.tolerates_failures = true;
        proof::open_anew(&mut player)?;
        let is_same = |other: &Problem| without_numbers(&other.message) == without_numbers(&problem.message);
        let is_error_page = player
            .signals
            .iter()
            .any(|signal| matches!(signal, deviate_screen::Signal::ErrorStatus { is_page: true, .. }));
        if is_error_page || !player.noise.iter().any(is_same) {
            break;
        }
        for problem in std::mem::take(&mut player.noise) {
            if replay.noise.iter().all(|known| without_numbers(&known.message) != without_numbers(&problem.message)) {
                replay.noise.push(problem);
            }
        }
    }
    Ok(replay)
}

fn is_tolerable(check: Check) -> bool {
    matches!(check, Check::Exception | Check::ServerError | Check::BrokenText)
}
