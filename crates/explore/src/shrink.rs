//! Makes a failing trace smaller in passes, keeping the same failure.

use std::ops::Range;
use std::time::Instant;

use deviate_events::{Check, Origin};
use deviate_flow::{Piece, Step, UNIQUE};
use deviate_play::lock;
use deviate_screen::DriverError;

use crate::cuts::{self, detours, loose_steps, without_detours, without_steps};
use crate::experience::fingerprint;
use crate::moves::Input;
use crate::path::commits;
use crate::replay::{Care, Failure, Replayer};
use crate::shrink_text;
use crate::trace::{self, Footstep, Trace};

const MOST_REPLAYS: usize = 150;

pub(crate) fn is_past(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() > deadline)
}

pub(crate) struct Shrinker<'a, 'b> {
    replayer: &'a mut Replayer<'b>,
    pub best: Failure,
    deadline: Option<Instant>,
    replays: usize,
    /// Dropping the flow's own steps must not leave a flow in which nothing is marked as the cause.
    must_deviate: bool,
    /// The budget ran out with something still to try.
    pub was_cut_short: bool,
}

#[derive(Clone, Copy)]
enum Effort {
    Guess,
    Thorough,
}

impl<'a, 'b> Shrinker<'a, 'b> {
    pub fn new(replayer: &'a mut Replayer<'b>, failure: Failure, deadline: Option<Instant>) -> Self {
        Self { replayer, replays: 0, must_deviate: false, best: failure, deadline, was_cut_short: false }
    }

