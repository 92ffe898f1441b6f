//! What a tab may visit, and how its native dialogs are answered.

use deviate_screen::{DialogAnswer, DriverError, Signal, origin};
use serde_json::Value;

use crate::browser::Browser;
use crate::protocol::Protocol;

impl<Own> Browser<Own>
where
    Self: Protocol,
{
    pub(crate) fn is_fenced_off(&self, address: &str) -> bool {
        self.fence.as_ref().zip(origin(address)).is_some_and(|(fence, origin)| !fence.origins.contains(&origin))
    }

    /// Whether a frame may ask for a page. A page may embed other sites, but a tab may not go to one.
    pub(crate) fn admits(&mut self, frame: &str, address: &str) -> bool {
        if self.tabs.iter().any(|tab| tab.frames.get(frame).is_some_and(|frame| frame.parent.is_some())) {
            return true;
        }
        let is_admitted = !self.is_fenced_off(address);
        if let Some(origin) = origin(address) {
            self.note(if is_admitted { Signal::Visited(origin) } else { Signal::Fenced }, Value::Null);
        }
        is_admitted
    }

    /// A pop-up whose first page was stopped has nothing to show.
    pub(crate) fn close_if_empty(&mut self, frame: &str) -> Result<(), DriverError> {
        let Some(popup) = self.tabs.iter().skip(1).position(|tab| tab.target == frame && tab.document == 0) else {
            return Ok(());
        };
        self.tabs.remove(popup + 1);
        self.close(frame)
    }

    /// The text to accept a dialog with, or nothing if it is to be dismissed.
    pub(crate) fn answer_to(&mut self, asks: bool, question: String, suggestion: String) -> Option<String> {
        let answer = match &self.dialog_answer {
            DialogAnswer::Accept(typed) => Some(typed.clone().unwrap_or(suggestion)),
            DialogAnswer::Dismiss => None,
        };
        let is_fenced =
            asks && answer.is_some() && self.fence.as_ref().is_some_and(|fence| (fence.declines)(&question));
        self.note(if is_fenced { Signal::Fenced } else { Signal::Dialog { asks, text: question } }, Value::Null);
        answer.filter(|_| !is_fenced)
    }
}
