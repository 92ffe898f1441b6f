//! Makes a failing trace smaller in passes, keeping the same failure.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Instant;

use deviate_events::{Check, Origin};
use deviate_flow::{Step, Template};
use deviate_screen::DriverError;

use crate::identity::{Key, key};
use crate::moves::Input;
use crate::path::commits;
use crate::replay::{Care, Failure, Replayer};
use crate::shrink_text;
use crate::trace::{self, Footstep, Trace};

const MOST_REPLAYS: usize = 150;

pub(crate) struct Shrinker<'a, 'b> {
    replayer: &'a mut Replayer<'b>,
    pub best: Failure,
    deadline: Option<Instant>,
    replays: usize,
    /// The budget ran out with something still to try.
    pub was_cut_short: bool,
}

fn fingerprint(trace: &[Footstep]) -> Key {
    key(trace::played(trace).map(|footstep| &footstep.step).collect::<Vec<_>>())
}

/// Drops a whole deviation with its way back, and brings back the steps of the flow that it replaced.
fn without_detours(trace: &[Footstep], dropped: &[usize]) -> Trace {
    let keep = |footstep: &Footstep| match footstep.detour {
        detour if !dropped.contains(&detour) => Some(footstep.clone()),
        _ => footstep.is_skipped.then(|| Footstep { is_skipped: false, detour: 0, ..footstep.clone() }),
    };
    trace.iter().filter_map(keep).collect()
}

fn detours(trace: &[Footstep], protected: Option<usize>) -> Vec<usize> {
    let numbers: BTreeSet<usize> = trace.iter().map(|footstep| footstep.detour).collect();
    numbers.into_iter().filter(|&detour| detour > 0 && Some(detour) != protected).collect()
}

/// The indexes of the steps that are not the flow's own.
fn loose_steps(trace: &[Footstep], protected: Option<usize>) -> Vec<usize> {
    let is_loose = |&index: &usize| match trace[index].origin {
        Origin::Flow => false,
        Origin::Stray => true,
        Origin::Return => Some(trace[index].detour) != protected,
    };
    (0..trace.len()).filter(is_loose).collect()
}

fn without_steps(trace: &[Footstep], dropped: &[usize]) -> Trace {
    (0..trace.len()).filter(|index| !dropped.contains(index)).map(|index| trace[index].clone()).collect()
}

#[derive(Clone, Copy)]
enum Effort {
    Guess,
    Thorough,
}

impl<'a, 'b> Shrinker<'a, 'b> {
    pub fn new(replayer: &'a mut Replayer<'b>, failure: Failure, deadline: Option<Instant>) -> Self {
        Self { replayer, replays: 0, best: failure, deadline, was_cut_short: false }
    }

