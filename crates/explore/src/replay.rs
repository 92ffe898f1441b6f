//! Plays a trace again, to see whether it still fails in the same way.

use std::collections::HashSet;
use std::time::Duration;

use deviate_events::{Check, Listener, Origin, Picture, Problem, StepRecord};
use deviate_play::{Patience, Player, Stop, again_if_lost, lock};
use deviate_screen::{Driver, DriverError, Freshness};

use crate::dead_end;
use crate::identity::Key;
use crate::terrain::Terrain;
use crate::trace::{Footstep, Trace};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Care {
    /// For shrinking, where most tries are expected to get stuck. A stray that can't be done is left out.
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
    /// Where the last step was taken.
    pub window: String,
    pub records: Vec<StepRecord>,
    pub picture: Option<Picture>,
    /// The fingerprints of the smaller traces that have been tried, and did not fail.
    pub passing: HashSet<Key>,
}

impl Failure {
    pub fn new(terrain: usize, problem: Problem, trace: Trace, window: String) -> Self {
        Self { terrain, problem, trace, window, records: Vec::new(), picture: None, passing: HashSet::new() }
    }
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
        let failure = self.fail(original.terrain, trace, care, original.problem.check == Check::DeadEnd)?;
        Ok(failure.filter(|failure| failure.problem.is_same_failure(&original.problem)).map(|mut failure| {
            // Keeping the first variety stops a chain of small changes from drifting to another failure.
            failure.problem.variety = original.problem.variety.clone().or(failure.problem.variety);
            Failure { passing: original.passing.clone(), ..failure }
        }))
    }

    /// Plays `trace` from a fresh start, and returns whatever failure it leads to.
    pub fn fail(
        &mut self,
        index: usize,
        trace: &[Footstep],
        care: Care,
        may_be_dead_end: bool,
    ) -> Result<Option<Failure>, DriverError> {
        again_if_lost(|| self.play_once(index, trace, care, may_be_dead_end))
    }

    fn play_once(
        &mut self,
        index: usize,
        trace: &[Footstep],
        care: Care,
        may_be_dead_end: bool,
    ) -> Result<Option<Failure>, DriverError> {
        let terrain = &self.terrains[index];
        let freshness = if care == Care::Quick { Freshness::Cleared } else { Freshness::New };
        let company = terrain.setup.gate.company_for_verdicts();
        let mut player = Player::start(self.driver, terrain.setup, &terrain.path.script, freshness, company)?;
        player.takes_pictures = care == Care::WithPictures;
        let (mut played, mut records) = (Trace::new(), Vec::new());
        let stop = play(&mut player, terrain, trace, care, |footstep, picture| {
            records.extend((!footstep.is_skipped).then(|| StepRecord { picture, ..footstep.record() }));
            played.push(footstep.clone());
        });
        player.report_warnings(self.listener);
        match (&stop, played.last()) {
            (None, _) => lock(&terrain.experience).note_harmless(&played),
            (Some(Stop::Stuck { .. }), Some(last)) if last.origin == Origin::Flow => {
                lock(&terrain.experience).note_stuck(&played)
            }
            _ => {}
        }
        let problem = match stop {
            Some(Stop::Failed { problem, .. }) => Some(problem),
            Some(Stop::Stuck { refusal: Some(refusal), .. }) if may_be_dead_end && played.last() == trace.last() => {
                let waypoint = trace.last().and_then(|last| terrain.path.waypoints.get(last.waypoint?));
                waypoint.and_then(|waypoint| dead_end::judge(waypoint, player.screen(), &refusal))
            }
            Some(Stop::Trouble(error)) => return Err(error),
            Some(Stop::Stuck { .. }) | None => None,
        };
        let window = player.window_of_last_action().to_owned();
        let picture = problem.as_ref().filter(|_| care == Care::WithPictures).and_then(|_| player.picture_now());
        Ok(problem.map(|problem| Failure { records, picture, ..Failure::new(index, problem, played, window) }))
    }
}

/// Tells `note` of each step that it gets through, the one that stops it included.
fn play(
    player: &mut Player,
    terrain: &Terrain,
    trace: &[Footstep],
    care: Care,
    mut note: impl FnMut(&Footstep, Option<Picture>),
) -> Option<Stop> {
    for footstep in trace {
        if footstep.is_skipped {
            note(footstep, None);
            continue;
        }
        let is_optional = care == Care::Quick && footstep.origin != Origin::Flow;
        let brief =
            footstep.waypoint.map_or(Patience::Brief(Duration::ZERO), |index| terrain.path.waypoints[index].patience);
        let actions = player.actions;
        match terrain.play(player, footstep, if care == Care::Quick { brief } else { Patience::Full })? {
            Ok(_) => note(footstep, player.picture_before()),
            Err(Stop::Stuck { .. }) if is_optional && player.actions == actions => {}
            Err(stop @ Stop::Failed { acted: false, .. }) => return Some(stop),
            Err(stop) => {
                note(footstep, player.picture_before());
                return Some(stop);
            }
        }
    }
    player.linger().err()
}
