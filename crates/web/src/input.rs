//! Real pointer and keyboard input.

use std::path::Path;
use std::time::Duration;

use deviate_screen::{Chord, DriverError, Modifier, Refusal, Signal, WidgetId};
use serde_json::{Value, json};

use crate::browser::Browser;
use crate::frames::split;
use crate::protocol::{FileField, Point, Protocol};

/// Long enough for the first click's request to leave, so that a double click on a form sends it twice.
pub(crate) const BETWEEN_CLICKS: Duration = Duration::from_millis(25);

impl<Own> Browser<Own>
where
    Self: Protocol,
{
    fn point_at(&mut self, widget: WidgetId, must_be_enabled: bool) -> Result<Point, DriverError> {
        let (context, node) = split(widget);
        let point = self.attempt(context, "pointAt", json!([node, must_be_enabled]))?;
        self.lift(context, point, true)
    }

    pub(crate) fn hover(&mut self, widget: WidgetId) -> Result<(), DriverError> {
        let point = self.point_at(widget, false)?;
        self.move_to(point)
    }

    pub(crate) fn click(&mut self, widget: WidgetId, twice: bool) -> Result<(), DriverError> {
        let point = self.point_at(widget, true)?;
        if twice { self.double_click_at(point) } else { self.click_at(point) }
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
            self.paste(context, text)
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
        let file = &self.host.share(file)?;
        if self.give_file(FileField::Widget(widget), file)? {
            return Ok(());
        }
        let chosen = FileField::Chosen(self.open_chooser(widget)?);
        self.give_file(chosen, file).map(drop)
    }

    /// Returns the field that the chooser fills, which the app may have made for the occasion.
    fn open_chooser(&mut self, button: WidgetId) -> Result<Value, DriverError> {
        const LONGEST_WAIT: Duration = Duration::from_secs(2);
        let chooser = |browser: &Self| browser.signals.iter().position(|noted| noted.signal == Signal::FileChooser);
        self.click(button, false)?;
        self.pump_while(LONGEST_WAIT, |browser| chooser(browser).is_none())?;
        let refusal = || DriverError::impossible("takes no files, and opens no file chooser");
        chooser(self).map(|index| self.signals.remove(index).handle).ok_or_else(refusal)
    }
}
