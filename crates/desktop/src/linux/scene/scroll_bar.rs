use crate::linux::rectangle::Rectangle;
use crate::linux::tree::{Kind, Node, Object, Tree};

/// One that scrolls up and down, and has somewhere to go.
#[derive(Clone)]
pub(crate) struct ScrollBar {
    /// Qt exposes none for its tables and lists. Their own area and rows then stand in for it.
    pub object: Option<Object>,
    pub area: Rectangle,
    pub least: f64,
    pub value: f64,
    pub greatest: f64,
}

impl ScrollBar {
    pub(super) fn of(tree: &Tree, node: &Node) -> Option<Self> {
        let area = node.in_view;
        let bar = match (node.kind(), node.values) {
            (Kind::ScrollBar, [Some(least), Some(value), Some(greatest)]) if area.height() > area.width() => {
                Self { object: Some(node.object.clone()), area, least, value, greatest }
            }
            _ if node.rows > 0 => Self::of_rows(tree, node)?,
            _ => return None,
        };
        Some(bar).filter(|bar| bar.least < bar.greatest && !area.is_empty())
    }

    fn of_rows(tree: &Tree, table: &Node) -> Option<Self> {
        let mut siblings = tree.nodes[table.parent?].children.iter();
        if siblings.any(|&other| tree.nodes[other].kind() == Kind::ScrollBar) {
            return None;
        }
        let cells = table.children.iter().map(|&cell| &tree.nodes[cell]);
        let whole = cells.filter(|cell| cell.in_view.height() == cell.area.height());
        let rows = whole.filter_map(|cell| cell.row.filter(|row| *row >= 0));
        let (first, last) = (f64::from(rows.clone().min()?), f64::from(rows.max()?));
        let greatest = first + f64::from(table.rows - 1) - last;
        Some(Self { object: None, area: table.in_view, least: 0.0, value: first, greatest })
    }
}
