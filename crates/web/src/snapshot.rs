//! Reading a page for someone who reaches it in a way of their own, as a recorder does.

use std::collections::HashMap;
use std::sync::LazyLock;

use deviate_screen::{Screen, WidgetId};

use crate::frames::join;
use crate::read::{Page, append};
use crate::script::walker_with;

/// The body of a function that takes the arguments of `look` in `page/record/look.js`, and returns its answer.
pub static LOOK: LazyLock<String> = LazyLock::new(|| {
    let modules = [include_str!("../page/record/aim.js"), include_str!("../page/record/look.js")];
    format!("{}\nreturn look(arguments[0], arguments[1]);", walker_with(&modules))
});

/// The id that a [`Collage`] gives to a node of one of its frames.
pub fn widget_id(frame: u32, node: u32) -> WidgetId {
    join(frame, node)
}

/// Frames' pages, on their way to being one screen.
#[derive(Default)]
pub struct Collage {
    top: Option<(u32, Page)>,
    embedded: HashMap<WidgetId, (u32, Page)>,
    frames: u32,
}

impl Collage {
    /// Takes the walker's text, with the frame and the node that show the page unless it is the top one. Returns the
    /// new frame's number, or nothing if the text is not the walker's.
    pub fn add(&mut self, page: &str, owner: Option<(u32, u32)>) -> Option<u32> {
        let page = serde_json::from_str(page).ok()?;
        self.frames += 1;
        match owner {
            Some((frame, node)) => self.embedded.insert(join(frame, node), (self.frames, page)),
            None => self.top.replace((self.frames, page)),
        };
        Some(self.frames)
    }

    pub fn screen(mut self) -> Screen {
        let mut screen = Screen::default();
        if let Some((frame, page)) = self.top {
            screen.url.clone_from(&page.url);
            append(&mut screen, frame, page, None, &mut self.embedded);
        }
        screen
    }
}
