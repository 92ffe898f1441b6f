//! Plays whole flows as they are written.

use std::time::Instant;

use deviate_events::{Event, FlowOutcome, Listener, Origin, StepRecord};
use deviate_flow::Step;
use deviate_screen::{DriverError, Freshness, Screen};

use crate::{Patience, Played, Player, Script, Setup, Stop, Workers};

/// One playing of a flow.
pub struct Performance {
    pub outcome: FlowOutcome,
    /// For each step that succeeded: the screen before it, and how it went.
    pub steps: Vec<(Screen, Played)>,
}

impl Player<'_> {
    /// Plays the script from its start to its end or its first failure.
    pub fn perform(&mut self) -> Result<Performance, DriverError> {
        let (script, start) = (self.script, Instant::now());
        let mut outcome = FlowOutcome {
            source: script.source.clone(),
            steps: Vec::new(),
            problem: None,
            line: None,
            seconds: 0.0,
            picture: None,
        };
        let mut steps = Vec::new();
        let mut result = Ok(());
        for (line, step) in script.steps.iter().filter(|(_, step)| *step != Step::Deviate) {
            let before = self.screen.clone();
            result = self.play(step, Patience::Full, &|_, _| false).map(|played| steps.push((before, played)));
            outcome.steps.push(StepRecord {
                text: step.to_string(),
                origin: Origin::Flow,
                note: None,
                picture: self.picture_before(),
            });
            outcome.line = Some(*line);
            if result.is_err() {
                break;
            }
        }
        match result.and_then(|()| self.linger()) {
            Ok(()) => outcome.line = None,
            Err(Stop::Failed { problem, .. } | Stop::Stuck { problem, .. }) => outcome.problem = Some(problem),
            Err(Stop::Trouble(error)) => return Err(error),
        }
        if outcome.problem.is_some() || self.takes_pictures {
            outcome.picture = self.picture_now();
        }
        outcome.seconds = start.elapsed().as_secs_f64();
        Ok(Performance { outcome, steps })
    }
}

/// Plays each flow once, from a fresh start, and reports how it went.
pub fn run(
    scripts: &[Script],
    setup: &Setup,
    workers: &mut Workers,
    pictures: bool,
    listener: Listener,
) -> Result<(), DriverError> {
    let company = setup.gate.company_for_verdicts();
    let results = workers.map(scripts.iter().collect(), |driver, script| {
        let mut player = Player::start(driver, setup, script, Freshness::New, company)?;
        player.takes_pictures = pictures;
        let performance = player.perform()?;
        player.warnings.drain(..).for_each(|warning| listener(Event::Warning(warning)));
        listener(Event::FlowPlayed(performance.outcome));
        Ok(())
    });
    results.into_iter().collect()
}
