//! From the toolkit's tree to a [`Screen`], with what it takes to act on each widget.

mod beside;
mod builder;
mod names;
mod scroll_bar;
mod widgets;
mod windows;

use std::collections::HashMap;

use deviate_screen::{Screen, Widget, WidgetId};
use x11rb::protocol::xproto::Window;

use self::builder::Builder;
pub(crate) use self::scroll_bar::ScrollBar;
use super::display::Pane;
use super::rectangle::Rectangle;
use super::tree::{Kind, Object, Tree};

#[derive(Default)]
pub(crate) struct Scene {
    pub screen: Screen,
    spots: HashMap<WidgetId, Spot>,
    pub scroll_bars: Vec<ScrollBar>,
    /// A menu or a list is open, which the next click anywhere else would only close.
    pub has_popup: bool,
    /// The window that `back` would close.
    pub dialog: Option<Window>,
}

/// Where a widget is.
#[derive(Clone)]
pub(crate) struct Spot {
    pub object: Object,
    pub kind: Kind,
    pub area: Rectangle,
    pub window: Option<Window>,
    pub is_in_popup: bool,
    /// It opens a menu, and that is open.
    pub is_open: bool,
    /// The modal dialog that keeps all input from it.
    pub blocker: Option<String>,
    /// The programmer's name for it.
    pub test_id: String,
}

/// What is known of the screen besides the tree.
pub(crate) struct Surroundings<'a> {
    /// From the bottom to the top.
    pub panes: &'a [Pane],
    pub is_grabbed: bool,
    /// It differs from run to run, so a screen shows `~` in its place.
    pub home: &'a str,
}

impl Scene {
    pub fn new(tree: &Tree, surroundings: &Surroundings) -> Self {
        let mut builder = Builder::new(tree, surroundings);
        for window in windows::arrange(tree, surroundings.panes) {
            builder.add_window(window);
        }
        let mut scene = builder.finish();
        beside::name_the_unlabelled(&mut scene.screen);
        scene
    }

    pub fn find(&self, id: WidgetId) -> Option<(&Widget, &Spot)> {
        Some((&self.screen.widgets[self.screen.index_of(id)?], self.spots.get(&id)?))
    }

    pub fn select(&mut self, test_id: &str) {
        for widget in &mut self.screen.widgets {
            // Qt gives the names of all that it lies in too.
            let own = self.spots.get(&widget.id).map_or("", |spot| &spot.test_id);
            widget.selected = !own.is_empty() && (own == test_id || own.rsplit('.').next() == Some(test_id));
        }
    }
}
