//! Walks what shows, a level at a time. Qt has no cache to ask, and GTK's holds every closed menu.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use deviate_screen::DriverError;

use super::details::{self, Draft};
use super::dialect::Dialect;
use super::node::Facts;
use super::round::Round;
use super::{Bus, Kind, Node, Object, State, Tree, facts, table};
use crate::linux::display::Pane;
use crate::linux::rectangle::Rectangle;

/// More than a screen can show. What lies beyond is not read.
const MOST_NODES: usize = 20_000;
const MOST_CHILDREN: usize = 1000;
const DEEPEST: usize = 80;

pub(crate) struct Reader {
    pub bus: Bus,
    dialects: HashMap<Object, Dialect>,
    facts: HashMap<Object, Arc<Facts>>,
    /// The states and names of the choices of closed combo boxes, which may be hundreds, as they were first read.
    choices: HashMap<Object, (u64, String)>,
}

/// One reading of the screen.
struct Walk<'a> {
    tree: Tree,
    seen: HashSet<Object>,
    screen: Rectangle,
    panes: &'a [Pane],
}

impl Reader {
    pub fn new(bus: Bus) -> Self {
        Self { bus, dialects: HashMap::new(), facts: HashMap::new(), choices: HashMap::new() }
    }

    pub fn read(&mut self, screen: Rectangle, panes: &[Pane]) -> Result<Tree, DriverError> {
        let programs = self.bus.ask_one(Object::desktop().children())?.objects().unwrap_or_default();
        let tree = Tree { has_program: !programs.is_empty(), ..Tree::default() };
        let mut walk = Walk { tree, seen: HashSet::new(), screen, panes };
        for program in programs {
            let dialect = match self.dialects.get(&program) {
                Some(known) => *known,
                None => Dialect::of(&mut self.bus, &program)?,
            };
            // GTK is not listened to: making its events sets off criticals that no user would meet.
            if dialect == Dialect::Qt && !self.dialects.contains_key(&program) {
                self.bus.listen_for_showing()?;
            }
            // One at a time, since GTK gives a combo box's open list again, as a later window.
            for window in self.bus.ask_one(program.children())?.objects().unwrap_or_default() {
                self.read_window(window, dialect, &mut walk)?;
            }
            self.dialects.insert(program, dialect);
        }
        self.read_loose_menus(&mut walk)?;
        Ok(walk.tree)
    }

    fn read_loose_menus(&mut self, walk: &mut Walk) -> Result<(), DriverError> {
        if !walk.panes.iter().any(|pane| pane.is_popup) {
            self.bus.shown.clear();
        }
        let mut loose = self.bus.shown.clone();
        loose.retain(|object| !walk.seen.contains(object));
        for (object, facts) in loose.iter().zip(facts::learn(&mut self.bus, &loose)?) {
            if facts.kind == Kind::Menu {
                self.read_window(object.clone(), Dialect::Qt, walk)?;
            }
        }
        Ok(())
    }

    fn read_window(&mut self, window: Object, dialect: Dialect, walk: &mut Walk) -> Result<(), DriverError> {
        let mut level = vec![Node::new(window, None, None)];
        for _ in 0..DEEPEST {
            level.retain(|node| walk.seen.insert(node.object.clone()));
            level.truncate(MOST_NODES.saturating_sub(walk.tree.nodes.len()));
            let showing = self.keep_showing(std::mem::take(&mut level), dialect, &walk.tree)?;
            for Draft { mut node, children, .. } in details::read(&mut self.bus, showing, dialect)? {
                let inherited = node.parent.map(|parent| walk.tree.nodes[parent].origin);
                node.origin = dialect.origin(&node, inherited, walk.panes);
                node.area = node.area.moved(node.origin);
                node.is_popup = node.origin != inherited.unwrap_or(node.origin) || pops_up(&node, &walk.tree);
                // Qt's item views claim to show even on a page that is hidden, and then have no size.
                node.is_hidden |= node.facts.has_table && node.area.is_empty();
                if !(place(&mut node, &walk.tree, walk.screen) && !node.is_hidden || node.is_in_combo) {
                    continue;
                }
                let index = walk.tree.nodes.len();
                level.extend(children.into_iter().take(MOST_CHILDREN).map(|child| Node::new(child, Some(index), None)));
                if node.facts.has_table && !node.is_in_combo {
                    let cells = table::cells_in_view(&mut self.bus, &mut node)?;
                    level.extend(cells.into_iter().map(|(row, cell)| Node::new(cell, Some(index), Some(row))));
                } else if node.is_hidden && matches!(node.kind(), Kind::MenuItem | Kind::Item) {
                    self.choices.insert(node.object.clone(), (node.states, node.name.clone()));
                }
                walk.tree.add(node);
            }
        }
        Ok(())
    }

