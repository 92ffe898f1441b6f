//! What every run of one flow shares, and the one place where a search's steps are played.

use std::sync::{Arc, Mutex};

use deviate_events::{Check, Origin, Problem};
use deviate_flow::Step;
use deviate_play::{Guard, Patience, Played, Player, Setup, Stop};
use deviate_screen::{Fence, Screen, Signal};

use crate::Settings;
use crate::experience::Experience;
use crate::path::HappyPath;
use crate::sign_in::SignIn;
use crate::trace::Footstep;

pub(crate) struct Terrain<'a> {
    pub path: HappyPath,
    pub guard: Arc<Guard>,
    pub experience: Mutex<Experience>,
    pub sign_in: Option<SignIn>,
    pub setup: &'a Setup,
    pub settings: &'a Settings,
}

impl<'a> Terrain<'a> {
    pub fn new(path: HappyPath, setup: &'a Setup, settings: &'a Settings) -> Self {
        Self {
            guard: Arc::new(Guard::new(setup, &settings.avoid, &settings.permit, &path.precedent())),
            experience: Mutex::default(),
            sign_in: SignIn::of(&path).filter(|_| settings.reuses_sign_in),
            path,
            setup,
            settings,
        }
    }

    /// Shrinking may have moved the focus since the search chose to press Enter.
    fn may_stray(&self, screen: &Screen, step: &Step) -> bool {
        let focus =
            || screen.widgets.iter().position(|widget| widget.focused).filter(|_| *step == Step::press("Enter"));
        self.guard.is_inside(&screen.url) && focus().is_none_or(|field| self.guard.permits_enter(screen, field))
    }

    /// Returns nothing if the fence had to step in: `deviate run`, which has none, would not do the same.
    pub fn play(&self, player: &mut Player, footstep: &Footstep, patience: Patience) -> Option<Result<Played, Stop>> {
        if footstep.origin == Origin::Stray && !self.may_stray(player.screen(), &footstep.step) {
            let problem = Problem::new(Check::Step, "strays may not do this here", "");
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
