//! Tells text that was saved from text that is only being shown back.

use std::time::Duration;

use deviate_flow::{Claim, Step, Template};
use deviate_meaning::words;
use deviate_play::{Patience, Player, Stop};
use deviate_screen::{DriverError, Role, Screen, Widget, shorten, tidy};
use url::Url;

use crate::deed::Deed;
use crate::search::Halt;
use crate::source::Trait;
use crate::task::Context;
use crate::walk::Walk;
use crate::wording::{holds_words, is_final, is_in_frame, local_part, says, says_unlike, statements};

const IN_FIELD: &str = "its text is still in the field";
const PATIENCE: Patience = Patience::WhileBusy(Duration::from_millis(200));

/// Why the closing checks among `deeds`, which hold where the walk is, don't show that the task is done.
pub(crate) fn objection(context: &Context, walk: &mut Walk, deeds: &[Deed]) -> Result<Option<Halt>, DriverError> {
    let guide = &context.guide;
    let closing = deeds.iter().rev().take_while(|deed| !deed.step.is_action());
    let has_loaded_pages = walk.screens().iter().skip(1).any(|screen| screen.document != walk.screen().document);
    let objection = |index: usize, sign: &str| {
        Some(Halt {
            lesson: Some(index),
            reason: format!("it holds, but nothing was saved: {sign}"),
            candidates: Vec::new(),
        })
    };
    let mut doubts: Vec<(usize, Step, &str)> = Vec::new();
    for deed in closing.filter(|_| !context.is_healing) {
        let (step, Some(&index)) = (walk.speller().bound(&deed.step), deed.lessons.first()) else { continue };
        let Step::Expect { negated: false, claim } = &step else { continue };
        let (lesson, text) = (&guide.lessons[index], text_of(walk.player(), claim));
        let is_entered =
            |(_, value): (usize, &str)| holds_words(&text, &words(value)) || holds_words(value, &words(&text));
        let is_in_field = is_in_field(walk.screen(), &text) && !lesson.has(Trait::InField);
        let complaint = complaint_about(walk.screen(), &text).filter(|_| !lesson.has(Trait::InComplaint));
        if let (Some(line), Claim::Text(_) | Claim::Widget(_)) = (complaint, claim) {
            let line = shorten(&context.task.setup.secrets.scrub(&line), 160);
            let reason = format!("its text is only part of a complaint: \"{line}\"");
            return Ok(Some(Halt { lesson: Some(index), reason, candidates: Vec::new() }));
        }
        match claim {
            Claim::Url(_) | Claim::Download(_) => {}
            _ if !guide.values_before(index).any(is_entered) => {}
            _ if lesson.has(Trait::Persists) && !lesson.has(Trait::InAddress) && was_only_asked(walk, &text) => {
                return Ok(objection(index, "its text comes back from the address, as a search's does"));
            }
            Claim::Value(..) if lesson.has(Trait::Persists) && (is_in_field || has_loaded_pages) => {
                doubts.push((index, step, IN_FIELD));
            }
            Claim::Value(..) => {}
            _ if is_only_a_draft(context, walk) => return Ok(objection(index, "the app calls it a draft")),
            // These two are kept in the session, so opening them anew would settle nothing.
            _ if is_preview(walk) => return Ok(objection(index, "this is a preview")),
            _ if awaits_confirming(walk) && !lesson.has(Trait::BeforeConfirming) => {
                return Ok(objection(index, "the app still asks to confirm it"));
            }
            _ if is_in_field && !lesson.has(Trait::Persists) => return Ok(objection(index, IN_FIELD)),
            _ if is_in_field => doubts.push((index, step, IN_FIELD)),
            // An app that never loads a page may keep all its data in memory.
            _ if lesson.has(Trait::Persists) && has_loaded_pages => {
                doubts.push((index, step, "it is gone when the page is opened anew"));
            }
            _ => {}
        }
    }
    let is_open = !doubts.is_empty() && open_anew(walk.wander())?;
    for (index, step, sign) in doubts {
        if !(is_open && passes(walk.wander(), &step)?) {
            return Ok(objection(index, sign));
        }
    }
    Ok(None)
}

