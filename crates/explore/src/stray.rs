//! A deviation: reads the screen, and lets the gene pick moves until it rejoins the flow or runs out.

use deviate_play::lock;
use rand::RngExt;

use crate::identity::{self, Key};
use crate::moves::{Bearing, Offer};
use crate::outing::{End, Outing};
use crate::steering::Steering;
use crate::{Mode, Reward, Search};

/// Deviations in one run, where the flow has no marks and the gene alone decides.
const USUAL_DEVIATIONS: f64 = 2.5;
const CHANCE_TO_GO_ON: f64 = 0.6;

impl Outing<'_> {
    /// Spends the alleles of one place. Returns whether the novice strayed.
    pub(crate) fn stray(&mut self, place: usize) -> Result<bool, End> {
        let mode = self.terrain.settings.mode;
        let (mut moves_made, mut has_rejoined) = (0, false);
        for codon in place * self.gene.moves_per_place..(place + 1) * self.gene.moves_per_place {
            if has_rejoined || self.player.is_hurried() || !self.terrain.guard.is_inside(&self.player.screen().url) {
                break;
            }
            let offers = self.offers()?;
            if offers.is_empty() || !(self.recall(codon, &offers) || self.decide(codon, place, moves_made, &offers)) {
                break;
            }
            self.detour += usize::from(moves_made == 0);
            moves_made += 1;
            self.played.push(codon);
            has_rejoined = self.make_move(codon, &offers)? && mode == Mode::Pullback;
        }
        // Asking takes as long as an action does, and its answer matters only for moves that are not inherited already.
        let is_undecided = self.played.last().is_some_and(|codon| !self.stepping_stones.contains(codon));
        if moves_made > 0 && is_undecided && !has_rejoined {
            self.count_functions(true)?;
        }
        if moves_made > 0 && mode == Mode::Pullback && !has_rejoined {
            self.pull_back()?;
        }
        Ok(moves_made > 0)
    }

    /// Sets the alleles to the move that a gene from the corpus made here, if that is on offer.
    fn recall(&mut self, index: usize, offers: &[Offer]) -> bool {
        let Some(remembered) = self.gene.memories.remove(&index) else { return false };
        let (screen, secrets) = (self.player.screen(), &self.terrain.setup.secrets);
        let found = offers.iter().enumerate().find_map(|(position, offer)| {
            let input = offer.inputs.iter().position(|(input, _)| *input == remembered.input)?;
            (secrets.scrub(offer.label(screen)) == remembered.widget).then_some((position as u32, input as u32))
        });
        let codon = &mut self.gene.codons[index];
        if let Some((widget, input)) = found {
            (codon.urge, codon.widget, codon.input, codon.value) = (0, widget, input, remembered.value);
        }
        found.is_some()
    }

    /// Whether to make another move here. Open alleles are drawn again first, and written back into the gene.
    fn decide(&mut self, index: usize, place: usize, moves_made: usize, offers: &[Offer]) -> bool {
        let (path, settings) = (&self.terrain.path, self.terrain.settings);
        let places_left = path.places.len() - place;
        let chance = match (settings.mode, moves_made) {
            (Mode::Pullback, 0) if path.is_marked => (USUAL_DEVIATIONS / path.places.len() as f64).clamp(0.5, 1.0),
            (Mode::Pullback, 0) => (USUAL_DEVIATIONS / path.places.len() as f64).min(0.8),
            (Mode::Pullback, _) if path.is_marked => 0.8,
            (Mode::Pullback, _) => CHANCE_TO_GO_ON,
            (_, 0) => 1.0 / places_left as f64,
            _ => 1.0,
        };
        let after = self.after();
        let codon = &mut self.gene.codons[index];
        if codon.is_open && settings.search == Search::Genetic && settings.reward == Reward::Discovery {
            let screen = self.player.screen();
            let spoils = |offer: &Offer, input| self.unsent.is_spoiled_by(offer, input, screen);
            let steering = Steering { discovery: &lock(self.discovery), screen, after, spoils: &spoils };
            let best = steering.steer(codon, offers, &mut self.random);
            let appeal = best.unwrap_or(1.0).min(1.0);
            if settings.mode == Mode::Pullback && chance < 1.0 {
                // A screen that the flow never shows is rarely reached, so what is untried on it is tried at once.
                let is_off_path = !path.states.contains(&identity::state(screen));
                let steered = match moves_made {
                    _ if best.is_none() => 1.0,
                    _ if offers[codon.widget as usize].bearing == Bearing::Central && best > Some(1.0) => 0.85,
                    _ if is_off_path => 0.25 + 0.7 * appeal,
                    0 => (self.restlessness * appeal).max(chance * 0.7),
                    _ => 0.25 + 0.4 * appeal,
                };
                codon.urge = if self.random.random_bool(steered) { 0 } else { u32::MAX };
            }
        }
        codon.strays(chance)
    }

    /// What the last stray tried, as the context of the next.
    pub(crate) fn after(&self) -> Key {
        identity::key(self.attempts.last().map(|attempt| (attempt.purpose, attempt.input)))
    }
}
