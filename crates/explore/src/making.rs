//! Makes one move of a deviation, and scores it.

use std::time::Duration;

use deviate_events::Origin;
use deviate_flow::Step;
use deviate_play::{Patience, Played, lock};
use deviate_screen::{Signal, Widget, tidy};

use crate::census::Species;
use crate::corpus::Memory;
use crate::discovery::{self, Attempt};
use crate::identity::{self, Key};
use crate::moves::{Input, Offer, Then};
use crate::offers::hides_choices;
use crate::outing::{Change, End, Outing};
use crate::persona::Effect;
use crate::reward;
use crate::trace::Footstep;

/// The last thing that was done, by the novice or by the flow.
pub(crate) struct LastMove {
    pub key: Key,
    pub window: String,
    pub steps: Vec<Step>,
    /// The last widget that it used, as it was before.
    pub widget: Option<Widget>,
}

impl Outing<'_> {
    /// Returns whether the move took the place of the flow's next step, which ends the deviation.
    pub(crate) fn make_move(&mut self, index: usize, offers: &[Offer]) -> Result<bool, End> {
        let codon = self.gene.codons[index];
        let offer = &offers[codon.widget as usize % offers.len()];
        let (input, values) = offer.inputs[codon.input as usize % offer.inputs.len()];
        let screen = self.player.screen();
        let (window, state, text) = (screen.window(), identity::state(screen), screen.text());
        let chosen = offer
            .widgets
            .get(codon.value as usize % offer.widgets.len().max(1))
            .copied()
            .filter(|_| input != Input::TryOptions);
        let widget = chosen.map(|index| screen.widgets[index].clone());
        let particulars = discovery::particulars(screen, offer, (input, values), codon.value);
        let label = self.terrain.setup.secrets.scrub(offer.label(screen));
        self.memories.push((index, Memory { widget: label, input, value: codon.value }));
        let mut steps = self.steps_for(input, chosen, offer, codon.value);
        let attempt = Attempt { purpose: offer.purpose, input, state, after: self.after(), particulars, exposure: 1.0 };
        let tried_new_options = self.begin(attempt);

        let next = self.next_waypoint();
        let points = self.score_by_the_table(widget.as_ref(), &window);
        let rejoins = match input {
            Input::ClickAndDecline | Input::Hover => false,
            Input::Skip | Input::Hurry(Then::Back | Then::Reload) => true,
            _ => points == reward::REJOINED,
        };
        if rejoins && next.is_some_and(|next| matches!(next.step, Step::Click(_)) && steps == [next.step.clone()]) {
            return Ok(true);
        }
        if rejoins {
            self.skip_to(self.cursor + 1);
        }
        let mut used = self.take_strays(&steps, input, offer.purpose)?;
        if let (Input::Choose(setting), true) = (input, used.iter().any(hides_choices))
            && let Some(pick) = self.picking(setting)
        {
            self.take_stray(&pick, input)?;
            steps.push(pick);
        }

        let screen = self.player.screen();
        let effect = Effect {
            was_answered: screen.text() != text,
            changed_window: screen.window() != window,
            changed_layout: identity::state(screen) != state,
            tried_new_options,
        };
        let mut personas = self.terrain.settings.personas.iter();
        if personas.any(|persona| persona.makes(input, widget.as_ref()) && persona.is_rewarded_by(effect)) {
            self.score.discovery += reward::IN_CHARACTER;
        }
        if input.is_kept() && steps.iter().all(Step::is_input) && !effect.was_answered {
            self.unsent.add(&mut self.attempts, &used, screen);
        }
        // Doing a thing a third time, or undoing an undo, is a move of its own.
        let key = identity::key((offer.purpose, matches!(input, Input::Choose(_)).then_some(input)));
        self.last_move = Some(LastMove { key, window, steps, widget: used.pop() });
        Ok(matches!(input, Input::Hurry(Then::GoOn)) || (rejoins && !matches!(input, Input::Hurry(_))))
    }

    /// Returns whether it tries anything in particular for the first time.
    fn begin(&mut self, attempt: Attempt) -> bool {
        let mut discovery = lock(self.discovery);
        let is_untried = attempt.keys().any(|key| discovery.freshness(key) == 1.0);
        if discovery.begin(&attempt) {
            self.score.discovery += reward::NEW_INPUT;
        }
        self.sightings.insert((Species::Input, identity::key((attempt.purpose, attempt.input))));
        self.attempts.push(attempt);
        is_untried
    }

    /// Returns the points of the paper's pullback table.
    fn score_by_the_table(&mut self, used: Option<&Widget>, window: &str) -> u64 {
        let names_agree = |wanted: &Widget| {
            used.is_some_and(|used| used.role == wanted.role && tidy(used.label()) == tidy(wanted.label()))
        };
        let points = self.next_waypoint().map_or(0, |next| {
            reward::pullback(
                next.step.is_action() && next.widget.as_ref().is_some_and(names_agree),
                next.window == window,
            )
        });
        let stays = self.last_move.as_ref().is_some_and(|last| last.window == window);
        self.moves_in_same_window += usize::from(stays);
        self.score.table += points + if stays { reward::SAME_PLACE } else { 0 };
        points
    }

    /// Returns the widgets that it used. A step that may not or could not be done ends the move.
    fn take_strays(&mut self, steps: &[Step], input: Input, purpose: Key) -> Result<Vec<Widget>, End> {
        let mut used = Vec::new();
        for step in steps {
            let Some(played) = self.take_stray(step, input)? else { break };
            used.extend(played.widget);
            for signal in &played.signals {
                match signal {
                    Signal::Dialog { asks: true, .. } => drop(lock(self.discovery).asking.insert(purpose)),
                    Signal::FileChooser => drop(lock(self.discovery).choosing.insert(purpose)),
                    _ => {}
                }
            }
        }
        Ok(used)
    }

    fn take_stray(&mut self, step: &Step, input: Input) -> Result<Option<Played>, End> {
        let footstep = Footstep {
            step: step.clone(),
            origin: Origin::Stray,
            detour: self.detour,
            waypoint: None,
            is_skipped: false,
            note: if input.is_kept() && !step.is_input() { "sends it off" } else { input.note() },
        };
        let Ok(played) = self.take(footstep, Patience::Brief(Duration::ZERO))? else { return Ok(None) };
        if let Some(before) = played.widget.clone().filter(|_| step.is_input()) {
            let is_kept = input.is_kept();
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
