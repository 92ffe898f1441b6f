//! The mouse.

use std::time::{Duration, Instant};

use x11rb::protocol::xproto::{BUTTON_PRESS_EVENT, BUTTON_RELEASE_EVENT, MOTION_NOTIFY_EVENT};

use super::{Display, Failure};
use crate::linux::rectangle::{Point, Rectangle};

const LEFT_BUTTON: u8 = 1;
const WHEEL_UP: u8 = 4;
const WHEEL_DOWN: u8 = 5;
/// GTK and Qt take two clicks that are closer than this, in time and in pixels, for a double click.
const DOUBLE_CLICK: (Duration, i32) = (Duration::from_millis(420), 5);

impl Display {
    pub fn hover(&self, (across, down): Point) -> Result<(), Failure> {
        // A menu pays no heed to a pointer that has only appeared in it, until that moves.
        self.send_input(MOTION_NOTIFY_EVENT, 0, (across - 1, down))?;
        self.send_input(MOTION_NOTIFY_EVENT, 0, (across, down))
    }

    /// It never adds up to a double click with the one before, as no person's two separate clicks would.
    pub fn click(&mut self, area: Rectangle, times: usize) -> Result<(), Failure> {
        let (interval, distance) = DOUBLE_CLICK;
        let mut point = area.centre();
        if let Some((last, time)) = self.last_click.filter(|(_, time)| time.elapsed() < interval)
            && (last.0 - point.0).abs().max((last.1 - point.1).abs()) <= distance
        {
            match [last.0 + distance + 2, last.0 - distance - 2]
                .into_iter()
                .find(|it| (area.left + 2..area.right - 2).contains(it))
            {
                Some(aside) => point.0 = aside,
                None => std::thread::sleep(interval.saturating_sub(time.elapsed())),
            }
        }
        self.hover(point)?;
        self.last_click = Some((point, Instant::now()));
        self.press_button(LEFT_BUTTON, times)
    }

    /// Down, or up by a negative number.
    pub fn turn_wheel(&self, point: Point, notches: i32) -> Result<(), Failure> {
        self.hover(point)?;
        self.press_button(if notches < 0 { WHEEL_UP } else { WHEEL_DOWN }, notches.unsigned_abs() as usize)
    }

    fn press_button(&self, button: u8, times: usize) -> Result<(), Failure> {
        for kind in std::iter::repeat_n([BUTTON_PRESS_EVENT, BUTTON_RELEASE_EVENT], times).flatten() {
            self.send_input(kind, button, (0, 0))?;
        }
        Ok(())
    }
}
