//! The page's pictures. Most findings share their first screens, so each picture is embedded once and referred to.

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use deviate_events::Picture;

/// Keeps the outline from covering the widget's own edge.
const OUTLINE_MARGIN: f64 = 5.0;
/// How many times the widget's size a close-up shows.
const CLOSE_UP_ROOM: f64 = 1.25;
/// The least share of the screen's width that a close-up shows.
const CLOSEST_UP: f64 = 0.2;

#[derive(Default)]
pub(super) struct Gallery<'record> {
    pub pictures: Vec<&'record Picture>,
    indices: HashMap<(&'record [u8], u32, u32), usize>,
}

/// One use of a picture.
pub(super) struct Shot {
    pub index: usize,
    pub width: u32,
    pub height: u32,
    pub outline: Option<Outline>,
}

pub(super) struct Outline {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Shot {
    /// As an SVG `viewBox`.
    pub fn whole(&self) -> String {
        format!("0 0 {} {}", self.width, self.height)
    }

    /// The widget and what is around it, since a whole screen shows nothing at a thumbnail's size.
    pub fn close_up(&self) -> String {
        let Some(outline) = &self.outline else { return self.whole() };
        let (width, height) = (f64::from(self.width), f64::from(self.height));
        let share = (CLOSE_UP_ROOM * f64::max(outline.width / width, outline.height / height)).clamp(CLOSEST_UP, 1.0);
        let start = |middle: f64, side: f64| (middle - side * share / 2.0).min(side * (1.0 - share)).max(0.0);
        let left = start(outline.left + outline.width / 2.0, width);
        let top = start(outline.top + outline.height / 2.0, height);
        format!("{left:.0} {top:.0} {:.0} {:.0}", width * share, height * share)
    }
}

impl<'record> Gallery<'record> {
    pub fn add(&mut self, picture: &'record Picture) -> Shot {
        let Picture { jpeg, width, height, outline } = picture;
        let index = *self.indices.entry((jpeg, *width, *height)).or_insert_with(|| {
            self.pictures.push(picture);
            self.pictures.len() - 1
        });
        let outline = outline.map(|bounds| Outline {
            left: (bounds.left - OUTLINE_MARGIN).round(),
            top: (bounds.top - OUTLINE_MARGIN).round(),
            width: (bounds.width + 2.0 * OUTLINE_MARGIN).round(),
            height: (bounds.height + 2.0 * OUTLINE_MARGIN).round(),
        });
        Shot { index, width: *width, height: *height, outline }
    }

    pub fn encode(&self, picture: &Picture) -> String {
        STANDARD.encode(&picture.jpeg)
    }
}
