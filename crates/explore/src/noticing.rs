//! Books what a run comes across, and rewards it for what is new.

use deviate_events::Origin;
use deviate_play::lock;

use crate::census::Species;
use crate::outing::{End, Outing};
use crate::trace::Footstep;
use crate::{identity, reward};

impl Outing<'_> {
    pub(crate) fn look_around(&mut self) {
        let state = identity::state(self.player.screen());
        self.sightings.insert((Species::Screen, state));
        if lock(self.discovery).census.see(Species::Screen, state) && !self.terrain.path.states.contains(&state) {
            self.score.discovery += reward::NEW_SCREEN;
            self.keep_last_deviation();
        }
    }

    /// New code earns points wherever it runs. The last moves are inherited only if it surely `is_their_doing`.
    pub(crate) fn count_functions(&mut self, is_their_doing: bool) -> Result<(), End> {
        let functions = self.player.coverage().map_err(|error| End::from(self.player.stop_for(error)))?;
        let census = &mut lock(self.discovery).census;
        let new = functions.iter().filter(|&&function| census.see(Species::Function, function)).count() as u64;
        self.sightings.extend(functions.into_iter().map(|function| (Species::Function, function)));
        if new > 0 && !self.played.is_empty() {
            self.score.discovery += (new * reward::NEW_FUNCTION).min(reward::NEW_SCREEN);
            if is_their_doing {
                self.keep_last_deviation();
            }
        }
        Ok(())
    }

    fn keep_last_deviation(&mut self) {
        let place = |codon: &usize| codon / self.gene.moves_per_place;
        let last_place = self.played.last().map(place);
        self.stepping_stones.extend(self.played.iter().filter(|codon| Some(place(codon)) == last_place));
    }

    /// Puts an action that has just been taken on the map.
    pub(crate) fn chart(&mut self, footstep: &Footstep) {
        let atlas = &mut lock(self.discovery).atlas;
        if let Some(widget) = self.player.widget_of_last_action() {
            atlas.note_use(widget, self.player.window_of_last_action(), &self.typed);
        }
        let place = atlas.visit(self.player.screen(), self.terrain, &self.typed);
        match self.place.replace(place) {
            // A step of the flow that leads off the happy path does so because of a stray.
            Some(from) if footstep.origin == Origin::Flow => atlas.go(from, place, &footstep.step, Origin::Stray),
            Some(from) => atlas.go(from, place, &footstep.step, footstep.origin),
            None => atlas.note_start(place),
        }
    }
}