    /// Gives each node its states and facts. A choice that has been read before gets its name too.
    fn keep_showing(&mut self, mut level: Vec<Node>, dialect: Dialect, tree: &Tree) -> Result<Vec<Node>, DriverError> {
        let mut round = Round::<Node>::new();
        for (index, node) in level.iter_mut().enumerate() {
            let parent = node.parent.map(|parent| &tree.nodes[parent]);
            node.is_in_combo = parent.is_some_and(|parent| parent.is_in_combo || parent.kind() == Kind::Combo);
            node.is_hidden = parent.is_some_and(|parent| parent.is_hidden);
            match self.choices.get(&node.object).filter(|_| node.is_hidden) {
                Some(known) => (node.states, node.name) = known.clone(),
                None => round.add(index, node.object.ask("Accessible", "GetState", &()), |node, reply| {
                    let halves: Vec<u32> = reply.value().unwrap_or_default();
                    node.states = halves.iter().take(2).rev().fold(0, |states, &half| states << 32 | u64::from(half));
                }),
            }
        }
        round.run(&mut self.bus, &mut level)?;
        level.iter_mut().for_each(|node| node.is_hidden |= !dialect.shows(node));
        level.retain(|node| !node.is_hidden || node.is_in_combo);

        let mut new: Vec<Object> = level.iter().map(|node| node.object.clone()).collect();
        new.retain(|object| !self.facts.contains_key(object));
        let learned = facts::learn(&mut self.bus, &new)?;
        self.facts.extend(new.into_iter().zip(learned.into_iter().map(Arc::new)));
        level.iter_mut().for_each(|node| node.facts = Arc::clone(&self.facts[&node.object]));
        level.retain(|node| !matches!(node.kind(), Kind::Separator | Kind::Tooltip));
        Ok(level)
    }
}

fn pops_up(node: &Node, tree: &Tree) -> bool {
    match (node.parent.map(|parent| tree.nodes[parent].kind()), node.kind()) {
        (None, _) => false,
        // A popover of GTK 3's is drawn inside its window, and holds the pointer as a menu does.
        _ if node.is(State::Modal) => true,
        // In GTK 3, a button holds its menu's items, and a menu in a menu is the item that opens it.
        (Some(Kind::Button | Kind::Toggle), kind) => kind.is_menu_item(),
        (Some(Kind::Menu | Kind::MenuBar), _) => false,
        (Some(_), kind) => kind == Kind::Menu || (node.is_in_combo && node.facts.has_table),
    }
}

/// Works out how much of a node is in view, and returns whether it or what it holds can be.
fn place(node: &mut Node, tree: &Tree, screen: Rectangle) -> bool {
    let around =
        node.parent.into_iter().flat_map(|parent| [&tree.nodes[parent]].into_iter().chain(tree.ancestors(parent)));
    let mut frames = around.take_while(|outer| !node.is_popup && !outer.kind().opens_something());
    let frame = frames.find(|outer| !outer.area.is_empty()).map_or(screen, |outer| outer.in_view);
    node.in_view = node.area.within(frame);
    node.area.is_empty() || !node.in_view.is_empty()
}
