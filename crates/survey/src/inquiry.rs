//! Decides what to play next, until every value has been tried and every field's offer is explained.

use std::collections::BTreeSet;

use deviate_derive::form::SKIP;
use deviate_play::{Player, Workers, again_if_lost};
use deviate_screen::{DriverError, Freshness};

use crate::control::Kind;
use crate::dependence::Dependence;
use crate::plan::Plan;
use crate::record::{Ask, Ending, Purpose, Seen, Settings, Trial};
use crate::{Halt, Task, mixing, trial};

pub const MOST_TRIALS: usize = 400;

pub struct Survey<'a> {
    pub(crate) task: &'a Task<'a>,
    pub(crate) plan: Plan,
    /// The first has the flow's own values.
    pub(crate) trials: Vec<Trial>,
    pub(crate) is_cut_short: bool,
}

impl<'a> Survey<'a> {
    pub fn make(task: &'a Task<'a>, workers: &mut Workers) -> Result<Self, Halt> {
        let mut survey = Self { task, plan: first_plan(task, workers)?, trials: Vec::new(), is_cut_short: false };
        survey.settle(workers)?;
        survey.exhaust(workers)?;
        let known = survey.trials.len();
        let choices = survey.kept_choices();
        let mixes = mixing::mixes(&choices.iter().map(|(slot, value)| (*slot, value.as_str())).collect::<Vec<_>>());
        survey.play(mixes, workers)?;
        survey.play(survey.dissections(known), workers)?;
        survey.exhaust(workers)?;
        Ok(survey)
    }

    /// Plays the flow's own values twice more. What a field offers must not change by that alone.
    fn settle(&mut self, workers: &mut Workers) -> Result<(), Halt> {
        let usual = Ask { settings: Settings::new(), purpose: Purpose::Usual };
        for _ in 0..2 {
            self.play(vec![usual.clone()], workers)?;
            let Some(trial) = self.trials.last() else { continue };
            let failure =
                if let Ending::Failed(message) = &trial.ending { Some((trial.line, message.clone())) } else { None };
            if let Some((line, message)) = failure.or_else(|| trial.refusal(&self.plan, &self.trials[0])) {
                return Err(Halt::Fails { line, message, has_passed: true });
            }
        }
        let Some(again) = self.trials.pop() else { return Ok(()) };
        let has_changed = |(slot, seen): &(&usize, &Seen)| {
            self.trials[0].seen.get(slot).is_some_and(|first| first.offer.content() != seen.offer.content())
        };
        let restless: Vec<usize> = again.seen.iter().filter(has_changed).map(|(slot, _)| *slot).collect();
        restless.into_iter().for_each(|slot| self.freeze(slot));
        Ok(())
    }

    /// Gives up on varying a field whose offer changes by itself, or its changes would be put down to other fields.
    fn freeze(&mut self, slot: usize) {
        self.plan.slots[slot].is_restless = true;
        self.trials.retain(|trial| trial.ask.purpose != Purpose::Try(slot));
        for seen in self.trials.iter_mut().filter_map(|trial| trial.seen.get_mut(&slot)) {
            seen.offer.freeze(&self.plan.slots[slot]);
            seen.given.clone_from(&seen.offer.valid[0]);
        }
    }

    pub(crate) fn exhaust(&mut self, workers: &mut Workers) -> Result<(), DriverError> {
        loop {
            let mut asks = self.untried();
            if asks.is_empty() {
                asks = self.further_attempts();
            }
            if asks.is_empty() {
                let sound = self.sound();
                let gaps =
                    |slot| Dependence::of(slot, &self.plan, &sound).gaps(|slot, value| self.is_kept(slot, value));
                asks = self.plan.order().flat_map(gaps).collect();
            }
            let count = self.trials.len();
            self.play(asks, workers)?;
            if self.trials.len() == count {
                return Ok(());
            }
            while let Some(slot) = self.trials.iter().find_map(Trial::lacking) {
                self.freeze(slot);
            }
        }
    }

