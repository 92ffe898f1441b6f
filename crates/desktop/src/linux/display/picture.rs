//! Screenshots.

use deviate_screen::{DriverError, Picture};
use jpeg_encoder::{ColorType, Encoder};
use x11rb::protocol::xproto::{ConnectionExt as _, ImageFormat};

use super::{Display, Failure};
use crate::linux::broken;
use crate::linux::rectangle::Rectangle;

const QUALITY: u8 = 80;
const BYTES_PER_PIXEL: usize = 4;
const MASK: u8 = 0x44;

impl Display {
    /// Of the part of the screen that has windows on it.
    pub fn picture(&self, outline: Option<Rectangle>, masked: &[Rectangle]) -> Result<Picture, DriverError> {
        let windows = self.panes()?.into_iter().map(|pane| pane.area).reduce(Rectangle::around);
        let area = windows.map(|area| area.within(self.area)).filter(|area| !area.is_empty());
        let area = area.ok_or_else(|| DriverError::Broken("the program has no window".to_owned()))?;
        let mut pixels = self.pixels(area)?;
        let in_picture = |part: Rectangle| part.within(area).moved((-area.left, -area.top));
        for mask in masked.iter().copied().map(in_picture).filter(|mask| !mask.is_empty()) {
            let rows = pixels.chunks_mut(area.width() as usize * BYTES_PER_PIXEL);
            for row in rows.skip(mask.top as usize).take(mask.height() as usize) {
                row[mask.left as usize * BYTES_PER_PIXEL..mask.right as usize * BYTES_PER_PIXEL].fill(MASK);
            }
        }
        let (width, height, mut jpeg) = (area.width() as u16, area.height() as u16, Vec::new());
        let encoded = Encoder::new(&mut jpeg, QUALITY).encode(&pixels, width, height, ColorType::Bgra);
        encoded.map_err(broken("the screenshot failed"))?;
        Ok(Picture {
            jpeg,
            width: width.into(),
            height: height.into(),
            outline: outline.map(in_picture).map(Into::into),
        })
    }

    fn pixels(&self, area: Rectangle) -> Result<Vec<u8>, Failure> {
        let (left, top, width, height) = (area.left as i16, area.top as i16, area.width() as u16, area.height() as u16);
        Ok(self.connection.get_image(ImageFormat::Z_PIXMAP, self.root, left, top, width, height, !0)?.reply()?.data)
    }
}
