//! Finds a slot's field in a live run, and reads what it offers.

use deviate_flow::{Claim, Step, Template};
use deviate_play::{Patience, Player, Stop};
use deviate_screen::{Need, Role, Screen, Widget};

use crate::control::{Control, Kind, control_at, controls};
use crate::offer::Offer;
use crate::plan::Plan;
use crate::slot::Slot;
use crate::{Task, radios};

/// There is none if a user could not set it now.
pub fn find(player: &mut Player, slot: &Slot) -> Result<Option<Control>, Stop> {
    if let Some(control) = locate(player, slot)? {
        return Ok(Some(control));
    }
    if let Some((target, _)) = slot.step.target().filter(|_| slot.mark.kind != Kind::Radios) {
        let appears = Step::Expect { negated: false, claim: Claim::Widget(target.clone()) };
        player.try_to(&appears, Patience::Brief(slot.waited * 2))?;
    }
    player.linger()?;
    locate(player, slot)
}

fn locate(player: &mut Player, slot: &Slot) -> Result<Option<Control>, Stop> {
    let control = match slot.step.target() {
        Some((target, need)) if slot.mark.kind != Kind::Radios => {
            let found = player.locate(target, need)?.and_then(|index| control_at(player.screen(), index));
            // With "Name" gone, its target would find "Company name".
            let is_whole = !player.screen().find(&target.map(|text| player.fill_in(text)), need).partial;
            found.filter(|control| is_whole || control.mark.label == slot.mark.label)
        }
        _ => controls(player.screen()).into_iter().find(|control| control.mark == slot.mark),
    };
    Ok(control.filter(|control| control.is_usable(player.screen())))
}

/// A combo box has to be opened for this. It is left open, and the step that opened it is returned.
pub fn offer(
    task: &Task,
    plan: &Plan,
    player: &mut Player,
    slot: &Slot,
    control: &Control,
) -> Result<(Offer, Option<Step>), Stop> {
    let screen = player.screen().clone();
    let widget = &screen.widgets[control.index];
    let mut opener = None;
    let mut entries = match (slot.mark.kind, &widget.options) {
        (Kind::Text, _) => return Ok((text_offer(player, slot, widget), None)),
        (Kind::Tick, _) => return Ok((Offer::of_tick(slot, widget), None)),
        (Kind::Radios, _) => labels(&screen, radios::set_of(&screen, control.index)),
        (Kind::List, Some(options)) => options.clone(),
        (Kind::List, None) => labels(&screen, options_among(&screen, screen.descendants(control.index))),
    };
    if entries.is_empty() && widget.role == Role::COMBOBOX && widget.options.is_none() {
        let target = screen.describe(control.index, Need::Pointer);
        opener = target.map(|target| Step::Click(target.map(|text| Template::literal(text))));
        if let Some(click) = &opener {
            player.try_to(click, Patience::Brief(Patience::LEAST_WAIT))?;
        }
        let open = player.screen();
        entries = labels(open, options_among(open, 0..open.widgets.len()));
    }
    let chosen = control.chosen(&screen);
    let is_own = |entry: &str| slot.usual() == Some(entry) || chosen.as_deref() == Some(entry);
    entries.retain(|entry| is_shareable(player, entry) && (is_own(entry) || plan.guard.permits_choice(widget, entry)));
    Ok((Offer::of_list(slot, widget, entries, chosen, task.most_options), opener))
}

pub fn close_list(player: &mut Player, opener: &Step) -> Result<(), Stop> {
    for step in [&Step::press("Escape"), opener] {
        if options_among(player.screen(), 0..player.screen().widgets.len()).next().is_some() {
            player.try_to(step, Patience::Brief(Patience::LEAST_WAIT))?;
        }
    }
    Ok(())
}

fn options_among(screen: &Screen, among: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
    among.filter(|&index| screen.widgets[index].role == Role::OPTION)
}

fn labels(screen: &Screen, among: impl Iterator<Item = usize>) -> Vec<String> {
    let enabled = among.map(|index| &screen.widgets[index]).filter(|widget| !widget.disabled);
    enabled.map(Widget::label).map(str::to_owned).collect()
}

/// It holds no secret, and nothing that only this run has made up.
fn is_shareable(player: &Player, text: &str) -> bool {
    player.template(text).as_literal().is_some()
}

pub fn text_offer(player: &Player, slot: &Slot, widget: &Widget) -> Offer {
    let mut offer = Offer::of_text(slot, widget);
    let first = offer.valid[0].clone();
    offer.valid.retain(|value| *value == first || is_shareable(player, value));
    offer.negative.retain(|value| is_shareable(player, value));
    offer
}