    /// Keeps the candidate if it fails in the same way.
    fn accepts(&mut self, candidate: Trace) -> Result<bool, DriverError> {
        let print = fingerprint(&candidate);
        if print == fingerprint(&self.best.trace) {
            self.best.trace = candidate;
            return Ok(true);
        }
        if self.best.passing.contains(&print) {
            return Ok(false);
        }
        self.replays += 1;
        self.was_cut_short |=
            self.replays > MOST_REPLAYS || self.deadline.is_some_and(|deadline| Instant::now() > deadline);
        if self.was_cut_short {
            return Ok(false);
        }
        match self.replayer.replay(&self.best, &candidate, Care::Quick) {
            Ok(Some(failure)) => self.best = failure,
            Err(DriverError::Interrupted) => return Err(DriverError::Interrupted),
            Ok(None) | Err(_) => {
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

    /// Leaves only the strays that the failure needs, which is what tells one cause from another.
    pub fn isolate(&mut self) -> Result<(), DriverError> {
        let protected = self.protected_detour();
        self.drop_needless(|trace| detours(trace, protected), without_detours)?;
        self.restore_skipped_steps()?;
        self.drop_needless(|trace| loose_steps(trace, protected), without_steps)?;
        self.restore_skipped_steps()?;
        if protected.is_none() {
            self.leave_out_instead()?;
            // A way back that the failure needs is part of its cause.
            let ways_back =
                self.best.trace.iter_mut().filter(|step| step.origin == Origin::Return && step.waypoint.is_none());
            ways_back.for_each(|footstep| footstep.origin = Origin::Stray);
        }
        (0..self.best.trace.len()).rev().try_for_each(|index| self.simplify(index, Effort::Guess))
    }

    /// Makes an isolated failure as short as it will go.
    pub fn polish(&mut self) -> Result<(), DriverError> {
        self.drop_neighbours()?;
        self.trim()?;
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

    /// Going back, reloading and clicking too early may all come down to sending a form without some of its values.
    fn leave_out_instead(&mut self) -> Result<(), DriverError> {
        let path = &self.replayer.terrains[self.best.terrain].path;
        let mut latest = trace::played(&self.best.trace).rev();
        let Some(last) = latest.next().filter(|last| commits(&last.step)) else { return Ok(()) };
        let Some(end) = path.waypoints.iter().position(|waypoint| waypoint.step == last.step) else { return Ok(()) };
        let entered: Vec<&Footstep> = latest.take_while(|footstep| footstep.step.is_input()).collect();
        let footstep = |index: usize| {
            let step = path.waypoints[index].step.clone();
            let is_skipped = path.stage(end).contains(&index)
                && step.is_input()
                && entered.iter().all(|footstep| footstep.step.target() != step.target());
            Footstep {
                step,
                origin: Origin::Flow,
                detour: is_skipped.into(),
                waypoint: Some(index),
                is_skipped,
                note: "",
            }
        };
        let candidate: Trace = (0..=end).map(footstep).collect();
        if candidate.iter().any(|footstep| footstep.is_skipped) {
            self.accepts(candidate)?;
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
        (0..self.best.trace.len()).rev().try_for_each(|index| self.restore_skipped(index))
    }

    /// Tries the flow's own step in place of the strays on its widget.
    fn restore_skipped(&mut self, index: usize) -> Result<(), DriverError> {
        let Some(skipped) = self.best.trace.get(index).filter(|footstep| footstep.is_skipped).cloned() else {
            return Ok(());
        };
        let mut candidate = self.best.trace.clone();
        candidate[index] = Footstep { is_skipped: false, detour: 0, ..skipped.clone() };
        candidate.retain(|other| {
            !(other.origin == Origin::Stray
                && other.detour == skipped.detour
                && other.step.target() == skipped.step.target())
        });
        self.accepts(candidate).map(drop)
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
                let Some(text) = text.as_literal() else { return Ok(()) };
                let length = self.best.trace.len();
                // A value that makes the failure come sooner shortens the trace, and may take this step with it.
                let fails = |text: &str| {
                    let step = Step::Fill(target.clone(), Template::literal(text));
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

    /// Drops the steps of the flow itself that the failure doesn't need: whole stages first, then single steps.
    fn trim(&mut self) -> Result<(), DriverError> {
        if self.best.problem.check == Check::DeadEnd {
            return Ok(());
        }
        let length = self.best.trace.len();
        let mut end = length.saturating_sub(1);
        while end > 1 {
            let start = self.best.trace[..end - 1]
                .iter()
                .rposition(|footstep| commits(&footstep.step) && !footstep.is_skipped)
                .map_or(1, |commit| commit + 1);
            let is_the_flows = |footstep: &Footstep| footstep.origin != Origin::Stray && !footstep.is_skipped;
            let stage = start.max(1)..end;
            let is_whole = stage.len() > 1 && self.best.trace[stage.clone()].iter().all(is_the_flows);
            if !(is_whole && self.accepts_without(stage.clone())?) {
                for index in stage.clone().rev() {
                    if self.best.trace.get(index).is_some_and(is_the_flows) {
                        self.accepts_without(index..index + 1)?;
                    }
                }
            }
            end = stage.start.min(self.best.trace.len());
        }
        if self.best.trace.len() < length { self.drop_strays_again() } else { Ok(()) }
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
