//! Plays a trace again, to see whether it still fails in the same way.

use deviate_events::{Check, Event, Listener, Origin, Picture, Problem, StepRecord};
use deviate_play::{Company, Patience, Player, Stop};
use deviate_screen::{Driver, DriverError, Freshness, Signal};

use crate::dead_end;
use crate::outing::Terrain;
use crate::trace::{Footstep, Trace};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Care {
    /// For shrinking, where most tries are expected to get stuck.
    Quick,
    /// Just as `deviate run` would play it.
    Exact,
    WithPictures,
}

/// A failure, with the steps up to the one that set it off.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    /// Which happy path it strayed from.
    pub terrain: usize,
    pub problem: Problem,
    pub trace: Trace,
    pub records: Vec<StepRecord>,
    pub picture: Option<Picture>,
}

pub(crate) struct Replayer<'a> {
    pub driver: &'a mut dyn Driver,
    pub terrains: &'a [Terrain<'a>],
    pub listener: Listener<'a>,
}

impl Replayer<'_> {
    /// Plays `trace` from a fresh start, and returns its failure if that is the same as `original`'s.
    pub fn replay(
        &mut self,
        original: &Failure,
        trace: &[Footstep],
        care: Care,
    ) -> Result<Option<Failure>, DriverError> {
        let terrain = &self.terrains[original.terrain];
        let freshness = if care == Care::Quick { Freshness::Cleared } else { Freshness::New };
        let company = if terrain.setup.gate.resets() { Company::Alone } else { Company::Shared };
        let mut player = Player::start(self.driver, terrain.setup, &terrain.path.script, freshness, company)?;
        player.takes_pictures = care == Care::WithPictures;
        let mut records = Vec::new();
        let (length, stop) = play(&mut player, terrain, trace, care, &mut records);
        player.warnings.drain(..).for_each(|warning| (self.listener)(Event::Warning(warning)));
        let problem = match stop {
            Some(Stop::Failed { problem, .. }) => Some(problem),
            Some(Stop::Stuck { refusal: Some(refusal), .. })
                if original.problem.check == Check::DeadEnd && length == trace.len() =>
            {
                let waypoint = trace.last().and_then(|last| terrain.path.waypoints.get(last.waypoint?));
                waypoint.and_then(|waypoint| dead_end::judge(waypoint, player.screen(), &refusal))
            }
            Some(Stop::Trouble(error)) => return Err(error),
            Some(Stop::Stuck { .. }) | None => None,
        };
        Ok(problem.filter(|problem| problem.is_same_failure(&original.problem)).map(|problem| Failure {
            terrain: original.terrain,
            // Keeping the first variety stops a chain of small changes from drifting to another failure.
            problem: Problem { variety: original.problem.variety.clone().or(problem.variety), ..problem },
            trace: trace[..length].to_vec(),
            records,
            picture: if care == Care::WithPictures { player.picture_now() } else { None },
        }))
    }
}

/// Returns how many steps it got through, the one that stopped it included.
fn play(
    player: &mut Player,
    terrain: &Terrain,
    trace: &[Footstep],
    care: Care,
    records: &mut Vec<StepRecord>,
) -> (usize, Option<Stop>) {
    let mut length = 0;
    for (index, footstep) in trace.iter().enumerate().filter(|(_, footstep)| !footstep.is_skipped) {
        // With other steps gone, a stray's target may name something that strays must not touch.
        let is_found =
            footstep.step.target().is_none_or(|(target, need)| matches!(player.locate(target, need), Ok(Some(_))));
        if footstep.origin == Origin::Stray && (is_found || care == Care::Quick) {
            match terrain.permits(player, &footstep.step) {
                Ok(true) => {}
                refused => return (length, refused.err()),
            }
        }
        let brief = footstep
            .waypoint
            .map_or(Patience::Brief(std::time::Duration::ZERO), |index| terrain.path.waypoints[index].patience);
        player.confine(&terrain.fence(footstep));
        let outcome = player.play(&footstep.step, if care == Care::Quick { brief } else { Patience::Full });
        if footstep.origin == Origin::Stray && player.signals.contains(&Signal::Fenced) {
            return (length, None);
        }
        if !matches!(outcome, Err(Stop::Failed { acted: false, .. })) {
            length = index + 1;
            records.push(StepRecord { picture: player.picture_before(), ..footstep.record() });
        }
        if let Err(stop) = outcome {
            return (length, Some(stop));
        }
    }
    (length, player.linger().err())
}
