//! Gets text into fields, cells and file dialogs.

use std::path::Path;
use std::time::{Duration, Instant};

use deviate_screen::{Chord, DriverError, FieldKind, Modifier, Refusal, Role, WidgetId};

use super::broken;
use super::input::Control;
use super::program::Program;
use super::rectangle::Rectangle;
use super::tree::Kind;

const WAIT_FOR_DIALOG: Duration = Duration::from_secs(3);

impl Program<'_> {
    pub(super) fn enter(&mut self, id: WidgetId, text: &str, pastes: bool) -> Result<(), DriverError> {
        if pastes && self.find(id)?.0.read_only {
            return Err(DriverError::Refused(Refusal::ReadOnly));
        }
        let (widget, spot) = self.reach(id)?;
        if widget.field.as_ref().is_some_and(|field| field.kind == FieldKind::Range) {
            // No drag lands on an exact value.
            let value = text.trim().parse().map_err(|_| DriverError::impossible("takes a number"))?;
            return self.run.bus().ask_one(spot.object.set_value(value)).map(drop);
        }
        let is_window = widget.role == Role::WINDOW || widget.role.is_dialog();
        if !is_window && (!widget.focused || spot.kind == Kind::Cell) {
            // The right end of a spin button steps its value.
            let start = Rectangle { right: spot.area.left + spot.area.width().min(40), ..spot.area };
            self.display.click(if spot.kind == Kind::Spin { start } else { spot.area }, 1)?;
            self.settle()?;
        }
        if spot.kind == Kind::Cell {
            // Qt edits on the first, and GTK on the second.
            ["F2", "Space"].into_iter().try_for_each(|key| self.key(key))?;
            self.settle()?;
        }
        // Other keys are only passed on, as a calculator's display does.
        let is_editing = spot.kind == Kind::Cell || (widget.field.is_some() && !widget.read_only);
        if is_editing {
            self.shortcut("a")?;
            if text.is_empty() {
                self.key("Backspace")?;
            }
        }
        if pastes && widget.field.is_some() {
            self.paste(text)?
        } else {
            self.type_keys(text, is_editing)?
        }
        if spot.kind == Kind::Cell { self.key("Enter") } else { Ok(()) }
    }

    fn paste(&mut self, text: &str) -> Result<(), DriverError> {
        if text.is_empty() {
            return Ok(());
        }
        self.display.copy(text)?;
        // The program must hear that the clipboard has changed hands before it pastes, and be served while it does.
        self.settle()?;
        self.shortcut("v")?;
        self.settle()
    }

    fn type_keys(&mut self, text: &str, is_editing: bool) -> Result<(), DriverError> {
        for character in text.chars().filter(|character| *character != '\r') {
            if !self.display.has_key_for(character) {
                self.settle()?;
            }
            if !is_editing {
                self.take_up(Control::Key(character.into()))?;
            }
            self.display.type_character(character)?;
        }
        Ok(())
    }

    /// Gives a file to the dialog that a click on the widget opens. Every file dialog takes a whole path as keys.
    pub(super) fn open_file(&mut self, id: WidgetId, file: &Path) -> Result<(), DriverError> {
        let (before, start) = (self.reach(id)?.1.window, Instant::now());
        let copy = self.files.give(file).map_err(broken("can't copy the file into the program's home"))?;
        self.click(id, 1)?;
        self.look_again()?;
        while self.display.active() == before {
            if start.elapsed() > WAIT_FOR_DIALOG {
                return Err(DriverError::impossible("opens no file dialog"));
            }
            self.display.attend(WAIT_FOR_DIALOG / 30)?;
            self.look_again()?;
        }
        let has_field = self.run.scene.screen.widgets.iter().any(|it| it.focused && it.field.is_some() && !it.inert);
        if !has_field {
            self.shortcut("l")?;
            self.settle()?;
        }
        self.shortcut("a")?;
        self.paste(&copy.to_string_lossy())?;
        // GTK looks the name up on a timer, and ignores Enter until it has.
        let is_ready =
            |program: &Self| !program.run.scene.screen.widgets.iter().any(|it| it.submits && it.disabled && !it.inert);
        self.look_again()?;
        while !is_ready(self) && start.elapsed() < WAIT_FOR_DIALOG * 2 {
            self.display.attend(WAIT_FOR_DIALOG / 30)?;
            self.look_again()?;
        }
        self.key("Enter")
    }

    fn shortcut(&mut self, key: &str) -> Result<(), DriverError> {
        Ok(self.display.press(&Chord { modifiers: vec![Modifier::Control], key: key.to_owned() })?)
    }
}