    /// Keeps the candidate if it fails in the same way.
    fn accepts(&mut self, candidate: Trace) -> Result<bool, DriverError> {
        let print = fingerprint(&candidate);
        if print == fingerprint(&self.best.trace) {
            self.best.trace = candidate;
            return Ok(true);
        }
        let experience = &self.replayer.terrains[self.best.terrain].experience;
        if self.best.passing.contains(&print) || lock(experience).rules_out(&candidate) {
            return Ok(false);
        }
        self.replays += 1;
        self.was_cut_short |= self.replays > MOST_REPLAYS || is_past(self.deadline);
        if self.was_cut_short {
            return Ok(false);
        }
        match self.replayer.replay(&self.best, &candidate, Care::Quick) {
            Ok(Some(failure)) if !self.must_deviate || trace::deviates(&failure.trace) => self.best = failure,
            Err(DriverError::Interrupted) => return Err(DriverError::Interrupted),
            Ok(_) | Err(_) => {
                self.best.passing.insert(print);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn accepts_step(&mut self, index: usize, step: Step) -> Result<bool, DriverError> {
        let mut candidate = self.best.trace.clone();
        let Some(footstep) = candidate.get_mut(index) else { return Ok(false) };
        footstep.step = step;
        self.accepts(candidate)
    }

    fn accepts_without(&mut self, indexes: Range<usize>) -> Result<bool, DriverError> {
        let mut candidate = self.best.trace.clone();
        if indexes.end > candidate.len() {
            return Ok(false);
        }
        candidate.drain(indexes);
        self.accepts(candidate)
    }

    /// A dead end counts only after the novice has put everything right, so those steps must stay.
    fn protected_detour(&self) -> Option<usize> {
        let last_return = self.best.trace.iter().rfind(|footstep| footstep.origin == Origin::Return);
        last_return.filter(|_| self.best.problem.check == Check::DeadEnd).map(|footstep| footstep.detour)
    }

    /// Tries the likeliest strays alone, going by `alike`: the runs that failed the same way. Returns whether a replay failed.
    pub fn guess(&mut self, alike: &[&Failure]) -> Result<bool, DriverError> {
        let (trace, protected) = (self.best.trace.clone(), self.protected_detour());
        let failing: Vec<&[Footstep]> = alike.iter().map(|failure| &failure.trace[..]).collect();
        let suspect = lock(&self.replayer.terrains[self.best.terrain].experience).prime_suspect(&trace, &failing);
        let last_move = cuts::last_move(&trace);
        let with_suspect = last_move.iter().copied().chain(suspect).collect();
        for kept in [last_move, with_suspect].iter().filter(|kept| !kept.is_empty()) {
            let candidate = cuts::with_only(&trace, kept, protected);
            if fingerprint(&candidate) != fingerprint(&trace) && self.accepts(candidate)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Leaves only the strays that the failure needs, which is what tells one cause from another.
    pub fn isolate(&mut self) -> Result<(), DriverError> {
        let protected = self.protected_detour();
        self.drop_needless(|trace| detours(trace, protected), without_detours)?;
        self.restore_skipped_steps()?;
        self.drop_needless(|trace| loose_steps(trace, protected), without_steps)?;
        self.restore_skipped_steps()?;
        (0..self.best.trace.len()).rev().try_for_each(|index| self.simplify(index, Effort::Guess))?;
        if protected.is_none() {
            let path = &self.replayer.terrains[self.best.terrain].path;
            cuts::as_omission(&self.best.trace, path).map(|candidate| self.accepts(candidate)).transpose()?;
            // A way back that the failure needs is part of its cause.
            let ways_back =
                self.best.trace.iter_mut().filter(|step| step.origin == Origin::Return && step.waypoint.is_none());
            ways_back.for_each(|footstep| footstep.origin = Origin::Stray);
        }
        Ok(())
    }

    /// Makes an isolated failure as short as it will go.
    pub fn polish(&mut self) -> Result<(), DriverError> {
        self.must_deviate = trace::deviates(&self.best.trace);
        self.drop_neighbours()?;
        let untrimmed = self.best.clone();
        self.trim(false)?;
        if self.best.trace.len() < untrimmed.trace.len() && self.fails_without_its_cause()? {
            self.best = untrimmed;
            self.trim(true)?;
        }
        self.drop_strays_again()?;
        (0..self.best.trace.len()).rev().try_for_each(|index| self.simplify(index, Effort::Thorough))
    }

    /// Bisects for the first part that the failure needs, then for the next, as few of many parts are.
    fn drop_needless(
        &mut self,
        parts_of: impl Fn(&[Footstep]) -> Vec<usize>,
        without: impl Fn(&[Footstep], &[usize]) -> Trace,
    ) -> Result<(), DriverError> {
        let mut kept = 0;
        let accepts_dropping = |shrinker: &mut Self, kept: usize, count: usize| {
            let dropped: Vec<usize> = parts_of(&shrinker.best.trace).into_iter().skip(kept).take(count).collect();
            shrinker.accepts(without(&shrinker.best.trace, &dropped))
        };
        let left = |shrinker: &Self, kept: usize| parts_of(&shrinker.best.trace).len().saturating_sub(kept);
        while left(self, kept) > 0 {
            let mut suspects = left(self, kept);
            if (kept > 0 || suspects == 1) && accepts_dropping(self, kept, suspects)? {
                break;
            }
            // The cause is most often the last thing that the novice did.
            let mut count = suspects - 1;
            while suspects > 1 {
                suspects = if accepts_dropping(self, kept, count)? { suspects - count } else { count };
                suspects = suspects.min(left(self, kept));
                count = suspects / 2;
            }
            kept += 1;
        }
        Ok(())
    }

    /// Steps often go only together: a link and the Back from it, a dialog and its Cancel.
    fn drop_neighbours(&mut self) -> Result<(), DriverError> {
        let protected = self.protected_detour();
        for size in [3, 2, 1] {
            for end in (size..self.best.trace.len()).rev() {
                let loose = loose_steps(&self.best.trace, protected);
                if loose.len() > size && (end - size..end).all(|index| loose.contains(&index)) {
                    self.accepts_without(end - size..end)?;
                }
            }
        }
        Ok(())
    }

    fn restore_skipped_steps(&mut self) -> Result<(), DriverError> {
        for index in (0..self.best.trace.len()).rev() {
            cuts::with_step_restored(&self.best.trace, index).map(|candidate| self.accepts(candidate)).transpose()?;
        }
        Ok(())
    }

    fn simplify(&mut self, index: usize, effort: Effort) -> Result<(), DriverError> {
        let Some(stray) = self.best.trace.get(index).filter(|footstep| footstep.origin == Origin::Stray) else {
            return Ok(());
        };
        match stray.step.clone() {
            Step::DoubleClick(target) => {
                let mut candidate = self.best.trace.clone();
                (candidate[index].step, candidate[index].note) = (Step::Click(target), Input::Click.note());
                self.accepts(candidate).map(drop)
            }
            Step::Fill(target, text) => {
                if text.variables().any(|name| name != UNIQUE) {
                    return Ok(());
                }
                // The unique part stays, or a replay would find the value taken.
                let unique = text.variables().next().map(|name| Piece::Variable(name.to_owned()));
                let text = &text.substitute(|_| Some(String::new())).to_text();
                let length = self.best.trace.len();
                // A value that makes the failure come sooner shortens the trace, and may take this step with it.
                let fails = |text: &str| {
                    let step = Step::Fill(
                        target.clone(),
                        [Piece::Literal(text.to_owned())].into_iter().chain(unique.clone()).collect(),
                    );
                    Ok(self.best.trace.len() == length && self.accepts_step(index, step)?)
                };
                match effort {
                    Effort::Guess => shrink_text::guess(text, fails).map(drop),
                    Effort::Thorough => shrink_text::shrink(text, fails),
                }
            }
            _ => Ok(()),
        }
    }

    /// Leaving out one of the flow's values may set off another bug that looks the same.
    fn fails_without_its_cause(&mut self) -> Result<bool, DriverError> {
        let control = cuts::without_cause(&self.best.trace);
        let experience = &self.replayer.terrains[self.best.terrain].experience;
        if self.best.problem.check == Check::DeadEnd || lock(experience).rules_out(&control) {
            return Ok(false);
        }
        match self.replayer.replay(&self.best, &control, Care::Quick) {
            Err(DriverError::Interrupted) => Err(DriverError::Interrupted),
            replayed => Ok(!matches!(replayed, Ok(None))),
        }
    }

    /// Drops the steps of the flow itself that the failure doesn't need: whole stages first, then single steps.
    fn trim(&mut self, keeps_values: bool) -> Result<(), DriverError> {
        if self.best.problem.check == Check::DeadEnd {
            // Only the whole flow shows that the app has no reason to hold the step back.
            return self.accepts(cuts::without_idle_restoring(&self.best.trace)).map(drop);
        }
        let mut end = self.best.trace.len().saturating_sub(1);
        while end > 1 {
            let start = self.best.trace[..end - 1]
                .iter()
                .rposition(|footstep| commits(&footstep.step) && !footstep.is_skipped)
                .map_or(1, |commit| commit + 1);
            let is_the_flows = |footstep: &Footstep| footstep.origin != Origin::Stray && !footstep.is_skipped;
            let stage = start.max(1)..end;
            let is_sent = self.best.trace.get(end - 1).is_some_and(|footstep| commits(&footstep.step));
            let is_whole = stage.len() > 1
                && (is_sent || !keeps_values)
                && self.best.trace[stage.clone()].iter().all(is_the_flows);
            if !(is_whole && self.accepts_without(stage.clone())?) {
                for index in stage.clone().rev() {
                    let is_spare =
                        |footstep: &Footstep| is_the_flows(footstep) && !(keeps_values && footstep.step.is_input());
                    if self.best.trace.get(index).is_some_and(is_spare) {
                        self.accepts_without(index..index + 1)?;
                    }
                }
            }
            end = stage.start.min(self.best.trace.len());
        }
        Ok(())
    }

    /// With fewer steps of the flow, a stray that only led past them may go too.
    fn drop_strays_again(&mut self) -> Result<(), DriverError> {
        let strays: Vec<usize> =
            (0..self.best.trace.len()).filter(|&index| self.best.trace[index].origin == Origin::Stray).collect();
        for &index in strays.iter().rev().skip(1) {
            self.accepts_without(index..index + 1)?;
        }
        Ok(())
    }
}
