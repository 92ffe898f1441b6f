//! Tells uncaught exceptions from the rest of what Firefox logs as a script's error, such as a blocked request.

use deviate_screen::Signal;
use serde_json::{Value, json};

use super::Firefox;
use crate::browser::text;
use crate::exception;

/// Firefox's own words for a thrown value that is no `Error`.
const THROWN: &str = "uncaught exception: ";

fn names_an_error(message: &str) -> bool {
    let class = message.split(':').next().unwrap_or_default();
    !class.contains(' ') && (class.ends_with("Error") || class.ends_with("Exception"))
}

impl Firefox {
    /// A message from `page/relay.js`.
    pub(super) fn hear(&mut self, message: &str) {
        match message.split_once(' ').unwrap_or((message, "")) {
            ("asked", _) => self.traffic.socket.ask(),
            ("answered", _) => self.traffic.socket.answer(),
            ("held", _) => self.own.has_held_a_click = true,
            ("thrown", script) => self.own.thrower = Some(script.to_owned()),
            // The app attached a handler to its promise after all.
            ("handled", reason) => {
                let is_it =
                    |signal: &Signal| matches!(signal, Signal::Exception { message, .. } if message.ends_with(reason));
                if let Some(last) = self.signals.iter().rposition(|noted| is_it(&noted.signal)) {
                    self.signals.remove(last);
                }
            }
            _ => {}
        }
    }

    pub(super) fn note_error(&mut self, tab: usize, entry: &Value) {
        let (message, trace) = (text(&entry["text"]), &entry["stackTrace"]);
        let is_from_script = entry["type"] == "javascript";
        let thrower = self.own.thrower.take_if(|_| is_from_script);
        let is_thrown = thrower.is_some() || message.starts_with(THROWN) || names_an_error(&message);
        // The page is not told about another origin's script, so without a stack nobody can say whose fault it is.
        let is_ownerless = thrower.as_deref() == Some("") && trace["callFrames"][0].is_null();
        let signal = if is_from_script && is_thrown && !is_ownerless {
            let message = message.strip_prefix(THROWN).unwrap_or(&message).to_owned();
            exception::signal(message, trace, &json!({"url": thrower}), self.tabs[tab].is_leaving())
        } else {
            Signal::ConsoleError(message)
        };
        self.note(signal, Value::Null);
    }
}
