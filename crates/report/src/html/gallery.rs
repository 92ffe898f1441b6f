//! The page's pictures. Most findings share their first screens, so each picture is embedded once and referred to.

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use deviate_events::Picture;

/// Keeps the outline from covering the widget's own edge.
const OUTLINE_MARGIN: f64 = 5.0;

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
