//! Carries the flow's checks over, and decides whether a path has done the task.

mod carry;
pub(crate) mod deletion;
mod lookalikes;
mod phrases;
pub(crate) mod proof;
mod sameness;

use deviate_events::Candidate;
use deviate_flow::Step;
use deviate_screen::DriverError;
pub(crate) use lookalikes::targets_like;

use self::carry::Carrier;
use crate::deed::Deed;
use crate::progress::Progress;
use crate::search::Halt;
use crate::source::{Duty, Trait};
use crate::task::Context;
use crate::walk::Walk;

/// What it is worth to end the flow here with steps left over, if the closing checks hold.
pub(crate) fn worth(context: &Context, walk: &Walk, progress: &Progress) -> Option<f64> {
    let is_commit_left = progress.ahead(&context.guide).any(|index| context.guide.lessons[index].duty == Duty::Commit);
    if is_commit_left && proof::has_open_form(walk.screen()) {
        return None;
    }
    let closing = closing_checks(context, walk).ok()?;
    let is_caused = |deed: &&Deed| deed.lessons.iter().any(|&it| context.guide.lessons[it].has(Trait::Caused));
    // A check that held before the source's last step can't tell whether that step's work is done.
    Some(1.2 * closing.iter().filter(is_caused).filter_map(|deed| deed.confidence).fold(0.0, f64::max))
}

/// A flow whose checks held all along on its own app can't show that its steps do the same on another.
pub(crate) fn vacuous(context: &Context, given: &[Deed]) -> Option<Halt> {
    let lessons = &context.guide.lessons;
    let has_work = lessons.iter().any(|lesson| lesson.step.is_action() && lesson.duty != Duty::Open);
    let has_proof = lessons.iter().any(|lesson| lesson.has(Trait::Turned));
    let reason = "every check holds on the source without the flow's steps, so none could show that they were carried \
        over. Add one for what the steps bring about";
    let lesson = lessons.iter().rposition(|lesson| matches!(lesson.step, Step::Expect { .. }));
    let is_vacuous = has_work && !has_proof && !context.is_healing && given.is_empty();
    is_vacuous.then(|| Halt { lesson, reason: reason.to_owned(), candidates: Vec::new() })
}

pub(crate) fn first_missing(context: &Context, walk: &Walk) -> Halt {
    closing_checks(context, walk).err().unwrap_or_default()
}

/// The whole new flow, if the walk has reached the goal.
pub(crate) fn finish(
    context: &Context,
    walk: &mut Walk,
    progress: &Progress,
) -> Result<Result<Vec<Deed>, Halt>, DriverError> {
    let deeds = match sameness::objection(context, walk, progress).map_or_else(|| assemble(context, walk), Err) {
        Ok(deeds) => deeds,
        Err(halt) => return Ok(Err(halt)),
    };
    Ok(proof::objection(context, walk, &deeds)?.map_or(Ok(deeds), Err))
}

/// The walk's deeds, with those checks before a lesson that hold somewhere among them.
pub(crate) fn place_so_far(context: &Context, walk: &Walk, until: Option<usize>) -> Vec<Deed> {
    let until = until.unwrap_or(context.guide.closing);
    let places = open_checks(context, walk, 0..until).filter_map(|index| place(context, walk, index).ok().flatten());
    interleave(walk, places.collect())
}

fn assemble(context: &Context, walk: &Walk) -> Result<Vec<Deed>, Halt> {
    let mut places = Vec::new();
    for index in open_checks(context, walk, 0..context.guide.closing) {
        places.extend(place(context, walk, index)?);
    }
    Ok([interleave(walk, places), closing_checks(context, walk)?].concat())
}

fn open_checks<'a>(
    context: &'a Context,
    walk: &'a Walk,
    among: std::ops::Range<usize>,
) -> impl Iterator<Item = usize> + 'a {
    let is_given = |index: &usize| walk.trail.iter().any(|(deed, _)| deed.lessons.contains(index));
    among.filter(|&index| context.guide.lessons[index].duty == Duty::Check).filter(move |index| !is_given(index))
}