/// The line that gives a text back as bad news: "No results for …", or an error that is all that names it.
pub(crate) fn complaint_about(screen: &Screen, text: &str) -> Option<String> {
    let lines = screen.lines().into_iter().map(|runs| screen.line_text(&runs));
    let lines: Vec<String> = lines.filter(|line| holds_words(line, &words(text))).collect();
    let is_failure = |line: &String| says_unlike(line, text, &["failure"]);
    let fruitless = lines.iter().find(|line| says_unlike(line, text, &["empty"]));
    fruitless.or(lines.first().filter(|_| lines.iter().all(is_failure))).map(|line| line.trim().to_owned())
}

pub(crate) fn is_in_address(screen: &Screen, text: &str) -> bool {
    let query = query_of(screen).into_iter().map(|(_, value)| value);
    query.chain([local_part(&screen.url)]).any(|part| holds_words(&part, &words(text)))
}

/// A form that goes into the address is answered again whenever that is opened, so opening it anew settles nothing.
fn was_only_asked(walk: &Walk, text: &str) -> bool {
    let Some((_, before)) = walk.trail.iter().rfind(|(deed, _)| deed.step.is_action()) else { return false };
    let query = query_of(walk.screen());
    let is_sent = |field: &Widget| {
        let is_its_name = |name: &str| field.hint.split(' ').any(|hint| hint == name);
        query.iter().any(|(name, value)| is_its_name(name) && field.value.as_ref() == Some(value))
    };
    let filled =
        before.widgets.iter().filter(|it| it.field.is_some() && it.value.as_ref().is_some_and(|it| !it.is_empty()));
    let mut holders = filled.clone().filter(|field| field.value.iter().any(|value| holds_words(value, &words(text))));
    // A form that saves may lead to an address with the new thing's name in it, but not with all that was entered.
    holders.any(|holder| filled.clone().filter(|field| field.form == holder.form).all(is_sent))
}

fn query_of(screen: &Screen) -> Vec<(String, String)> {
    Url::parse(&screen.url).map(|url| url.query_pairs().into_owned().collect()).unwrap_or_default()
}

/// Whether the source's last button published what the target has just called a draft.
fn is_only_a_draft(context: &Context, walk: &Walk) -> bool {
    let last = context.guide.lessons.iter().rfind(|lesson| lesson.step.is_action());
    let earlier = walk.trail.last().map(|(_, before)| statements(before)).unwrap_or_default();
    let is_news = |line: &String| !earlier.contains(line) && says(line, &["draft"]);
    last.is_some_and(|it| says(it.label(), &["publish"])) && statements(walk.screen()).iter().any(is_news)
}

/// A button that is still there after it was pressed is a fixture of the page.
fn awaits_confirming(walk: &Walk) -> bool {
    let was_pressed = |button: &Widget| {
        let mut names = walk.trail.iter().filter_map(|(deed, _)| name_of(&deed.step));
        names.any(|name| name.to_text() == tidy(button.label()))
    };
    confirmations(walk.screen()).any(|button| !was_pressed(button))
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

/// The buttons that would make final what the screen shows, with nothing more to type.
pub(crate) fn confirmations(screen: &Screen) -> impl Iterator<Item = &Widget> {
    let has_fields = |button: &Widget| {
        let mut others = screen.widgets.iter().enumerate().filter(|(index, _)| !is_in_frame(screen, *index));
        others.any(|(_, other)| other.field.is_some() && !other.inert && other.form == button.form)
    };
    buttons(screen).filter(move |button| is_final(button.label()) && !has_fields(button))
}

/// Whether the screen's own content has a form that is yet to be sent.
pub(crate) fn has_open_form(screen: &Screen) -> bool {
    buttons(screen).any(|button| is_final(button.label()) || (button.submits && says(button.label(), &["continue"])))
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
        Claim::Widget(target) => target.name(),
        Claim::Value(_, text, _) | Claim::Text(text) | Claim::Url(text) | Claim::Download(text) => Some(text),
    }
}

pub(crate) fn name_of(step: &Step) -> Option<&Template> {
    step.target()?.0.name()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_in_the_address_however_it_is_encoded_but_not_in_its_host() {
        let holds = |url: &str| is_in_address(&Screen { url: url.to_owned(), ..Screen::default() }, "Leaking tap");
        assert!(holds("http://localhost/search?q=Leaking+tap") && holds("http://localhost/search/Leaking%20tap"));
        assert!(!holds("http://leaking-tap.test/tickets/7"));
    }
}
