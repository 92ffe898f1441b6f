//! Asks the nodes that show for all that may have changed since the last look.

use deviate_screen::DriverError;

use super::dialect::Dialect;
use super::round::Round;
use super::{Bus, Kind, Node, Object, Reply};

const LONGEST_TEXT: usize = 100_000;
const TO_THE_END: i32 = -1;

/// A node, and its children while they are still unread.
pub(super) struct Draft {
    pub node: Node,
    pub children: Vec<Object>,
    length: Option<i32>,
}

/// A node that has its name already is known.
pub(super) fn read(bus: &mut Bus, level: Vec<Node>, dialect: Dialect) -> Result<Vec<Draft>, DriverError> {
    let mut drafts: Vec<Draft> =
        level.into_iter().map(|node| Draft { node, children: Vec::new(), length: None }).collect();
    let mut round = Round::<Draft>::new();
    for (index, Draft { node, .. }) in drafts.iter().enumerate().filter(|(_, it)| it.node.name.is_empty()) {
        let (object, kind) = (&node.object, node.kind());
        if kind != Kind::ScrollBar {
            round.add(index, object.get("Accessible", "Name"), |draft, reply| {
                draft.node.name = reply.property().unwrap_or_default();
            });
        }
        if may_have_children(node) {
            round.add(index, object.children(), |draft, reply| draft.children = reply.objects().unwrap_or_default());
        }
        if node.is_hidden {
            continue;
        }
        round.add(index, object.ask("Component", "GetExtents", &dialect.coordinates()), |draft, reply| {
            draft.node.area = reply.rectangle().unwrap_or_default();
        });
        if node.facts.has_text
            && (kind.holds_text() || kind == Kind::Cell || kind == Kind::Label && dialect != Dialect::Gtk4)
        {
            match dialect {
                Dialect::Usual | Dialect::Qt => {
                    round.add(index, object.ask("Text", "GetText", &(0, TO_THE_END)), note_text)
                }
                Dialect::Gtk4 => round.add(index, object.get("Text", "CharacterCount"), |draft, reply| {
                    draft.length = reply.property();
                }),
            }
        }
        if node.facts.has_selection && kind == Kind::Combo {
            round.add(index, object.ask("Selection", "GetSelectedChild", &0), |draft, reply| {
                draft.node.chosen = reply.object()
            });
        }
        if node.facts.has_value {
            let value = |name| object.get("Value", name);
            round.add(index, value("MinimumValue"), |draft, reply| draft.node.values[0] = reply.property());
            round.add(index, value("CurrentValue"), |draft, reply| draft.node.values[1] = reply.property());
            round.add(index, value("MaximumValue"), |draft, reply| draft.node.values[2] = reply.property());
        }
    }
    round.run(bus, &mut drafts)?;
    let mut round = Round::<Draft>::new();
    for (index, Draft { node, length, .. }) in drafts.iter().enumerate() {
        round.add(index, length.and_then(|length| node.object.ask("Text", "GetText", &(0, length))), note_text);
    }
    round.run(bus, &mut drafts)?;
    drafts.iter_mut().for_each(|draft| dialect.tidy_name(&mut draft.node));
    Ok(drafts)
}

fn note_text(draft: &mut Draft, reply: Reply) {
    draft.node.text = reply.value::<String>().map(|text| text.chars().take(LONGEST_TEXT).collect());
}

fn may_have_children(node: &Node) -> bool {
    match node.kind() {
        Kind::Label | Kind::Image | Kind::ScrollBar | Kind::Progress | Kind::Slider => false,
        Kind::MenuItem | Kind::Item if node.is_hidden => false,
        // A table's children are all of its cells, in view or not. A combo box's list is wanted whole.
        _ => !node.facts.has_table || node.is_in_combo,
    }
}