    /// A run that comes upon new fields is played again, with steps for those.
    fn play(&mut self, asks: Vec<Ask>, workers: &mut Workers) -> Result<(), DriverError> {
        let mut waiting: Vec<Ask> = Vec::new();
        for ask in asks {
            let is_known = waiting.contains(&ask) || self.trials.iter().any(|trial| trial.ask == ask);
            waiting.extend((!is_known || ask.purpose == Purpose::Usual).then_some(ask));
        }
        let room = MOST_TRIALS.saturating_sub(self.trials.len());
        self.is_cut_short |= waiting.len() > room;
        waiting.truncate(room);
        while !waiting.is_empty() {
            let (task, plan) = (self.task, &self.plan);
            let played =
                workers.map(std::mem::take(&mut waiting), |driver, ask| match task.setup.interrupt.is_raised() {
                    true => Err(DriverError::Interrupted),
                    false => again_if_lost(|| trial::play(task, plan, driver, ask.clone())),
                });
            let (mut newcomers, mut doubted) = (Vec::new(), Vec::new());
            for (trial, found) in played.into_iter().collect::<Result<Vec<_>, _>>()? {
                if found.is_empty() {
                    self.trials.push(trial);
                } else {
                    newcomers.extend(found);
                    doubted.push(trial);
                }
            }
            let first_new = self.plan.slots.len();
            if self.plan.admit(newcomers, !self.trials.is_empty()) {
                self.trials.iter_mut().for_each(|trial| trial.catch_up(&self.plan, first_new));
                waiting = doubted.into_iter().map(|trial| trial.ask).collect();
            } else {
                self.trials.extend(doubted);
            }
        }
        Ok(())
    }

    /// Each value that is on offer and has not been played, among the values that first brought it out.
    fn untried(&self) -> Vec<Ask> {
        let (mut asks, mut asked) = (Vec::new(), BTreeSet::new());
        for trial in self.sound() {
            for (slot, seen) in &trial.seen {
                let values =
                    seen.offer.valid.iter().filter(|it| !self.is_tried(*slot, it) && asked.insert((*slot, *it)));
                asks.extend(values.map(|value| trial.varied(*slot, value, Purpose::Try(*slot))));
            }
        }
        asks
    }

    /// The options and ticks that a row may have in place of the flow's own.
    fn kept_choices(&self) -> BTreeSet<(usize, String)> {
        let given =
            self.sound().into_iter().flat_map(|trial| &trial.seen).map(|(slot, seen)| (*slot, seen.given.clone()));
        let is_choice = |(slot, value): &(usize, String)| {
            self.plan.slots[*slot].mark.kind != Kind::Text
                && value != SKIP
                && self.trials[0].given(*slot) != Some(value)
        };
        given.filter(is_choice).collect()
    }

    /// Takes back one value at a time from each mix that showed what the first `known` trials don't explain.
    fn dissections(&self, known: usize) -> Vec<Ask> {
        let earlier: Vec<&Trial> = self.trials[..known].iter().filter(|trial| self.is_sound(trial)).collect();
        let mut asks = Vec::new();
        for slot in self.plan.order() {
            let (dependence, mut offers) = (Dependence::of(slot, &self.plan, &earlier), BTreeSet::new());
            let surprises = self.trials[known..].iter().filter(|trial| dependence.is_surprised_by(trial));
            for trial in surprises.filter(|trial| offers.insert(trial.seen[&slot].offer.content())) {
                for taken_back in trial.ask.settings.keys() {
                    let mut ask = trial.ask.clone();
                    ask.settings.remove(taken_back);
                    asks.push(ask);
                }
            }
        }
        asks
    }
}

fn first_plan(task: &Task, workers: &mut Workers) -> Result<Plan, Halt> {
    let company = task.setup.gate.company_for_verdicts();
    let (performance, window) = again_if_lost(|| {
        let mut player = Player::start(workers.first(), task.setup, task.script, Freshness::New, company)?;
        player.keeps_screens = true;
        Ok((player.perform()?, player.screen().window()))
    })?;
    (task.progress)();
    match performance.outcome.problem {
        Some(problem) => {
            let line = performance.outcome.line.unwrap_or(1);
            Err(Halt::Fails { line, message: problem.message, has_passed: false })
        }
        None => Ok(Plan::new(task, performance.steps, window)),
    }
}
