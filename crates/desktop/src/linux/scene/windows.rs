//! Which of the toolkit's windows is which on the screen, and which of them takes input.

use deviate_screen::Role;
use x11rb::protocol::xproto::Window;

use crate::linux::display::Pane;
use crate::linux::tree::{Kind, Node, State, Tree};

#[derive(Clone, Default)]
pub(super) struct Placed {
    pub node: usize,
    pub window: Option<Window>,
    pub role: Role,
    pub is_popup: bool,
    pub is_active: bool,
    pub blocker: Option<String>,
}

/// From the bottom to the top. The toolkit lists its windows as it made them, so the first frame is the main one.
pub(super) fn arrange(tree: &Tree, panes: &[Pane]) -> Vec<Placed> {
    let main = tree.windows.iter().copied().find(|&node| is_plain_frame(&tree.nodes[node]));
    let mut free: Vec<usize> = (0..panes.len()).collect();
    let mut found: Vec<(usize, usize)> = Vec::new();
    for &node in &tree.windows {
        let best = free.iter().copied().rev().max_by_key(|&pane| likeness(&tree.nodes[node], &panes[pane]));
        if let Some(pane) = best.filter(|&pane| likeness(&tree.nodes[node], &panes[pane]) > 0) {
            free.retain(|other| *other != pane);
            found.push((pane, node));
        }
    }
    found.sort_unstable();
    let managed = || found.iter().rev().filter(|(pane, _)| !panes[*pane].is_popup);
    let modal = managed().find(|(_, node)| tree.nodes[*node].is(State::Modal));
    let place = |entry @ &(pane, node): &(usize, usize)| Placed {
        node,
        window: Some(panes[pane].window).filter(|_| !panes[pane].is_popup),
        role: match tree.nodes[node].kind() {
            Kind::Alert => Role::ALERT_DIALOG,
            _ if main == Some(node) => Role::WINDOW,
            _ => Role::DIALOG,
        },
        is_popup: panes[pane].is_popup,
        is_active: panes[pane].is_popup || managed().next() == Some(entry),
        blocker: modal
            .filter(|(above, _)| *above > pane)
            .map(|(_, modal)| format!("the dialog \"{}\"", tree.nodes[*modal].name)),
    };
    found.iter().map(place).collect()
}

fn is_plain_frame(node: &Node) -> bool {
    !matches!(node.kind(), Kind::Dialog | Kind::Alert | Kind::Window | Kind::Menu) && !node.is(State::Modal)
}

/// Nothing links the two but their place and their title.
fn likeness(node: &Node, pane: &Pane) -> i64 {
    let overlap = 100 * node.area.within(pane.area).area() / node.area.around(pane.area).area().max(1);
    overlap + if !node.name.is_empty() && node.name == pane.title { 100 } else { 0 }
}
