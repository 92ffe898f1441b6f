//! Sets the two flows side by side.

use deviate_events::{Fate, Pairing};
use deviate_flow::Step;

use super::confirm::Replay;
use crate::deed::Deed;
use crate::search::Halt;
use crate::source::Duty;
use crate::task::Context;

/// Anything less is shown as 0.00.
const FAINTEST_RUNNER_UP: f64 = 0.005;

/// Each with the lessons that it stands for.
pub(super) fn pairings(
    context: &Context,
    deeds: &[Deed],
    halt: Option<&Halt>,
    replay: &Replay,
) -> Vec<(Pairing, Vec<usize>)> {
    let lessons = &context.guide.lessons;
    let of_lesson = |fate: Fate, index: Option<usize>| {
        let lesson = index.map(|index| &lessons[index]);
        Pairing {
            fate,
            line: lesson.map(|lesson| lesson.line),
            source: lesson.map(|lesson| lesson.step.to_string()),
            target: None,
            confidence: None,
            note: None,
            candidates: Vec::new(),
            source_picture: lesson.and_then(|lesson| lesson.picture.clone()),
            target_picture: None,
        }
    };
    let dropped = |index: usize| {
        let why = match lessons[index].duty {
            Duty::Input if matches!(lessons[index].step, Step::Select(..)) => "the target has no such choice",
            Duty::Input => "the target has no such field",
            Duty::Check => "nothing in the target says the same, so this is no longer checked",
            _ => "the target does without it",
        };
        (Pairing { note: Some(why.to_owned()), ..of_lesson(Fate::Dropped, Some(index)) }, vec![index])
    };
    let stop = halt.and_then(|halt| halt.lesson);
    let is_unused = |index: &usize| deeds.iter().all(|deed| !deed.lessons.contains(index)) && Some(*index) != stop;
    let last_used = deeds.iter().flat_map(|deed| &deed.lessons).filter(|&&it| lessons[it].duty != Duty::Input).max();
    let reached = if halt.is_some() { last_used.copied().max(stop).unwrap_or_default() } else { lessons.len() };
    let mut unused = (0..lessons.len()).filter(is_unused).peekable();

    let mut pairings = Vec::new();
    for (deed, picture) in deeds.iter().zip(&replay.pictures) {
        let own = deed.lessons.first().copied();
        let is_before =
            |index: &usize| own.is_some_and(|own| *index < own && lessons[own].duty != Duty::Input) && *index < reached;
        pairings.extend(std::iter::from_fn(|| unused.next_if(is_before)).map(dropped));
        let pairing = Pairing {
            target: Some(deed.step.to_string()),
            confidence: deed.confidence,
            note: deed.note.clone(),
            candidates: deed.runners_up.iter().filter(|it| it.confidence >= FAINTEST_RUNNER_UP).cloned().collect(),
            target_picture: picture.clone(),
            ..of_lesson(deed.fate, own)
        };
        pairings.push((pairing, deed.lessons.clone()));
    }
    pairings.extend(std::iter::from_fn(|| unused.next_if(|index| *index < reached)).map(dropped));
    if let Some(halt) = halt {
        let (note, candidates) = (Some(halt.reason.clone()), halt.candidates.clone());
        let stopped =
            Pairing { note, candidates, target_picture: replay.last_picture.clone(), ..of_lesson(Fate::Stopped, stop) };
        pairings.push((stopped, stop.into_iter().collect()));
    }
    pairings.extend(unused.map(|index| (of_lesson(Fate::NotReached, Some(index)), vec![index])));
    pairings
}
