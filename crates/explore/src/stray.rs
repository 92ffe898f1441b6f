//! A deviation: reads the screen, lets the gene pick a move, and scores it.

use deviate_events::Origin;
use deviate_flow::Step;
use deviate_play::{Patience, Played, lock};
use deviate_screen::{Signal, Widget, tidy};
use rand::RngExt;

use crate::discovery::{self, Attempt};
use crate::identity::{self, Key};
use crate::moves::{self, Input, Offer, Situation};
use crate::outing::{Change, End, Outing};
use crate::trace::Footstep;
use crate::{Mode, Reward, Search, reward};

/// The last thing that was done, by the novice or by the flow.
pub(crate) struct LastMove {
    pub key: Key,
    pub window: String,
    pub steps: Vec<Step>,
    /// The last widget that it used, as it was before.
    pub widget: Option<Widget>,
}

/// Deviations in one run, where the flow has no marks and the gene alone decides.
const USUAL_DEVIATIONS: f64 = 2.5;
const CHANCE_TO_GO_ON: f64 = 0.6;

impl Outing<'_> {
    /// Spends the alleles of one place. Returns whether the novice strayed.
    pub(crate) fn stray(&mut self, place: usize) -> Result<bool, End> {
        let mode = self.terrain.settings.mode;
        let mut moves_made = 0;
        for codon in place * self.gene.moves_per_place..(place + 1) * self.gene.moves_per_place {
            if !self.terrain.guard.is_inside(&self.player.screen().url) {
                break;
            }
            let offers = self.offers()?;
            if !self.decide(codon, place, moves_made, &offers) {
                break;
            }
            self.detour += usize::from(moves_made == 0);
            moves_made += 1;
            self.played.push(codon);
            if self.make_move(codon, &offers)? && mode == Mode::Pullback {
                return Ok(true);
            }
        }
        if moves_made > 0 && mode == Mode::Pullback {
            self.pull_back()?;
        }
        Ok(moves_made > 0)
    }

    fn offers(&mut self) -> Result<Vec<Offer>, End> {
        let terrain = self.terrain;
        let first_target = self
            .last_move
            .as_ref()
            .and_then(|last| last.steps.iter().find_map(Step::target))
            .map(|(target, need)| (target.clone(), need));
        let can_repeat = match first_target {
            Some((target, need)) => self.player.locate(&target, need)?.is_some(),
            None => false,
        };
        let (screen, last) = (self.player.screen(), self.last_move.as_ref());
        let last_widget = last.and_then(|last| last.widget.as_ref());
        let still_there = last_widget.and_then(|before| {
            screen
                .widgets
                .iter()
                .position(|widget| widget.id == before.id && identity::widget(widget) == identity::widget(before))
        });
        let has_focus = matches!(
            self.trace.iter().rfind(|footstep| !footstep.is_skipped).map(|footstep| &footstep.step),
            Some(Step::Fill(..) | Step::Type(..))
        );
        let situation = Situation {
            screen,
            path: &terrain.path,
            guard: &terrain.guard,
            next: terrain.path.waypoints.get(self.cursor).filter(|_| terrain.settings.mode == Mode::Pullback),
            typed: &self.typed,
            repeatable: last
                .filter(|last| can_repeat && last.steps.iter().any(crate::path::commits))
                .map(|last| last.key),
            undoable: last
                .filter(|_| still_there.is_some_and(|index| screen.widgets[index].is_input()))
                .map(|last| last.key),
            focus: still_there.filter(|_| has_focus),
        };
        Ok(situation.offers())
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
            let appeal = lock(self.discovery).steer(codon, screen, offers, after, &mut self.random).min(1.0);
            if settings.mode == Mode::Pullback && chance < 1.0 {
                // A screen that the flow never shows is rarely reached, so what is untried on it is tried at once.
                let is_off_path = !path.states.contains(&identity::state(screen));
                let steered = match moves_made {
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
    fn after(&self) -> Key {
        identity::key(self.attempts.last().map(|attempt| (attempt.purpose, attempt.input)))
    }

    /// Returns whether the move took the place of the flow's next step, which ends the deviation.
    fn make_move(&mut self, index: usize, offers: &[Offer]) -> Result<bool, End> {
        let (path, codon) = (&self.terrain.path, self.gene.codons[index]);
        let offer = &offers[codon.widget as usize % offers.len()];
        let input = offer.inputs[codon.input as usize % offer.inputs.len()];
        let screen = self.player.screen();
        let window = screen.window();
        let chosen = offer
            .widgets
            .get(codon.value as usize % offer.widgets.len().max(1))
            .copied()
            .filter(|_| input != Input::TryOptions);
        let widget = chosen.map(|index| screen.widgets[index].clone());
        let combinations = match input {
            Input::TryOptions => discovery::combinations(screen, &moves::options(screen, offer, codon.value)),
            _ => Vec::new(),
        };
        let attempt = Attempt {
            purpose: offer.purpose,
            input,
            state: identity::state(screen),
            after: self.after(),
            combinations,
        };
        let steps = self.steps_for(input, chosen, offer, codon.value);
        if lock(self.discovery).begin(&attempt) {
            self.score.discovery += reward::NEW_INPUT;
        }
        self.attempts.push(attempt);

        let next = path.waypoints.get(self.cursor).filter(|_| self.terrain.settings.mode == Mode::Pullback);
        let names_agree = |wanted: &Widget| {
            widget.as_ref().is_some_and(|used| used.role == wanted.role && tidy(used.label()) == tidy(wanted.label()))
        };
        let points = next.map_or(0, |next| {
            reward::pullback(
                next.step.is_action() && next.widget.as_ref().is_some_and(names_agree),
                next.window == window,
            )
        });
        self.score.table += points
            + if self.last_move.as_ref().is_some_and(|last| last.window == window) { reward::SAME_PLACE } else { 0 };

        let rejoins = (points == reward::REJOINED && input != Input::ClickAndDecline) || input == Input::Skip;
        let is_flows_own =
            rejoins && next.is_some_and(|next| matches!(next.step, Step::Click(_)) && steps == [next.step.clone()]);
        if is_flows_own {
            return Ok(true);
        }
        if rejoins {
            self.skip_to(self.cursor + 1);
        }
        let mut last_widget = None;
        for step in &steps {
            match self.take_stray(step, input)? {
                Some(played) => last_widget = played.widget.or(last_widget),
                None => break,
            }
            if self.player.signals.iter().any(|signal| matches!(signal, Signal::Dialog { asks: true, .. })) {
                lock(self.discovery).note_asking(offer.purpose);
            }
        }
        // Doing a thing a third time, or undoing an undo, is a move of its own.
        let key = identity::key((offer.purpose, matches!(input, Input::Choose(_)).then_some(input)));
        self.last_move = Some(LastMove { key, window, steps, widget: last_widget });
        Ok(rejoins)
    }

    /// Returns nothing if the step may not or could not be done, which ends the move.
    fn take_stray(&mut self, step: &Step, input: Input) -> Result<Option<Played>, End> {
        let footstep = Footstep {
            step: step.clone(),
            origin: Origin::Stray,
            detour: self.detour,
            waypoint: None,
            is_skipped: false,
            note: if matches!(input, Input::Enter(_)) && !step.is_input() { "sends it off" } else { input.note() },
        };
        let Ok(played) = self.take(footstep, Patience::Brief(std::time::Duration::ZERO))? else { return Ok(None) };
        if let Some(before) = played.widget.clone().filter(|_| step.is_input()) {
            let is_kept = matches!(input, Input::Enter(_) | Input::TryOptions);
            let change = self.changes.entry(identity::widget(&before)).or_insert(Change {
                before,
                is_kept,
                detour: self.detour,
            });
            change.is_kept = is_kept;
        }
        Ok(Some(played))
    }

    /// Leaves out the flow's steps up to `to`, as part of the present detour.
    pub(crate) fn skip_to(&mut self, to: usize) {
        for index in self.cursor.max(self.furthest)..to {
            let footstep = Footstep::of_flow(&self.terrain.path, index);
            if footstep.step.is_action() {
                self.trace.push(Footstep { detour: self.detour, is_skipped: true, ..footstep });
            }
        }
        self.advance(to);
    }

    /// The flow's last stage can be repeated, and its last input undone, like the novice's own.
    pub(crate) fn remember_flow_step(&mut self, index: usize, played: Played) {
        let path = &self.terrain.path;
        let waypoint = &path.waypoints[index];
        if waypoint.step.is_action() {
            let steps = path.waypoints[path.stage(index).start..=index]
                .iter()
                .map(|done| done.step.clone())
                .filter(Step::is_action)
                .collect();
            self.last_move = Some(LastMove {
                key: identity::key(&waypoint.step),
                window: waypoint.window.clone(),
                steps,
                widget: played.widget,
            });
        }
    }
}
