use std::sync::Arc;

use super::{Kind, Object};
use crate::linux::rectangle::{Point, Rectangle};

/// By the numbers of `AtspiStateType`.
#[derive(Clone, Copy)]
pub(crate) enum State {
    Checked = 4,
    Editable = 7,
    Enabled = 8,
    Focused = 12,
    Modal = 16,
    MultiLine = 17,
    Pressed = 20,
    Selected = 23,
    Sensitive = 24,
    Showing = 25,
    Visible = 30,
    Required = 33,
    Invalid = 36,
    Default = 39,
    Checkable = 41,
    ReadOnly = 43,
}

/// What holds for as long as an object lives, and is asked only once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    pub kind: Kind,
    pub has_text: bool,
    pub has_value: bool,
    pub has_table: bool,
    pub has_selection: bool,
    pub description: String,
    pub placeholder: String,
    /// The programmer's name for it.
    pub id: String,
    pub label: Option<Object>,
    /// It is a cell that shows a tick.
    pub toggles: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub object: Object,
    pub facts: Arc<Facts>,
    pub states: u64,
    pub name: String,
    pub text: Option<String>,
    /// Of a slider, a scroll bar and the like: the least, the present and the greatest value.
    pub values: [Option<f64>; 3],
    pub area: Rectangle,
    /// The point on the screen that the toolkit counts its place from.
    pub origin: Point,
    /// It is a menu or a list that lies over what holds it.
    pub is_popup: bool,
    /// The part of `area` that isn't scrolled out of view.
    pub in_view: Rectangle,
    /// Which row of its table it is in. Headers are in row -1.
    pub row: Option<i32>,
    /// Of a combo box: its present choice.
    pub chosen: Option<Object>,
    /// Of a table: how many it has, in view or not.
    pub rows: i32,
    /// It is there only as a choice of a combo box that is closed.
    pub is_hidden: bool,
    pub is_in_combo: bool,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

impl Node {
    pub fn new(object: Object, parent: Option<usize>, row: Option<i32>) -> Self {
        Self {
            object,
            facts: Arc::default(),
            states: 0,
            name: String::new(),
            text: None,
            values: [None; 3],
            area: Rectangle::default(),
            origin: (0, 0),
            is_popup: false,
            in_view: Rectangle::default(),
            row,
            chosen: None,
            rows: 0,
            is_hidden: false,
            is_in_combo: false,
            parent,
            children: Vec::new(),
        }
    }

    pub fn is(&self, state: State) -> bool {
        self.states & (1 << state as u32) != 0
    }

    pub fn kind(&self) -> Kind {
        self.facts.kind
    }

    pub fn is_disabled(&self) -> bool {
        !self.is(State::Sensitive) && !self.is(State::Enabled)
    }
}

/// What shows, of all the programs on the bus.
#[derive(Default)]
pub(crate) struct Tree {
    pub nodes: Vec<Node>,
    pub windows: Vec<usize>,
    /// Whether any program has come onto the bus.
    pub has_program: bool,
}

impl Tree {
    pub(super) fn add(&mut self, node: Node) {
        let index = self.nodes.len();
        node.parent.map_or(&mut self.windows, |parent| &mut self.nodes[parent].children).push(index);
        self.nodes.push(node);
    }

    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = &Node> {
        std::iter::successors(self.nodes[index].parent, |&parent| self.nodes[parent].parent).map(|it| &self.nodes[it])
    }

    /// In the toolkit's order.
    pub fn descendants(&self, index: usize) -> impl Iterator<Item = &Node> {
        let mut stack: Vec<usize> = self.nodes[index].children.iter().rev().copied().collect();
        std::iter::from_fn(move || {
            let node = &self.nodes[stack.pop()?];
            stack.extend(node.children.iter().rev());
            Some(node)
        })
    }
}
