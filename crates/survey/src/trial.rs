//! Plays the plan once, with some values asked for, and notes what each field offered.

use deviate_derive::form::{SKIP, spell};
use deviate_flow::Step;
use deviate_play::{Patience, Player, Stop};
use deviate_screen::{Driver, DriverError, Freshness, Screen, WidgetId};

use crate::check::is_skipped;
use crate::control::Kind;
use crate::newcomers::Newcomer;
use crate::offer::Offer;
use crate::plan::{Entry, Plan, Visit};
use crate::record::{Ask, Ending, Purpose, Seen, Trial};
use crate::slot::filled;
use crate::{Task, reading};

struct Run<'a> {
    task: &'a Task<'a>,
    plan: &'a Plan,
    player: Player<'a>,
    trial: Trial,
    visits: Vec<Visit>,
    /// The fields that have been set since the last gate.
    pending: Vec<(usize, WidgetId, Option<String>)>,
}

pub fn play(
    task: &Task,
    plan: &Plan,
    driver: &mut dyn Driver,
    ask: Ask,
) -> Result<(Trial, Vec<Newcomer>), DriverError> {
    let company = task.setup.gate.company_for_verdicts();
    let mut player = Player::start(driver, task.setup, task.script, Freshness::Cleared, company)?;
    player.keeps_screens = true;
    let (seen, held, held_early) = Default::default();
    let trial =
        Trial { ask, seen, held, held_early, ending: Ending::Finished, line: usize::MAX, window: String::new() };
    let mut run = Run { task, plan, player, trial, visits: Vec::new(), pending: Vec::new() };
    run.trial.ending = match run.play_all() {
        Ok(ending) => ending,
        Err(Stop::Stuck { problem, .. }) => Ending::Stuck(problem.message),
        Err(Stop::Failed { problem, .. }) => Ending::Failed(problem.message),
        Err(Stop::Trouble(error)) => return Err(error),
    };
    (task.progress)();
    run.trial.window = run.player.screen().window();
    Ok((run.trial, plan.newcomers(task, &run.visits)))
}

impl Run<'_> {
    fn play_all(&mut self) -> Result<Ending, Stop> {
        let entries = &self.plan.entries;
        let last_slot = entries.iter().rposition(|entry| matches!(entry, Entry::Slot(_)));
        let last_action = self.plan.last_action();
        for (place, entry) in entries.iter().enumerate() {
            self.trial.line = self.plan.line_of(entry);
            self.visits.push(Visit { screen: self.player.screen().clone(), widget: None });
            if entry.is_gate() {
                self.void_lost_values();
                if self.trial.ask.purpose == Purpose::Look && Some(place) > last_slot {
                    return Ok(Ending::Looked);
                }
            }
            let given = self.trial.spelled();
            let value_of = |slot: usize| given.get(&slot).cloned();
            if Some(place) == last_action {
                let closing = self.plan.checks().filter(|check| check.is_closing);
                self.trial.held_early = closing.map(|it| (it.line, it.weigh(&self.player, &value_of))).collect();
            }
            match entry {
                Entry::Step(_, step) if is_skipped(step, &value_of) => {}
                Entry::Step(_, step) => self.act(&filled(step, value_of))?,
                Entry::Check(check) => {
                    drop(self.trial.held.insert(check.line, check.play(&mut self.player, &value_of)?))
                }
                Entry::Slot(number) => self.set(*number)?,
            }
        }
        self.player.linger().map(|()| Ending::Finished)
    }

    fn act(&mut self, step: &Step) -> Result<(), Stop> {
        let patience = match self.trial.ask.purpose {
            Purpose::Usual => Patience::Full,
            _ => Patience::learned(self.plan.longest_wait),
        };
        let played = self.player.play(step, patience, &|_, _| false)?;
        if let Some(visit) = self.visits.pop() {
            self.visits.push(Visit::of(visit.screen, played));
        }
        Ok(())
    }

    fn set(&mut self, number: usize) -> Result<(), Stop> {
        let slot = &self.plan.slots[number];
        let Some(control) = reading::find(&mut self.player, slot)? else {
            self.trial.seen.insert(number, Seen { offer: Offer::absent(), given: SKIP.to_owned() });
            return Ok(());
        };
        let id = self.player.screen().widgets[control.index].id;
        let (mut offer, opener) = reading::offer(self.task, self.plan, &mut self.player, slot, &control)?;
        if slot.is_restless {
            offer.freeze(slot);
        }
        offer.add_documented(slot);
        let before = (slot.mark.kind != Kind::Text).then(|| self.player.screen().clone());
        let given = self.trial.ask.value_for(number, &offer);
        self.trial.seen.insert(number, Seen { offer, given: given.clone() });
        if given == SKIP {
            self.visits.last_mut().into_iter().for_each(|visit| visit.widget = Some(id));
            opener.map_or(Ok(()), |opener| reading::close_list(&mut self.player, &opener))?;
        } else {
            self.act(&filled(&slot.step, |_| Some(spell(&given))))?;
        }
        before.iter().for_each(|before| self.follow_limits(before));
        let held = self.player.screen().widgets.iter().find(|it| it.id == id).and_then(|it| it.value.clone());
        self.pending.push((number, id, held));
        Ok(())
    }

    /// A choice may move the limits of a field that was filled in before it. Texts are not followed in this way: the
    /// ends of a period limit each other, and would bring out new values without end.
    fn follow_limits(&mut self, before: &Screen) {
        for (number, id, _) in &self.pending {
            let slot = &self.plan.slots[*number];
            let [old, new] = [before, self.player.screen()].map(|it| it.widgets.iter().find(|it| it.id == *id));
            if let (Some(old), Some(new), Some(seen)) = (old, new, self.trial.seen.get_mut(number))
                && slot.mark.kind == Kind::Text
                && !slot.is_restless
                && (&old.field, old.required) != (&new.field, new.required)
            {
                seen.offer = reading::text_offer(&self.player, slot, new);
                seen.offer.add_documented(slot);
            }
        }
    }

    /// A bad value in a field that a later one has hidden or overwritten never reaches the app.
    fn void_lost_values(&mut self) {
        for (slot, id, held) in self.pending.drain(..) {
            let is_there =
                self.player.screen().widgets.iter().any(|it| it.id == id && !it.disabled && it.value == held);
            if let Some(seen) = self.trial.seen.get_mut(&slot).filter(|_| !is_there) {
                seen.offer.negative.clear();
                seen.offer.is_lost = true;
            }
        }
    }
}
