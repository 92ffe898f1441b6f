//! Asks an object what it is, the first time that it shows.

use std::collections::HashMap;

use deviate_screen::DriverError;
use zbus::OwnedObjectPath;

use super::node::Facts;
use super::round::Round;
use super::{Bus, Kind, Object, Reply};

const LABELLED_BY: u32 = 2;

pub(super) fn learn(bus: &mut Bus, objects: &[Object]) -> Result<Vec<Facts>, DriverError> {
    let mut facts = vec![Facts::default(); objects.len()];
    let mut round = Round::<Facts>::new();
    for (index, object) in objects.iter().enumerate() {
        round.add(index, object.ask("Accessible", "GetRole", &()), |facts, reply| {
            facts.kind = reply.value().map(Kind::of).unwrap_or_default();
        });
    }
    round.run(bus, &mut facts)?;

    // A toolkit complains on standard error of a question that an object has no interface for.
    let mut round = Round::<Facts>::new();
    let is_telling = |kind| !matches!(kind, Kind::Other | Kind::Separator | Kind::MenuBar | Kind::Tooltip);
    for (index, object) in objects.iter().enumerate().filter(|(index, _)| is_telling(facts[*index].kind)) {
        round.add(index, object.ask("Accessible", "GetInterfaces", &()), note_interfaces);
        round.add(index, object.get("Accessible", "AccessibleId"), |facts, reply| {
            facts.id = reply.property().unwrap_or_default();
        });
        round.add(index, object.get("Accessible", "Description"), |facts, reply| {
            facts.description = reply.property().unwrap_or_default();
        });
        match facts[index].kind {
            Kind::Label | Kind::Image | Kind::ScrollBar => {}
            kind if kind.is_menu_item() => {}
            Kind::Cell => round.add(index, object.ask("Action", "GetActions", &()), |facts, reply| {
                let actions: Vec<(String, String, String)> = reply.value().unwrap_or_default();
                facts.toggles = actions.iter().any(|(name, ..)| name == "toggle");
            }),
            _ => round.add(index, object.ask("Accessible", "GetRelationSet", &()), note_label),
        }
        if facts[index].kind.holds_text() {
            round.add(index, object.ask("Accessible", "GetAttributes", &()), |facts, reply| {
                let attributes = reply.value::<HashMap<String, String>>();
                facts.placeholder = attributes.and_then(|mut it| it.remove("placeholder-text")).unwrap_or_default();
            });
        }
    }
    round.run(bus, &mut facts)?;
    Ok(facts)
}

fn note_interfaces(facts: &mut Facts, reply: Reply) {
    let names: Vec<String> = reply.value().unwrap_or_default();
    let has = |wanted: &str| names.iter().any(|name| name.strip_prefix("org.a11y.atspi.") == Some(wanted));
    (facts.has_text, facts.has_value, facts.has_table) = (has("Text"), has("Value"), has("Table"));
    facts.has_selection = has("Selection");
}

fn note_label(facts: &mut Facts, reply: Reply) {
    let relations: Vec<(u32, Vec<(String, OwnedObjectPath)>)> = reply.value().unwrap_or_default();
    let labels = relations.into_iter().filter(|(relation, _)| *relation == LABELLED_BY).flat_map(|(_, labels)| labels);
    facts.label = labels.filter_map(Object::from_reference).next();
}
