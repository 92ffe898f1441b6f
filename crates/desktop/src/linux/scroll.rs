//! Scrolls the active window's lists and pages.

use deviate_screen::DriverError;

use super::input::impossible;
use super::program::Program;
use super::scene::ScrollBar;

/// A notch of the wheel scrolls by less than this in GTK and in Qt.
const PIXELS_PER_NOTCH: i32 = 100;

impl ScrollBar {
    fn is_sideways(&self) -> bool {
        self.area.width() > self.area.height()
    }
}

impl Program<'_> {
    pub(super) fn scroll_to_end(&mut self) -> Result<(), DriverError> {
        let bars = self.run.scene.scroll_bars.iter().filter(|bar| !bar.is_sideways());
        let questions: Vec<_> = bars.filter_map(|bar| bar.object.set_value(bar.greatest)).collect();
        self.run.bus().ask(&questions).map(drop)
    }

    /// Each one goes on by a view, from its end to its start, and stops where it began.
    pub(super) fn scroll_on(&mut self, is_first: bool) -> Result<(), DriverError> {
        let bars: Vec<&ScrollBar> = self.run.scene.scroll_bars.iter().filter(|bar| !bar.is_sideways()).collect();
        if is_first {
            self.run.seeking = bars.iter().map(|bar| (bar.value, false)).collect();
        }
        let (mut rewinds, mut has_moved) = (Vec::new(), false);
        for (bar, (start, has_wrapped)) in bars.into_iter().zip(&mut self.run.seeking) {
            if *has_wrapped && bar.value >= *start {
                continue;
            }
            has_moved = true;
            if bar.value >= bar.greatest {
                *has_wrapped = true;
                rewinds.extend(bar.object.set_value(bar.least));
            } else {
                // Anywhere but over the bar, the wheel might turn a spin button or a combo box.
                self.display.turn_wheel(bar.area.centre(), (bar.area.height() / PIXELS_PER_NOTCH).max(1) as usize)?;
            }
        }
        self.run.bus().ask(&rewinds)?;
        if has_moved { Ok(()) } else { Err(impossible("has nothing more to scroll to")) }
    }
}
