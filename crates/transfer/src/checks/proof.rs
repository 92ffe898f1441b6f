//! Tells text that was saved from text that is only being shown back.

use std::time::Duration;

use deviate_flow::{Claim, Step, Template};
use deviate_meaning::words;
use deviate_play::{Patience, Player, Stop};
use deviate_screen::{DriverError, Role, Screen, Subject, Widget};

use crate::deed::Deed;
use crate::search::Halt;
use crate::source::Trait;
use crate::task::Context;
use crate::walk::Walk;
use crate::wording::{FINAL, holds_words, is_in_frame, says};

const PATIENCE: Patience = Patience::WhileBusy(Duration::from_millis(200));

/// Why the closing checks among `deeds`, which hold where the walk is, don't show that the task is done.
pub(crate) fn objection(context: &Context, walk: &mut Walk, deeds: &[Deed]) -> Result<Option<Halt>, DriverError> {
    let guide = &context.guide;
    let closing = deeds.iter().rev().take_while(|deed| !deed.step.is_action());
    let is_preview = is_preview(walk);
    let mut doubts: Vec<(usize, Step, Option<&str>)> = Vec::new();
    for deed in closing.filter(|_| !context.is_healing) {
        let (step, Some(&index)) = (walk.speller().bound(&deed.step), deed.lessons.first()) else { continue };
        let Step::Expect { negated: false, claim: claim @ (Claim::Text(_) | Claim::Widget(_)) } = &step else {
            continue;
        };
        let (lesson, text) = (&guide.lessons[index], text_of(walk.player(), claim));
        let is_entered = guide
            .values_before(index)
            .any(|(_, value)| holds_words(&text, &words(value)) || holds_words(value, &words(&text)));
        if is_entered {
            let sign = match () {
                () if is_in_field(walk.screen(), &text) && !lesson.has(Trait::InField) => {
                    Some("its text is still in the field")
                }
                () if is_preview => Some("this is a preview"),
                () if awaits_saving(walk.screen()) && !lesson.has(Trait::BeforeSaving) => {
                    Some("the app still asks to save or confirm")
                }
                () => None,
            };
            doubts.push((index, step, sign));
        }
    }
    let has_loaded_pages = walk.screens().iter().skip(1).any(|screen| screen.document != walk.screen().document);
    let must_persist = |index: usize| guide.lessons[index].has(Trait::Persists) && has_loaded_pages;
    doubts.retain(|(index, _, sign)| sign.is_some() || must_persist(*index));
    if doubts.is_empty() {
        return Ok(None);
    }
    let is_open = open_anew(walk.wander())?;
    for (index, step, sign) in doubts {
        // A summary that awaits confirmation is kept in the session, and survives a reload too.
        let is_settled_by_reload = guide.lessons[index].has(Trait::Persists) && !is_preview;
        if !(is_open && is_settled_by_reload && passes(walk.wander(), &step)?) {
            let reason = format!(
                "it holds, but nothing was saved: {}",
                sign.unwrap_or("it is gone when the page is opened anew")
            );
            return Ok(Some(Halt { lesson: Some(index), reason, candidates: Vec::new() }));
        }
    }
    Ok(None)
}

/// Whether the app calls this screen a preview, and the source's flow never asked for one.
fn is_preview(walk: &Walk) -> bool {
    let screen = walk.screen();
    let titles = screen.widgets.iter().filter(|widget| widget.role == Role::HEADING || widget.role.is_dialog());
    titles.into_iter().any(|title| says(&title.name, &["preview"])) && !walk.asks_for_preview()
}

/// Unlike a reload, this never sends a form again.
pub(crate) fn open_anew(player: &mut Player) -> Result<bool, DriverError> {
    let address = player.screen().url.clone();
    let document = player.screen().document;
    Ok(passes(player, &Step::Open(player.template(&address)))?
        // Going to the fragment that is already in view loads nothing.
        && (player.screen().document != document || passes(player, &Step::Reload)?))
}

pub(crate) fn passes(player: &mut Player, step: &Step) -> Result<bool, DriverError> {
    match player.play(step, PATIENCE, &|_, _| false) {
        Err(Stop::Trouble(error)) => Err(error),
        played => Ok(played.is_ok()),
    }
}

pub(crate) fn is_in_field(screen: &Screen, text: &str) -> bool {
    let mut values = screen.widgets.iter().filter(|widget| widget.field.is_some()).filter_map(|it| it.value.as_ref());
    values.any(|value| holds_words(value, &words(text)))
}

pub(crate) fn awaits_saving(screen: &Screen) -> bool {
    buttons(screen).any(|button| says(button.label(), FINAL))
}

/// Whether the screen's own content has a form that is yet to be sent, whatever its button is called.
pub(super) fn has_open_form(screen: &Screen) -> bool {
    awaits_saving(screen) || buttons(screen).any(|button| button.submits && says(button.label(), &["continue"]))
}

fn buttons(screen: &Screen) -> impl Iterator<Item = &Widget> {
    let is_button = |widget: &Widget| widget.role == Role::BUTTON && !widget.inert && !widget.disabled;
    let own =
        screen.widgets.iter().enumerate().filter(move |(index, it)| is_button(it) && !is_in_frame(screen, *index));
    own.map(|(_, button)| button)
}

pub(super) fn is_good_news(step: &Step) -> bool {
    let Step::Expect { negated: false, claim } = step else { return false };
    template_of(claim).is_some_and(|text| says(&text.to_text(), &["success"]))
}

pub(crate) fn text_of(player: &Player, claim: &Claim) -> String {
    template_of(claim).map(|text| player.fill_in(text)).unwrap_or_default()
}

pub(crate) fn template_of(claim: &Claim) -> Option<&Template> {
    match claim {
        Claim::Widget(target) => match &target.subject {
            Subject::Described { name, .. } => name.as_ref(),
            Subject::Selector(_) => None,
        },
        Claim::Value(_, text) | Claim::Text(text) | Claim::Url(text) | Claim::Download(text) => Some(text),
    }
}

pub(crate) fn name_of(step: &Step) -> Option<&Template> {
    match &step.target()?.0.subject {
        Subject::Described { name, .. } => name.as_ref(),
        Subject::Selector(_) => None,
    }
}