fn closing_checks(context: &Context, walk: &Walk) -> Result<Vec<Deed>, Halt> {
    let (guide, screens) = (&context.guide, walk.screens());
    let carrier = |index| Carrier::new(context, walk, index);
    let open: Vec<usize> = open_checks(context, walk, guide.closing..guide.lessons.len()).collect();
    let deeds: Vec<Deed> = open.iter().map(|&index| carrier(index).at(screens.len() - 1)).collect::<Result<_, _>>()?;
    // Words that only resemble the source's may as well be a summary's, or the name of a step to come.
    let is_doubtful = |deed: &&Deed| {
        let lesson = &guide.lessons[deed.lessons[0]];
        deed.step != lesson.step && proof::is_good_news(&lesson.step) && !lesson.has(Trait::BeforeSaving)
    };
    if let Some(deed) = deeds.iter().find(is_doubtful).filter(|_| proof::has_open_form(walk.screen())) {
        let reason = "the app still asks to save or confirm".to_owned();
        let candidates =
            vec![Candidate { step: deed.step.to_string(), confidence: deed.confidence.unwrap_or_default() }];
        return Err(Halt { lesson: Some(deed.lessons[0]), reason, candidates });
    }
    let telling: Vec<&Deed> =
        deeds.iter().filter(|deed| !guide.lessons[deed.lessons[0]].has(Trait::HeldAtStart)).collect();
    let held_at_start = |deed: &&Deed| match walk.speller().bound(&deed.step) {
        Step::Expect { negated, claim } => {
            screens.get(1).is_some_and(|start| walk.player().holds_on(start, &claim) != negated)
        }
        _ => true,
    };
    match telling.iter().find(|deed| matches!(deed.step, Step::Expect { .. })) {
        Some(first) if deeds.iter().all(|deed| held_at_start(&deed)) => {
            let mut reason = "it holds without any of the steps, and so proves nothing".to_owned();
            if !context.task.setup.restores_data() {
                reason += ". If an earlier run left its data behind, --reset restores the app";
            }
            Err(Halt { lesson: first.lessons.first().copied(), reason, candidates: Vec::new() })
        }
        _ => Ok(deeds),
    }
}

/// Where in the walk a check from the middle of the flow holds. One on the source's wording alone may have no place.
fn place(context: &Context, walk: &Walk, index: usize) -> Result<Option<(usize, Deed)>, Halt> {
    let (lessons, screens) = (&context.guide.lessons, walk.screens());
    let after_last = |is_wanted: &dyn Fn(usize) -> bool| {
        let mut deeds = walk.trail.iter().map(|(deed, _)| deed);
        deeds.rposition(|deed| deed.lessons.iter().any(|&it| it < index && is_wanted(it))).map_or(0, |last| last + 1)
    };
    let usual = after_last(&|_| true);
    let carrier = Carrier::new(context, walk, index);
    if !carrier.needs_screen() {
        return carrier.at(usual).map(|deed| Some((usual, deed)));
    }
    let earliest = after_last(&|earlier| lessons[earlier].duty == Duty::Input).max(1);
    let is_place = |&position: &usize| position > 0 && !walk.trail[position - 1].0.step.is_preface();
    let mut positions = (usual..screens.len()).chain((earliest..usual).rev()).filter(is_place);
    match positions.find_map(|position| Some((position, carrier.at(position).ok()?))) {
        None if carrier.is_on_data() => carrier.at(usual).map(|_| None),
        found => Ok(found),
    }
}

fn interleave(walk: &Walk, mut places: Vec<(usize, Deed)>) -> Vec<Deed> {
    let mut deeds: Vec<Deed> = walk.trail.iter().map(|(deed, _)| deed.clone()).collect();
    for later in 1..deeds.len() {
        let (before, rest) = deeds.split_at_mut(later);
        let is_outdone =
            |deed: &&mut Deed| deed.is_optional && !deed.lessons.is_empty() && deed.lessons == rest[0].lessons;
        for deed in before.iter_mut().filter(is_outdone) {
            *deed = Deed { is_harmless: deed.is_harmless, ..Deed::added(deed.step.clone(), "leads to the next step") };
        }
    }
    places.sort_by_key(|(position, _)| *position);
    for (position, deed) in places.into_iter().rev() {
        deeds.insert(position, deed);
    }
    deeds
}
