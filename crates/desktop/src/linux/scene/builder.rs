//! Lays the tree's nodes out as a screen's widgets: in reading order, with their text, and without what only arranges.

use std::hash::{DefaultHasher, Hash, Hasher};

use deviate_screen::{Role, Widget};

use super::widgets::{holds_page, opens_menu, role, widget};
use super::windows::Placed;
use super::{Scene, ScrollBar, Spot, Surroundings, names};
use crate::linux::rectangle::Rectangle;
use crate::linux::tree::{Kind, Node, State, Tree};

const MOST_LINES: usize = 2000;

pub(super) struct Builder<'a> {
    tree: &'a Tree,
    surroundings: &'a Surroundings<'a>,
    scene: Scene,
    window: Placed,
    /// The least depth that the walk has been at since the last widget.
    shared_depth: u32,
}

/// Where the walk is.
#[derive(Clone, Copy, Default)]
struct Place {
    parent: Option<usize>,
    depth: u32,
    shape: u32,
    is_in_popup: bool,
    /// The control around it has spoken for its labels.
    is_mute: bool,
}

impl Place {
    fn at(self, step: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        (self.shape, step).hash(&mut hasher);
        Self { depth: self.depth + 1, shape: hasher.finish() as u32, ..self }
    }
}

impl<'a> Builder<'a> {
    pub fn new(tree: &'a Tree, surroundings: &'a Surroundings) -> Self {
        Self { tree, surroundings, scene: Scene::default(), window: Placed::default(), shared_depth: 0 }
    }

    pub fn finish(mut self) -> Scene {
        let Scene { screen, spots, has_popup, scroll_bars, .. } = &mut self.scene;
        *has_popup |= self.surroundings.is_grabbed;
        let is_in_menus = spots.values().any(|spot| spot.is_open);
        for widget in screen.widgets.iter_mut().filter(|_| *has_popup) {
            let is_free = |spot: &Spot| spot.is_in_popup || (is_in_menus && spot.kind.is_menu_item());
            widget.covered = spots.get(&widget.id).is_some_and(|spot| !is_free(spot));
        }
        screen.scrolls = scroll_bars.iter().any(|bar| bar.value < bar.greatest);
        self.scene
    }

    pub fn add_window(&mut self, window: Placed) {
        let (index, node) = (window.node, &self.tree.nodes[window.node]);
        let mut place = Place { is_in_popup: window.is_popup, ..Place::default() }.at(window.role);
        self.shared_depth = 0;
        self.window = window;
        if self.window.is_popup {
            return self.add(index, place);
        }
        if self.window.is_active && self.window.role.is_dialog() {
            self.scene.dialog = self.window.window;
        }
        let frame =
            Widget { role: self.window.role, name: names::plain(&node.name), takes_keys: true, ..Widget::default() };
        place.parent = Some(self.push(frame, node, 0, place));
        // A title bar would show it.
        self.add_text(
            &Node { area: Rectangle::default(), in_view: Rectangle::default(), ..node.clone() },
            &node.name,
            place,
        );
        self.add_children(index, place);
    }

    fn add(&mut self, index: usize, mut place: Place) {
        let node = &self.tree.nodes[index];
        self.scene.has_popup |= node.is_popup && node.is(State::Modal);
        if node.is_popup {
            (place.is_in_popup, place.is_mute) = (true, false);
        }
        self.scene.scroll_bars.extend(ScrollBar::of(self.tree, node).filter(|_| self.window.is_active));
        match (node.kind(), widget(self.tree, index)) {
            _ if node.is_hidden => {}
            (Kind::Label, _) if !place.is_mute => self.add_text(node, names::words(node), place),
            (_, Some(widget)) if !node.in_view.is_empty() => self.add_widget(widget, index, place),
            _ => self.add_children(index, place),
        }
    }

    fn add_widget(&mut self, widget: Widget, index: usize, place: Place) {
        let (tree, node) = (self.tree, &self.tree.nodes[index]);
        let shows_name = widget.interactive && widget.field.is_none() && node.kind() != Kind::Combo;
        let shown = match &widget.value {
            Some(text) if widget.read_only => text.clone(),
            _ if shows_name || matches!(node.kind(), Kind::Heading | Kind::RowHeader) => widget.name.clone(),
            _ if node.kind() == Kind::Status && tree.descendants(index).all(|it| it.kind() != Kind::Label) => {
                node.name.clone()
            }
            _ => String::new(),
        };
        // A cell of GTK's has a cell for each thing that it draws, and only a tick is more than its text.
        let is_part = place.is_mute && widget.role.name() == "cell";
        let (name, own) = (widget.name.clone(), (!is_part).then(|| self.push(widget, node, 0, place)));
        let inside = Place { parent: own.or(place.parent), is_mute: place.is_mute || shows_name, ..place };
        if !is_part {
            self.add_text(node, &shown, inside);
        }
        // What a menu item or a tab opens is beside it, as it is in a page.
        let opened = match node.kind() {
            _ if node.children.iter().all(|&child| tree.nodes[child].is_hidden) => return,
            Kind::Menu if opens_menu(tree, index) => Some("menu"),
            Kind::Tab if holds_page(tree, index) => Some("tabpanel"),
            Kind::MenuItem | Kind::Combo => None,
            _ => return self.add_children(index, inside),
        };
        let mut beside = place;
        let is_menu = node.kind().is_menu_item() && tree.descendants(index).any(|it| it.kind().is_menu_item());
        if let Some(spot) = self.scene.spots.get_mut(&node.object.id(0)) {
            spot.is_open = is_menu;
        }
        beside.is_in_popup |= is_menu;
        beside.is_mute = node.kind() == Kind::MenuItem && !is_menu;
        if let Some(holder) = opened {
            beside.parent = Some(self.push(Widget { role: role(holder), name, ..Widget::default() }, node, 1, beside));
        }
        self.add_children(index, beside);
    }

