//! Whether a path did the source's task, and not another one that happens to satisfy the same checks.

use deviate_events::Fate;
use deviate_screen::{Role, Screen};

use super::deletion;
use super::proof::name_of;
use crate::progress::Progress;
use crate::search::Halt;
use crate::source::Duty;
use crate::task::Context;
use crate::walk::Walk;
use crate::wording::{OPENING, apart_from, is_in_frame, local_part, says};

/// Of a label, to the thing that the source makes.
const FAINTEST_SIGN: f64 = 0.45;

pub(super) fn objection(context: &Context, walk: &Walk, progress: &Progress) -> Option<Halt> {
    let unconfirmed = || {
        let (_, lesson) = deletion::awaiting(context, walk)?;
        Some(Halt { lesson: Some(lesson), reason: "the app still asks to confirm it".to_owned(), ..Halt::default() })
    };
    missing_input(context, progress).or_else(|| another_form(context, walk, progress)).or_else(unconfirmed)
}

/// A flow that leaves out most of what the user enters does something else.
fn missing_input(context: &Context, progress: &Progress) -> Option<Halt> {
    let lessons = &context.guide.lessons;
    let inputs = (0..lessons.len()).filter(|&it| lessons[it].duty == Duty::Input && !lessons[it].is_credential);
    let (done, missed): (Vec<usize>, Vec<usize>) = inputs.partition(|&index| progress.done[index]);
    let essential = missed.iter().find(|&&index| lessons[index].is_essential);
    // A form that was reached in another way, and takes only a part of the inputs, is most likely another form.
    let has_other_door = |&input: &usize| {
        let door = context.guide.stage_of(input).start.checked_sub(1);
        door.is_some_and(|door| !progress.done[door] && says(lessons[door].label(), OPENING))
    };
    let lesson = essential.or(missed.iter().find(|input| missed.len() > done.len() || has_other_door(input)))?;
    let reason = match essential {
        Some(_) => "it has no counterpart, and the flow's checks depend on it".to_owned(),
        None => format!(
            "it has no counterpart, and only {} of the flow's {} inputs have one",
            done.len(),
            missed.len() + done.len()
        ),
    };
    Some(Halt { lesson: Some(*lesson), reason, candidates: Vec::new() })
}

/// A profile takes a name as readily as a new ticket takes a title, and shows it afterwards too.
fn another_form(context: &Context, walk: &Walk, progress: &Progress) -> Option<Halt> {
    let lessons = &context.guide.lessons;
    let is_passed_door = |&door: &usize| {
        lessons[door].duty == Duty::Click && !progress.done[door] && says(lessons[door].label(), &["create"])
    };
    let leads_elsewhere = |&door: &usize| {
        let (label, thing) = (lessons[door].label(), apart_from(lessons[door].label(), &["create"]));
        let Some(signs) = signs_of_form(context, walk, door).filter(|_| !thing.is_empty()) else { return false };
        let signs: Vec<&str> = signs.iter().map(String::as_str).collect();
        let makes_it = |sign: &&str| says(sign, &["create"]) && !context.rater.makes_another_thing(label, sign);
        !signs.iter().any(makes_it) && context.rater.likeness(&thing, &signs).iter().all(|&it| it < FAINTEST_SIGN)
    };
    let door = (0..lessons.len()).filter(|_| !context.is_healing).filter(is_passed_door).find(leads_elsewhere)?;
    let reason = "it has no counterpart, and the form that takes the inputs after it is for something else";
    Some(Halt { lesson: Some(door), reason: reason.to_owned(), candidates: Vec::new() })
}

/// What tells the purpose of the form that took the inputs after `door`. A form that the user chose needs none.
fn signs_of_form(context: &Context, walk: &Walk, door: usize) -> Option<Vec<String>> {
    let stage = context.guide.lessons.get(door + 1).map(|_| context.guide.stage_of(door + 1))?;
    let is_of_stage = |lesson: &usize| stage.contains(lesson) && context.guide.lessons[*lesson].duty == Duty::Input;
    let first = walk.trail.iter().position(|(deed, _)| deed.lessons.iter().any(is_of_stage))?;
    let deeds = walk.trail.iter().map(|(deed, _)| deed);
    let entrance = deeds.clone().take(first).rposition(|deed| deed.step.is_action() && !deed.step.is_input());
    let exit = deeds.clone().skip(first).position(|deed| deed.step.is_action() && !deed.step.is_input());
    let own = deeds.take(exit.map_or(usize::MAX, |exit| first + exit + 1)).skip(entrance.unwrap_or(first));
    let names = own.clone().filter_map(|deed| Some(name_of(&deed.step)?.to_text()));
    own.clone().all(|deed| deed.fate != Fate::Given).then(|| names.chain(titles(&walk.trail[first].1)).collect())
}

fn titles(screen: &Screen) -> impl Iterator<Item = String> {
    let widgets = screen.widgets.iter().enumerate().filter(|(index, it)| !it.inert && !is_in_frame(screen, *index));
    let titles = widgets.filter(|(_, widget)| widget.role == Role::HEADING || widget.role.is_dialog());
    titles.map(|(_, title)| title.name.clone()).chain([local_part(&screen.url)])
}
