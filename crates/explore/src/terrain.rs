//! What every run of one flow shares, and the one place where a search's steps are played.

use std::sync::{Arc, Mutex};

use deviate_events::{Check, Origin, Problem};
use deviate_play::{Patience, Played, Player, Setup, Stop};
use deviate_screen::{Fence, Screen, Signal};

use crate::Settings;
use crate::experience::Experience;
use crate::guard::Guard;
use crate::path::HappyPath;
use crate::trace::Footstep;

pub(crate) struct Terrain<'a> {
    pub path: HappyPath,
    pub guard: Arc<Guard>,
    pub experience: Mutex<Experience>,
    pub setup: &'a Setup,
    pub settings: &'a Settings,
}

impl<'a> Terrain<'a> {
    pub fn new(path: HappyPath, setup: &'a Setup, settings: &'a Settings) -> Self {
        Self {
            guard: Arc::new(Guard::new(setup, settings, &path)),
            experience: Mutex::default(),
            path,
            setup,
            settings,
        }
    }

    /// Returns nothing if the fence had to step in: `deviate run`, which has none, would not do the same.
    pub fn play(&self, player: &mut Player, footstep: &Footstep, patience: Patience) -> Option<Result<Played, Stop>> {
        if footstep.origin == Origin::Stray && !self.guard.is_inside(&player.screen().url) {
            let problem = Problem::new(Check::Step, "the page is not the app's", "");
            return Some(Err(Stop::Stuck { problem, refusal: None }));
        }
        // The flow's own steps may go wherever the undisturbed flow went, redirects included.
        let of_flow = self.path.origins.iter().filter(|_| footstep.waypoint.is_some());
        let guard = Arc::clone(&self.guard);
        player.confine(Fence {
            origins: self.guard.origins.iter().chain(of_flow).cloned().collect(),
            declines: Arc::new(move |question| !guard.permits_agreeing(question)),
        });
        // After a stray or a cut, even a target of the flow's may name something that it never meant.
        let waypoint = footstep.waypoint.map(|index| &self.path.waypoints[index]);
        let veto = |screen: &Screen, index: usize| {
            !waypoint.is_some_and(|waypoint| waypoint.means(screen, index)) && !self.guard.permits(screen, index)
        };
        let outcome = player.play(&footstep.step, patience, &veto);
        (!player.signals.contains(&Signal::Fenced)).then_some(outcome)
    }
}
