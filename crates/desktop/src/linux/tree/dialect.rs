//! Where toolkits speak AT-SPI differently.

use deviate_screen::DriverError;

use super::{Bus, Kind, Node, Object, State};
use crate::linux::display::Pane;
use crate::linux::rectangle::Point;

pub(super) const ON_SCREEN: u32 = 0;
const IN_WINDOW: u32 = 1;
/// Around a popover, in all.
const WIDEST_MARGIN: i32 = 12;

#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Dialect {
    Usual,
    /// It lists a context menu nowhere, and only says that it has begun to show.
    Qt,
    /// It doesn't know where its windows are, and early versions call only windows showing and give no text "to the end".
    Gtk4,
}

impl Dialect {
    pub fn of(bus: &mut Bus, program: &Object) -> Result<Self, DriverError> {
        let mut ask =
            |name| bus.ask_one(program.get("Application", name)).map(|it| it.property::<String>().unwrap_or_default());
        Ok(match ask("ToolkitName")?.to_lowercase().as_str() {
            "qt" => Self::Qt,
            "gtk" if ask("Version")?.starts_with("4.") => Self::Gtk4,
            _ => Self::Usual,
        })
    }

    pub fn shows(self, node: &Node) -> bool {
        node.is(State::Showing) || (self == Self::Gtk4 && node.is(State::Visible))
    }

    pub fn coordinates(self) -> u32 {
        if self == Self::Gtk4 { IN_WINDOW } else { ON_SCREEN }
    }

    /// Early versions of GTK 4 name a nameless widget after its class, say a label twice, and leave in its mnemonic.
    pub fn tidy_name(self, node: &mut Node) {
        let class = ["Gtk", "Adw"].into_iter().find_map(|prefix| node.name.strip_prefix(prefix));
        match node.kind() {
            _ if self != Self::Gtk4 => {}
            Kind::Label | Kind::Frame | Kind::Dialog => {}
            _ if class.is_some_and(|class| class.starts_with(char::is_uppercase) && !class.contains(' ')) => {
                node.name.clear()
            }
            Kind::Tab if node.name == "Tab" => node.name.clear(),
            Kind::Tab | Kind::Button | Kind::Toggle | Kind::Checkbox | Kind::MenuItem => {
                let name = node.name.replacen('_', "", 1);
                let halves =
                    name.split_at_checked(name.len() / 2).filter(|(one, other)| other.strip_prefix(' ') == Some(one));
                node.name = halves.map_or(&*name, |(once, _)| once).to_owned();
            }
            _ => {}
        }
    }

    /// The point on the screen that a node's place is counted from. A window has an even border.
    pub fn origin(self, node: &Node, inherited: Option<Point>, panes: &[Pane]) -> Point {
        let spare = |pane: &Pane| (pane.area.width() - node.area.width(), pane.area.height() - node.area.height());
        let misfit = |pane: &Pane| spare(pane).0.abs().saturating_add(spare(pane).1.abs());
        let mut panes = panes.iter().rev().filter(|pane| self == Self::Gtk4 && pane.is_popup == inherited.is_some());
        let own = match inherited {
            None => panes.min_by_key(|pane| (pane.title != node.name, misfit(pane))),
            Some(_) => {
                panes.find(|pane| matches!(node.kind(), Kind::Menu | Kind::Other) && misfit(pane) <= WIDEST_MARGIN)
            }
        };
        let corner = |pane: &Pane| (pane.area.left + spare(pane).0 / 2, pane.area.top + spare(pane).1 / 2);
        let origin =
            own.map(corner).map(|(left, top)| (left.saturating_sub(node.area.left), top.saturating_sub(node.area.top)));
        origin.or(inherited).unwrap_or_default()
    }
}
