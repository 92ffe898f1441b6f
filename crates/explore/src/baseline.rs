//! Plays the flow undisturbed: to learn it, to learn the app's noise, and to make sure that it still works.

use std::time::Duration;

use deviate_events::{Event, FlowOutcome, Halt, Listener};
use deviate_flow::Template;
use deviate_play::{Company, Player, Script, Setup, again_if_lost, without_numbers};
use deviate_screen::{Driver, DriverError, Freshness};

use crate::path::HappyPath;
use crate::terrain::Terrain;

/// There is no path if a step of the flow failed.
pub(crate) fn learn(
    driver: &mut dyn Driver,
    script: &Script,
    setup: &Setup,
    listener: Listener,
) -> Result<Option<HappyPath>, DriverError> {
    let mut script = script.clone();
    let mut performances = Vec::new();
    let mut last_screen = deviate_screen::Screen::default();
    for freshness in [Freshness::New, Freshness::Cleared] {
        let (performance, noise) = again_if_lost(|| {
            let mut player = Player::start(driver, setup, &script, freshness, Company::Alone)?;
            player.tolerates_failures = true;
            let performance = player.perform()?;
            player.report_warnings(listener);
            last_screen = player.screen().clone();
            Ok((performance, std::mem::take(&mut player.noise)))
        })?;
        listener(Event::FlowPlayed(performance.outcome.clone()));
        for problem in noise {
            let allowance = Template::literal(&without_numbers(&problem.message));
            if !script.allowed.contains(&allowance) {
                script.allowed.push(allowance);
                listener(Event::Noise(problem));
            }
        }
        if performance.outcome.problem.is_some() {
            return Ok(None);
        }
        performances.push(performance);
    }
    Ok(performances
        .pop()
        .zip(performances.pop())
        .map(|(second, first)| HappyPath::new(script, first, second, &last_screen)))
}

/// Returns how the flow failed, if it no longer works. One bad try may be bad luck or another worker's doing.
fn recheck(driver: &mut dyn Driver, path: &HappyPath, setup: &Setup) -> Result<Option<FlowOutcome>, DriverError> {
    const PAUSES: [Duration; 3] = [Duration::ZERO, Duration::from_millis(200), Duration::from_secs(3)];
    /// A server that is restarting is waited for through this many more timeouts.
    const TRIES_WHILE_UNREACHABLE: usize = 6;
    let mut verdict = Ok(None);
    for (count, pause) in PAUSES.into_iter().chain([setup.timeout; TRIES_WHILE_UNREACHABLE]).enumerate() {
        if count >= PAUSES.len() && !matches!(verdict, Err(DriverError::Unreachable(_))) {
            break;
        }
        setup.interrupt.sleep(pause.min(setup.timeout));
        let company = if pause.is_zero() { Company::Shared } else { Company::Alone };
        let perform = || Player::start(driver, setup, &path.script, Freshness::Cleared, company)?.perform();
        verdict = match again_if_lost(perform) {
            Ok(performance) if performance.outcome.problem.is_none() => return Ok(None),
            Err(DriverError::Interrupted) => return Err(DriverError::Interrupted),
            other => other.map(|performance| Some(performance.outcome)),
        };
    }
    verdict
}

/// The app can no longer do the task.
pub(crate) struct Breakdown {
    reason: String,
    verdict: Result<FlowOutcome, DriverError>,
}

impl Breakdown {
    pub fn look_for(driver: &mut dyn Driver, terrains: &[Terrain]) -> Result<Option<Self>, DriverError> {
        for Terrain { path, setup, .. } in terrains {
            let Some(verdict) = recheck(driver, path, setup).transpose() else { continue };
            let reason = match &verdict {
                Ok(_) => format!(
                    "{} passed before the search, and no longer does. A stray may have changed the app's data: \
                    --reset restores it before each run.",
                    path.script.source
                ),
                Err(DriverError::Unreachable(_)) => "The app stopped answering during the search.".to_owned(),
                Err(error) => return Err(error.clone()),
            };
            return Ok(Some(Self { reason, verdict }));
        }
        Ok(None)
    }

    /// Returns how the command ends.
    pub fn report(self, last_strays: Vec<String>, listener: Listener) -> Result<(), DriverError> {
        let ending = self.verdict.map(|outcome| listener(Event::FlowPlayed(outcome)));
        listener(Event::Halted(Halt { reason: self.reason, last_strays }));
        ending
    }
}
