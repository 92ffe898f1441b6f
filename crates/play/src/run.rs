//! Plays whole flows as they are written.

use std::time::Instant;

use deviate_events::{Event, FlowOutcome, Listener, Origin, StepRecord};
use deviate_flow::Step;
use deviate_screen::{DriverError, Freshness, Screen};

use crate::{Patience, Played, Player, Script, Setup, Stop, Workers, again_if_lost};

/// One playing of a flow.
pub struct Performance {
    pub outcome: FlowOutcome,
    /// For each step that succeeded: the screen before it, and how it went.
    pub steps: Vec<(Screen, Played)>,
    /// The line of the step that got stuck after `expect refusal`.
    pub turned_down_at: Option<usize>,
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
        let (mut steps, mut turned_down_at) = (Vec::new(), None);
        // From `expect refusal` on, the first step after it.
        let mut to_refuse: Option<Option<&Step>> = None;
        let mut result = Ok(());
        for (line, step) in script.played_steps() {
            let before = self.screen.clone();
            let is_first_to_refuse = to_refuse == Some(None) && step.is_action();
            if is_first_to_refuse {
                to_refuse = Some(Some(step));
            }
            self.gives_bad_value = is_first_to_refuse;
            // A field that is only slow to appear must not look like one that is missing.
            let is_meant_to_stick = to_refuse.flatten().is_some() && !is_first_to_refuse;
            let patience = if is_meant_to_stick { self.patience_for_refusal } else { Patience::Full };
            if *step == Step::ExpectRefusal {
                to_refuse.get_or_insert(None);
            } else {
                result = self.play(step, patience, &|_, _| false).map(|played| steps.push((before, played)));
            }
            if let (Err(Stop::Stuck { refusal, .. }), Some(_)) = (&result, to_refuse) {
                match if is_first_to_refuse { self.has_seen_value(step, refusal.as_ref()) } else { Ok(true) } {
                    Ok(true) => (result, turned_down_at) = (Ok(()), Some(*line)),
                    Ok(false) => {}
                    Err(stop) => result = Err(stop),
                }
            }
            outcome.steps.push(StepRecord {
                text: step.to_string(),
                origin: Origin::Flow,
                note: turned_down_at.map(|_| "The app stopped the flow here, as it should.".to_owned()),
                picture: self.picture_before(),
            });
            outcome.line = Some(*line);
            if result.is_err() || turned_down_at.is_some() {
                break;
            }
        }
        match result.and_then(|()| self.linger()) {
            Ok(()) if let (Some(first), None) = (to_refuse, turned_down_at) => {
                outcome.problem = Some(self.acceptance(first));
            }
            Ok(()) => outcome.line = None,
            Err(Stop::Failed { problem, .. } | Stop::Stuck { problem, .. }) => outcome.problem = Some(problem),
            Err(Stop::Trouble(error)) => return Err(error),
        }
        if outcome.problem.is_some() || self.takes_pictures {
            outcome.picture = self.picture_now();
        }
        outcome.seconds = start.elapsed().as_secs_f64();
        Ok(Performance { outcome, steps, turned_down_at })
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
        again_if_lost(|| {
            let mut player = Player::start(driver, setup, script, Freshness::New, company)?;
            player.takes_pictures = pictures;
            let performance = player.perform()?;
            player.report_warnings(listener);
            listener(Event::FlowPlayed(performance.outcome));
            Ok(())
        })
    });
    results.into_iter().collect()
}
