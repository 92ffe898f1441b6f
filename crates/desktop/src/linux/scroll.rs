//! Scrolls the active window's lists and pages.

use deviate_screen::DriverError;

use super::program::Program;
use super::scene::ScrollBar;

/// A notch of the wheel scrolls by less than this in GTK and in Qt.
const PIXELS_PER_NOTCH: i32 = 100;
const MOST_NOTCHES: f64 = 2000.0;

impl Program<'_> {
    pub(super) fn scroll_to_end(&mut self) -> Result<(), DriverError> {
        self.run.scene.scroll_bars.clone().iter().try_for_each(|bar| self.jump(bar, bar.greatest))
    }

    /// Each one goes on by a view, from its end to its start, and stops where it began.
    pub(super) fn scroll_on(&mut self, is_first: bool) -> Result<(), DriverError> {
        let bars = self.run.scene.scroll_bars.clone();
        if is_first {
            self.run.seeking = bars.iter().map(|bar| (bar.value, false)).collect();
        }
        let mut has_moved = false;
        for (index, bar) in bars.iter().enumerate().take(self.run.seeking.len()) {
            let (start, has_wrapped) = &mut self.run.seeking[index];
            if *has_wrapped && bar.value >= *start {
                continue;
            }
            has_moved = true;
            if bar.value >= bar.greatest {
                *has_wrapped = true;
                self.jump(bar, bar.least)?;
            } else {
                // Anywhere but over the bar, the wheel might turn a spin button or a combo box.
                self.display.turn_wheel(bar.area.centre(), (bar.area.height() / PIXELS_PER_NOTCH).max(1))?;
            }
        }
        if has_moved { Ok(()) } else { Err(DriverError::impossible("has nothing more to scroll to")) }
    }

    fn jump(&mut self, bar: &ScrollBar, end: f64) -> Result<(), DriverError> {
        match &bar.object {
            Some(object) => self.run.bus().ask_one(object.set_value(end)).map(drop),
            None => {
                let rows = (end - bar.value).clamp(-MOST_NOTCHES, MOST_NOTCHES);
                Ok(self.display.turn_wheel(bar.area.centre(), rows as i32)?)
            }
        }
    }
}
