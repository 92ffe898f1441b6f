//! The ways to make a trace smaller. Whether it still fails is for the shrinker to find out.

use std::collections::BTreeSet;

use deviate_events::Origin;

use crate::path::{HappyPath, commits};
use crate::trace::{self, Footstep, Trace};

pub(crate) fn detours(trace: &[Footstep], protected: Option<usize>) -> Vec<usize> {
    let numbers: BTreeSet<usize> = trace.iter().map(|footstep| footstep.detour).collect();
    numbers.into_iter().filter(|&detour| detour > 0 && Some(detour) != protected).collect()
}

/// The indexes of the steps that are not the flow's own.
pub(crate) fn loose_steps(trace: &[Footstep], protected: Option<usize>) -> Vec<usize> {
    let is_loose = |&index: &usize| match trace[index].origin {
        Origin::Flow => false,
        Origin::Stray => true,
        Origin::Return => Some(trace[index].detour) != protected,
    };
    (0..trace.len()).filter(is_loose).collect()
}

fn restored(skipped: &Footstep) -> Footstep {
    Footstep { is_skipped: false, detour: 0, ..skipped.clone() }
}

fn replaces(stray: &Footstep, skipped: &Footstep) -> bool {
    let widget = |footstep: &'_ Footstep| footstep.step.target().map(|(target, _)| target.clone());
    stray.origin == Origin::Stray && stray.detour == skipped.detour && widget(stray) == widget(skipped)
}

/// Drops whole deviations with their ways back, and brings back the steps of the flow that they replaced.
pub(crate) fn without_detours(trace: &[Footstep], dropped: &[usize]) -> Trace {
    let keep = |footstep: &Footstep| match footstep.detour {
        detour if !dropped.contains(&detour) => Some(footstep.clone()),
        _ => footstep.is_skipped.then(|| restored(footstep)),
    };
    trace.iter().filter_map(keep).collect()
}

pub(crate) fn without_steps(trace: &[Footstep], dropped: &[usize]) -> Trace {
    (0..trace.len()).filter(|index| !dropped.contains(index)).map(|index| trace[index].clone()).collect()
}

/// The undisturbed flow with just these strays in it.
pub(crate) fn with_only(trace: &[Footstep], kept: &[usize], protected: Option<usize>) -> Trace {
    let loose = loose_steps(trace, protected);
    let keep = |(index, footstep): (usize, &Footstep)| {
        if footstep.is_skipped && !kept.iter().any(|&stray| replaces(&trace[stray], footstep)) {
            Some(restored(footstep))
        } else {
            (kept.contains(&index) || !loose.contains(&index)).then(|| footstep.clone())
        }
    };
    trace.iter().enumerate().filter_map(keep).collect()
}

/// The flow's own step, if it was skipped at `index`, in place of the strays on its widget.
pub(crate) fn with_step_restored(trace: &[Footstep], index: usize) -> Option<Trace> {
    let skipped = trace.get(index).filter(|footstep| footstep.is_skipped)?;
    let mut candidate = trace.to_vec();
    candidate[index] = restored(skipped);
    candidate.retain(|other| !replaces(other, skipped));
    Some(candidate)
}

/// Going back, reloading and clicking too early may all come down to sending a form without some of its values.
pub(crate) fn as_omission(trace: &[Footstep], path: &HappyPath) -> Option<Trace> {
    let mut latest = trace::played(trace).rev();
    let last = latest.next().filter(|last| commits(&last.step))?;
    let end = path.waypoints.iter().position(|waypoint| waypoint.step == last.step)?;
    let entered: Vec<&Footstep> = latest.take_while(|footstep| footstep.step.is_input()).collect();
    let footstep = |index: usize| {
        let step = &path.waypoints[index].step;
        let is_skipped = path.stage(end).contains(&index)
            && step.is_input()
            && entered.iter().all(|footstep| footstep.step.target() != step.target());
        Footstep { detour: is_skipped.into(), is_skipped, ..Footstep::of_flow(path, index) }
    };
    let candidate: Trace = (0..=end).map(footstep).filter(|footstep| !footstep.is_expectation()).collect();
    trace::deviates(&candidate).then_some(candidate)
}

/// The stray that set the failure off, with the typing that it sent.
pub(crate) fn last_move(trace: &[Footstep]) -> Vec<usize> {
    let is_stray = |&index: &usize| trace[index].origin == Origin::Stray;
    let Some(last) = trace.len().checked_sub(1).filter(is_stray) else { return Vec::new() };
    let typing = last.checked_sub(1).filter(|index| is_stray(index) && trace[*index].step.is_input());
    typing.filter(|_| commits(&trace[last].step)).into_iter().chain([last]).collect()
}

/// Without the steps that put back a field which no stray changes any more.
pub(crate) fn without_idle_restoring(trace: &[Footstep]) -> Trace {
    let is_changed = |restoring: &Footstep| {
        trace.iter().any(|other| other.origin == Origin::Stray && other.step.target() == restoring.step.target())
    };
    let is_idle = |footstep: &&Footstep| {
        footstep.origin == Origin::Return
            && footstep.waypoint.is_none()
            && footstep.step.is_input()
            && !is_changed(footstep)
    };
    trace.iter().filter(|footstep| !is_idle(footstep)).cloned().collect()
}

/// With the novice's values undone, or if there are none, with every stray undone.
pub(crate) fn without_cause(trace: &[Footstep]) -> Trace {
    let loose = loose_steps(trace, None);
    let is_value = |&index: &usize| trace[index].origin == Origin::Stray && trace[index].step.is_input();
    let has_values = loose.iter().any(is_value);
    let kept: Vec<usize> = loose.iter().copied().filter(|index| has_values && !is_value(index)).collect();
    with_only(trace, &kept, None)
}
