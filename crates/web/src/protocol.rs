//! What differs from one browser's protocol to another's. Settling, reading and aiming are built on this.

use std::path::Path;

use deviate_screen::{Chord, DriverError, Freshness, WidgetId};
use serde_json::Value;

use crate::StorageState;

pub(crate) type Point = (f64, f64);

pub(crate) enum Outcome {
    Gave(Value),
    /// With the first line of the error.
    Threw(String),
    /// The page went away meanwhile.
    Gone,
}

/// A file field, by Deviate's number for it, or by the protocol's handle on the one that opened a chooser.
pub(crate) enum FileField {
    Widget(WidgetId),
    Chosen(Value),
}

pub(crate) trait Protocol {
    /// A call for a tab names the tab's session beside its parameters.
    const HAS_TAB_SESSIONS: bool;
    /// A call that the browser answers whatever its pages are doing.
    const PING: &str;

    /// The first calls to a browser that has just been reached.
    fn begin(&mut self) -> Result<(), DriverError>;

    /// Comes before each input, for a browser that pauses requests only once there is a need.
    fn heed_fence(&mut self) -> Result<(), DriverError> {
        Ok(())
    }

    /// Keeps the state up to date with one event.
    fn handle(&mut self, session: &str, method: &str, params: &Value) -> Result<(), DriverError>;

    /// Leaves one empty tab, with nothing stored.
    fn start_over(&mut self, freshness: Freshness) -> Result<(), DriverError>;

    /// Evaluates an expression in a frame, and awaits its promise.
    fn run_script(&mut self, context: u32, expression: &str) -> Result<Outcome, DriverError>;

    /// The number, in the context around it, of the element that shows a frame.
    fn find_owner(&mut self, frame: &str, outer: u32) -> Result<Option<u32>, DriverError>;

    /// Says whether the browser took the address.
    fn navigate(&mut self, address: &str) -> Result<bool, DriverError>;

    fn load_again(&mut self) -> Result<(), DriverError>;

    /// Says whether the tab's history has such an entry.
    fn traverse(&mut self, offset: i64) -> Result<bool, DriverError>;

    /// Doesn't wait for it to go.
    fn close(&mut self, tab: &str) -> Result<(), DriverError>;

    fn move_to(&mut self, point: Point) -> Result<(), DriverError>;

    fn click_at(&mut self, point: Point) -> Result<(), DriverError>;

    fn double_click_at(&mut self, point: Point) -> Result<(), DriverError>;

    fn press(&mut self, chord: &Chord) -> Result<(), DriverError>;

    /// Replaces the selection in the frame that has the focus.
    fn paste(&mut self, context: u32, text: &str) -> Result<(), DriverError>;

    /// Says whether the field is one that takes files. The path is on the browser's machine.
    fn give_file(&mut self, field: FileField, file: &Path) -> Result<bool, DriverError>;

    /// A JPEG of the viewport, in Base64.
    fn capture(&mut self) -> Result<Option<String>, DriverError>;

    /// The text of an answer, or nothing if it is lost or is no text.
    fn body_of(&mut self, request: &Value) -> Result<String, DriverError>;

    fn coverage(&mut self) -> Result<Vec<u64>, DriverError>;

    /// In the form of [`StorageState::cookies`].
    fn cookies(&mut self) -> Result<Value, DriverError>;

    fn fill_storage(&mut self, state: &StorageState) -> Result<(), DriverError>;
}
