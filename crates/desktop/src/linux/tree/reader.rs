//! Walks what shows, a level at a time. Qt has no cache to ask, and GTK's holds every closed menu.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use deviate_screen::DriverError;

use super::node::Facts;
use super::round::Round;
use super::{Bus, Kind, Node, Object, State, Tree, facts, table};
use crate::linux::rectangle::Rectangle;

/// More than a screen can show. What lies beyond is not read.
const MOST_NODES: usize = 20_000;
const MOST_CHILDREN: usize = 1000;
const DEEPEST: usize = 80;
const LONGEST_TEXT: usize = 100_000;
pub(super) const ON_SCREEN: u32 = 0;

pub(crate) struct Reader {
    pub bus: Bus,
    facts: HashMap<Object, Arc<Facts>>,
    /// The choices of closed combo boxes, which may be hundreds, as they were first read.
    choices: HashMap<Object, Node>,
}

/// A node, and its children while they are still unread.
struct Draft {
    node: Node,
    children: Vec<Object>,
}

impl Reader {
    pub fn new(bus: Bus) -> Self {
        Self { bus, facts: HashMap::new(), choices: HashMap::new() }
    }

    pub fn read(&mut self, screen: Rectangle) -> Result<Tree, DriverError> {
        let programs = self.bus.ask_one(Object::desktop().children())?.objects().unwrap_or_default();
        let windows = self.bus.ask(&programs.iter().filter_map(Object::children).collect::<Vec<_>>())?;
        let windows = windows.iter().filter_map(|reply| reply.objects()).flatten();
        let mut level: Vec<Node> = windows.map(|window| Node::new(window, None, None)).collect();
        let mut tree = Tree { has_program: !programs.is_empty(), ..Tree::default() };
        let mut seen = HashSet::new();
        for _ in 0..DEEPEST {
            level.retain(|node| seen.insert(node.object.clone()));
            level.truncate(MOST_NODES.saturating_sub(tree.nodes.len()));
            if level.is_empty() {
                break;
            }
            let showing = self.keep_showing(std::mem::take(&mut level), &tree)?;
            for Draft { mut node, children } in self.read_details(showing)? {
                if !node.is_hidden && !place(&mut node, &tree, screen) {
                    continue;
                }
                let index = tree.nodes.len();
                level.extend(children.into_iter().take(MOST_CHILDREN).map(|child| Node::new(child, Some(index), None)));
                if node.facts.has_table && !node.is_in_combo {
                    let cells = table::cells_in_view(&mut self.bus, &node)?;
                    level.extend(cells.into_iter().map(|(row, cell)| Node::new(cell, Some(index), Some(row))));
                } else if node.is_hidden && matches!(node.kind(), Kind::MenuItem | Kind::Item) {
                    self.choices.insert(node.object.clone(), node.clone());
                }
                tree.add(node);
            }
        }
        Ok(tree)
    }

    /// Gives each node its states and facts. A choice that has been read before gets its name too.
    fn keep_showing(&mut self, mut level: Vec<Node>, tree: &Tree) -> Result<Vec<Node>, DriverError> {
        let is_in_hidden = |tree: &Tree, node: &Node| node.parent.is_some_and(|parent| tree.nodes[parent].is_hidden);
        let is_known = |node: &Node| is_in_hidden(tree, node) && self.choices.contains_key(&node.object);
        let mut round = Round::<Node>::new();
        for (index, node) in level.iter().enumerate().filter(|(_, node)| !is_known(node)) {
            round.add(index, node.object.ask("Accessible", "GetState", &()), |node, reply| {
                let halves: Vec<u32> = reply.value().unwrap_or_default();
                node.states = halves.iter().take(2).rev().fold(0, |states, &half| states << 32 | u64::from(half));
            });
        }
        round.run(&mut self.bus, &mut level)?;
        for node in &mut level {
            node.is_in_combo = is_in_combo(tree, node);
            node.is_hidden = !node.is(State::Showing) || is_in_hidden(tree, node);
        }
        level.retain(|node| !node.is_hidden || node.is_in_combo);

        let mut new: Vec<Object> = level.iter().map(|node| node.object.clone()).collect();
        new.retain(|object| !self.facts.contains_key(object));
        let learned = facts::learn(&mut self.bus, &new)?;
        self.facts.extend(new.into_iter().zip(learned.into_iter().map(Arc::new)));
        for node in &mut level {
            node.facts = Arc::clone(&self.facts[&node.object]);
            if let Some(known) = self.choices.get(&node.object).filter(|_| node.states == 0) {
                (node.states, node.name) = (known.states, known.name.clone());
            }
        }
        level.retain(|node| !matches!(node.kind(), Kind::Separator | Kind::Tooltip));
        Ok(level)
    }

    fn read_details(&mut self, level: Vec<Node>) -> Result<Vec<Draft>, DriverError> {
        let mut drafts: Vec<Draft> = level.into_iter().map(|node| Draft { node, children: Vec::new() }).collect();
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
            round.add(index, object.ask("Component", "GetExtents", &ON_SCREEN), |draft, reply| {
                draft.node.area = reply.rectangle().unwrap_or_default();
            });
            if node.facts.has_text && (kind.holds_text() || matches!(kind, Kind::Cell | Kind::Label)) {
                round.add(index, object.ask("Text", "GetText", &(0, -1)), |draft, reply| {
                    draft.node.text = reply.value::<String>().map(|text| text.chars().take(LONGEST_TEXT).collect());
                });
            }
            if node.facts.has_value {
                let value = |name| object.get("Value", name);
                round.add(index, value("MinimumValue"), |draft, reply| draft.node.values[0] = reply.property());
                round.add(index, value("CurrentValue"), |draft, reply| draft.node.values[1] = reply.property());
                round.add(index, value("MaximumValue"), |draft, reply| draft.node.values[2] = reply.property());
            }
        }
        round.run(&mut self.bus, &mut drafts)?;
        Ok(drafts)
    }
}

impl Tree {
    fn add(&mut self, node: Node) {
        let index = self.nodes.len();
        node.parent.map_or(&mut self.windows, |parent| &mut self.nodes[parent].children).push(index);
        self.nodes.push(node);
    }
}

fn may_have_children(node: &Node) -> bool {
    match node.kind() {
        Kind::Label | Kind::Image | Kind::ScrollBar | Kind::Progress | Kind::Slider => false,
        Kind::MenuItem | Kind::Item if node.is_hidden => false,
        // A table's children are all of its cells, in view or not. A combo box's list is wanted whole.
        Kind::Table | Kind::Tree | Kind::List => !node.facts.has_table || node.is_in_combo,
        _ => true,
    }
}

fn is_in_combo(tree: &Tree, node: &Node) -> bool {
    node.parent.is_some_and(|parent| tree.nodes[parent].is_in_combo || tree.nodes[parent].kind() == Kind::Combo)
}

/// Works out how much of a node is in view, and returns whether it or what it holds can be.
fn place(node: &mut Node, tree: &Tree, screen: Rectangle) -> bool {
    let outer = node.parent.into_iter().flat_map(|parent| [&tree.nodes[parent]].into_iter().chain(tree.ancestors(parent)));
    let mut frames = outer.take_while(|outer| !outer.kind().opens_something());
    let frame = frames.find(|outer| !outer.area.is_empty()).map_or(screen, |outer| outer.in_view);
    node.in_view = node.area.within(frame);
    node.area.is_empty() || !node.in_view.is_empty() || node.is_in_combo
}
