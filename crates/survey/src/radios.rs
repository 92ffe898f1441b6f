//! Sets of radio buttons, which often have no widget and no name of their own.

use deviate_derive::form::spell;
use deviate_flow::{Step, Template};
use deviate_screen::{Container, Need, Role, Screen, Target, tidy};

/// Of sets on one screen that have the same labels.
const MOST_ALIKE: usize = 20;

/// The radio buttons that exclude this one, and itself.
pub fn set_of(screen: &Screen, index: usize) -> impl Iterator<Item = usize> {
    let is_group = |outer: &usize| matches!(screen.widgets[*outer].role, Role::GROUP | Role::RADIO_GROUP);
    let family = move |index: usize| {
        let widget = &screen.widgets[index];
        (&widget.family, widget.form, widget.family.is_empty().then(|| screen.ancestors(index).find(is_group)))
    };
    let own = family(index);
    (0..screen.widgets.len()).filter(move |&other| screen.widgets[other].role == Role::RADIO && family(other) == own)
}

/// The name of the group that holds just this set, or else the text before it.
pub fn caption(screen: &Screen, first: usize) -> String {
    let is_named = |outer: &usize| {
        let outer = &screen.widgets[*outer];
        matches!(outer.role, Role::GROUP | Role::RADIO_GROUP) && !outer.name.is_empty()
    };
    let own = &screen.widgets[first];
    let before = screen.widgets[..first].iter().rev().take_while(|widget| !widget.is_input());
    let mut texts = before.filter(|it| it.role == Role::TEXT && it.name.contains(char::is_alphabetic));
    let group = holders(screen, first).find(is_named).map(|outer| &screen.widgets[outer]);
    let named = group.or_else(|| texts.find(|text| tidy(&text.name) != tidy(own.label())));
    tidy(named.map_or(&own.family, |widget| &widget.name))
}

/// The containers that hold all of the set, and no other radio button.
fn holders(screen: &Screen, first: usize) -> impl Iterator<Item = usize> {
    let radios = |outer: usize| screen.descendants(outer).filter(|&inner| screen.widgets[inner].role == Role::RADIO);
    screen.ancestors(first).filter(move |&outer| radios(outer).eq(set_of(screen, first)))
}

/// The plainest step that picks the most of the set's buttons by `value`.
pub fn setter(screen: &Screen, first: usize, value: &Template) -> Option<Step> {
    let literal = |target: &Target| target.map(|text| Template::literal(text));
    let select = |outer: usize| Some(Step::Select(literal(&screen.describe(outer, Need::Choice)?), value.clone()));
    let is_choice = |outer: &usize| matches!(screen.widgets[*outer].role, Role::GROUP | Role::RADIO_GROUP);
    if let Some(step) = holders(screen, first).filter(is_choice).find_map(select) {
        return Some(step);
    }

    let plain = Target::described(Some(Role::RADIO), None);
    let containers = screen.ancestors(first).map(|outer| &screen.widgets[outer]).filter(|it| !it.name.is_empty());
    let within = containers.map(|it| Some(Container { role: it.role, name: Some(tidy(&it.name)) }));
    let mut targets = vec![plain.clone(), Target { near: Some(caption(screen, first)), ..plain.clone() }];
    targets.extend(within.map(|within| Target { within, ..plain.clone() }));
    targets.extend((1..=MOST_ALIKE).map(|nth| Target { nth: Some(nth), ..plain.clone() }));
    let reach = |target: &Target| {
        let finds = |index: &usize| {
            let named = Target::described(Some(Role::RADIO), Some(spell(screen.widgets[*index].label())));
            screen.find(&Target { subject: named.subject, ..target.clone() }, Need::Tick).matches == [*index]
        };
        set_of(screen, first).filter(finds).count()
    };
    let best = targets.iter().rev().max_by_key(|target| reach(target))?;
    let subject = Target::described(Some(Role::RADIO), Some(value.clone())).subject;
    let check = Step::Check(Target { subject, ..literal(best) }, None);
    // Only `select` knows the stand-ins for commas.
    let around = || holders(screen, first).find_map(select).filter(|_| reach(best) < set_of(screen, first).count());
    Some(around().unwrap_or(check))
}
