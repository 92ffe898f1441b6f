//! Input events, as the DevTools protocol takes them.

use deviate_screen::{Chord, DriverError};
use serde_json::{Value, json};

use super::{Chromium, keyboard};
use crate::protocol::Point;

type Event = (&'static str, Value);

const MOUSE: &str = "Input.dispatchMouseEvent";
const KEY: &str = "Input.dispatchKeyEvent";

pub(super) fn click_events((x, y): Point, count: u32) -> [Event; 2] {
    [("mousePressed", 1), ("mouseReleased", 0)].map(|(kind, buttons)| {
        (MOUSE, json!({"type": kind, "x": x, "y": y, "button": "left", "buttons": buttons, "clickCount": count}))
    })
}

pub(super) fn move_event((x, y): Point) -> Event {
    (MOUSE, json!({"type": "mouseMoved", "x": x, "y": y}))
}

pub(super) fn key_events(chord: &Chord) -> impl Iterator<Item = Event> + use<> {
    keyboard::press(chord).into_iter().map(|event| (KEY, event))
}

pub(super) fn paste_events(text: &str) -> [Event; 3] {
    let [down, up] = keyboard::around_paste();
    [(KEY, down), ("Input.insertText", json!({"text": text})), (KEY, up)]
}

impl Chromium {
    /// Sends events together and waits only for the last: waiting for each would cost a frame apiece.
    pub(super) fn dispatch(&mut self, events: impl IntoIterator<Item = Event>) -> Result<(), DriverError> {
        let session = self.tab()?.session.clone();
        let mut events = events.into_iter().peekable();
        while let Some((method, params)) = events.next() {
            if events.peek().is_some() {
                self.send(&session, method, params)?;
            } else {
                // A refusal means that the input closed the page, which is the app's business.
                let _ = self.call(method, params)?;
            }
        }
        Ok(())
    }
}