    fn add_children(&mut self, index: usize, place: Place) {
        let (tree, holder) = (self.tree, &self.tree.nodes[index]);
        let mut children = holder.children.clone();
        // A grid's children come in the order that they were added, often backwards.
        if matches!(holder.kind(), Kind::Group | Kind::Other | Kind::Frame | Kind::Dialog)
            && children.iter().all(|&child| !tree.nodes[child].area.is_empty())
        {
            in_reading_order(&mut children, tree);
        }
        let is_list = matches!(holder.kind(), Kind::List | Kind::Table | Kind::Tree) || holder.is_in_combo;
        for group in children
            .chunk_by(|&one, &other| tree.nodes[one].row.is_some() && tree.nodes[one].row == tree.nodes[other].row)
        {
            let first = &tree.nodes[group[0]];
            let position = holder.children.iter().position(|child| *child == group[0]).filter(|_| !is_list);
            let mut place = place.at((first.kind(), position));
            self.shared_depth = self.shared_depth.min(place.depth - 1);
            if first.row.is_none() || first.kind() == Kind::Item {
                group.iter().for_each(|&child| self.add(child, place));
                continue;
            }
            let area = group.iter().map(|&cell| tree.nodes[cell].in_view).fold(first.in_view, Rectangle::around);
            let row = Widget { role: role("row"), ..Widget::default() };
            place.parent = Some(self.push(row, &Node { in_view: area, ..first.clone() }, 1, place));
            group.iter().enumerate().for_each(|(column, &cell)| self.add(cell, place.at(column)));
        }
    }

    fn add_text(&mut self, node: &Node, text: &str, place: Place) {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).take(MOST_LINES);
        for (part, line) in (2..).zip(lines) {
            // What a text view shows is a log, a manual or a file, and not the program's own words.
            let quoted = node.kind() == Kind::Text && text.contains('\n');
            let run =
                Widget { role: Role::TEXT, name: line.to_owned(), starts_line: true, quoted, ..Widget::default() };
            self.push(run, node, part, place);
        }
    }

    fn push(&mut self, mut widget: Widget, node: &Node, part: u32, place: Place) -> usize {
        let texts = [&mut widget.name].into_iter().chain(&mut widget.value).chain(&mut widget.aliases);
        for text in texts.chain(widget.options.iter_mut().flatten()).filter(|it| it.contains(self.surroundings.home)) {
            *text = text.replace(self.surroundings.home, "~");
        }
        let spot = Spot {
            object: node.object.clone(),
            kind: node.kind(),
            area: node.in_view,
            window: self.window.window,
            is_in_popup: place.is_in_popup,
            is_open: false,
            blocker: self.window.blocker.clone(),
            test_id: if part == 0 { node.facts.id.clone() } else { String::new() },
        };
        let is_in_form = widget.is_input() || widget.role == Role::BUTTON;
        let widgets = &mut self.scene.screen.widgets;
        widgets.push(Widget {
            id: node.object.id(part),
            parent: place.parent,
            shape: place.shape,
            shared_depth: std::mem::replace(&mut self.shared_depth, place.depth),
            bounds: node.in_view.into(),
            inert: !self.window.is_active,
            form: self.window.window.filter(|_| is_in_form).map(u64::from),
            ..widget
        });
        self.scene.spots.insert(node.object.id(part), spot);
        widgets.len() - 1
    }
}

/// Row by row, and each row from the left.
fn in_reading_order(children: &mut [usize], tree: &Tree) {
    let area = |child: usize| tree.nodes[child].area;
    children.sort_by_key(|&child| area(child).top);
    let mut rest = children;
    while let Some(&first) = rest.first() {
        let middle = area(first).top + area(first).height().min(40) / 2;
        let length = rest.iter().take_while(|&&child| area(child).top <= middle).count();
        let (row, later) = rest.split_at_mut(length);
        row.sort_by_key(|&child| area(child).left);
        rest = later;
    }
}
