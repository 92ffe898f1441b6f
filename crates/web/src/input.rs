//! Real pointer and keyboard input.

use std::path::Path;
use std::time::Duration;

use deviate_screen::{Chord, DriverError, Modifier, Refusal, Signal, WidgetId};
use serde_json::{Value, json};

use crate::browser::Browser;
use crate::frames::split;
use crate::keyboard;

const MOUSE: &str = "Input.dispatchMouseEvent";
const KEY: &str = "Input.dispatchKeyEvent";

/// Long enough for the first click's request to leave, so that a double click on a form sends it twice.
const BETWEEN_CLICKS: Duration = Duration::from_millis(25);

fn click_events((x, y): (f64, f64), count: u32) -> [(&'static str, Value); 2] {
    [("mousePressed", 1), ("mouseReleased", 0)].map(|(kind, buttons)| {
        (MOUSE, json!({"type": kind, "x": x, "y": y, "button": "left", "buttons": buttons, "clickCount": count}))
    })
}

fn move_event((x, y): (f64, f64)) -> (&'static str, Value) {
    (MOUSE, json!({"type": "mouseMoved", "x": x, "y": y}))
}

impl Browser {
    /// Sends events together and waits only for the last: waiting for each would cost a frame apiece.
    fn dispatch(&mut self, events: impl IntoIterator<Item = (&'static str, Value)>) -> Result<(), DriverError> {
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

    fn point_at(&mut self, widget: WidgetId, must_be_enabled: bool) -> Result<(f64, f64), DriverError> {
        let (context, node) = split(widget);
        let point = self.attempt(context, "pointAt", json!([node, must_be_enabled]))?;
        self.lift(context, point, true)
    }

    pub(crate) fn hover(&mut self, widget: WidgetId) -> Result<(), DriverError> {
        let point = self.point_at(widget, false)?;
        self.dispatch([move_event(point)])
    }

    pub(crate) fn click(&mut self, widget: WidgetId, twice: bool) -> Result<(), DriverError> {
        let point = self.point_at(widget, true)?;
        let before = (self.documents, self.tabs.len());
        self.dispatch(std::iter::once(move_event(point)).chain(click_events(point, 1)))?;
        if twice {
            self.pump_while(Duration::from_millis(2), |_| true)?;
            self.pump_while(BETWEEN_CLICKS, |browser| browser.tabs.last().is_some_and(|tab| tab.is_leaving()))?;
            if before == (self.documents, self.tabs.len()) {
                self.dispatch(click_events(point, 2))?;
            }
        }
        Ok(())
    }

    pub(crate) fn press(&mut self, chord: &Chord) -> Result<(), DriverError> {
        self.dispatch(keyboard::press(chord).into_iter().map(|event| (KEY, event)))
    }

    pub(crate) fn enter_text(&mut self, widget: WidgetId, text: &str, key_by_key: bool) -> Result<(), DriverError> {
        let (context, node) = split(widget);
        let entry = self.attempt(context, "beginEntry", json!([node, text]))?;
        // An editor keeps a selection of its own, and may draw only a part of its text.
        if entry["isEditor"] == true {
            self.press(&Chord { modifiers: vec![Modifier::ControlOrMeta], ..Chord::bare("a") })?;
        }
        if entry["done"] == true {
            Ok(())
        } else if text.is_empty() {
            self.press(&Chord::bare("Delete"))
        } else if key_by_key {
            text.chars().try_for_each(|character| self.press(&Chord::bare(&character.to_string())))
        } else {
            // The text takes another road to the page than the keys do, so each must arrive before the next is sent.
            let [down, up] = keyboard::around_paste();
            [(KEY, down), ("Input.insertText", json!({"text": text})), (KEY, up)]
                .into_iter()
                .try_for_each(|event| self.dispatch([event]))
        }
    }

    pub(crate) fn choose(&mut self, widget: WidgetId, option: usize) -> Result<(), DriverError> {
        let (context, node) = split(widget);
        self.attempt(context, "choose", json!([node, option])).map(drop)
    }

    /// Scrolls every frame, and is refused if none of them moved.
    pub(crate) fn scroll(&mut self, function: &str, arguments: Value) -> Result<(), DriverError> {
        let mut outcome = Err(DriverError::Refused(Refusal::Gone));
        for context in self.contexts()? {
            match self.attempt(context, function, arguments.clone()) {
                Err(DriverError::Refused(_)) => {}
                Err(error) => return Err(error),
                Ok(_) => outcome = Ok(()),
            }
        }
        outcome
    }

    pub(crate) fn upload(&mut self, widget: WidgetId, file: &Path) -> Result<(), DriverError> {
        let (context, node) = split(widget);
        let lookup = json!({"expression": format!("__deviate.fileFieldOf({node})"), "contextId": context});
        let field = self.call("Runtime.evaluate", lookup)?.unwrap_or_default()["result"]["objectId"].take();
        let mut files = json!({"files": [file.to_string_lossy()]});
        match field {
            Value::Null => files["backendNodeId"] = self.open_chooser(widget)?,
            field => files["objectId"] = field,
        }
        self.call("DOM.setFileInputFiles", files)?.map(drop).map_err(|_| DriverError::Refused(Refusal::Gone))
    }

    /// Returns the field that the chooser fills, which the app may have made for the occasion.
    fn open_chooser(&mut self, button: WidgetId) -> Result<Value, DriverError> {
        const LONGEST_WAIT: Duration = Duration::from_secs(2);
        let chooser = |browser: &Self| browser.signals.iter().position(|noted| noted.signal == Signal::FileChooser);
        self.click(button, false)?;
        self.pump_while(LONGEST_WAIT, |browser| chooser(browser).is_none())?;
        let refusal =
            || DriverError::Refused(Refusal::Impossible("takes no files, and opens no file chooser".to_owned()));
        chooser(self).map(|index| self.signals.remove(index).handle).ok_or_else(refusal)
    }
}
