//! Carries an action out with the mouse and the keyboard.

use std::path::Path;
use std::time::{Duration, Instant};

use deviate_screen::{Action, Chord, DriverError, FieldKind, Modifier, Refusal, Role, Widget, WidgetId};

use super::broken;
use super::program::Program;
use super::rectangle::Rectangle;
use super::scene::Spot;
use super::tree::Kind;

const DEEPEST_MENU: usize = 6;
const WAIT_FOR_DIALOG: Duration = Duration::from_secs(3);

/// No finger is back sooner. A calculator's key stays down for most of that, and ignores what comes meanwhile.
const SHORTEST_REPEAT: Duration = Duration::from_millis(150);

#[derive(Clone, Eq, Hash, PartialEq)]
pub(crate) enum Control {
    Widget(WidgetId),
    Key(String),
}

pub(super) fn impossible(reason: &str) -> DriverError {
    DriverError::Refused(Refusal::Impossible(reason.to_owned()))
}

impl Program<'_> {
    pub fn act(&mut self, action: &Action) -> Result<(), DriverError> {
        if self.run.has_ended {
            return Err(impossible("can't be done: the program has quit"));
        }
        match self.carry_out(action) {
            // It died of the first of an action's inputs, which the next look will tell.
            Err(DriverError::Refused(Refusal::Gone)) if self.run.session.exit_status().is_some_and(|it| it != 0) => {}
            outcome => outcome?,
        }
        self.display.deliver()?;
        (self.run.last_input, self.run.is_unsettled) = (Some(Instant::now()), true);
        Ok(())
    }

    fn carry_out(&mut self, action: &Action) -> Result<(), DriverError> {
        match action {
            Action::Click(id) => self.click(*id, 1)?,
            Action::DoubleClick(id) => self.click(*id, 2)?,
            Action::Hover(id) => {
                let (_, spot) = self.reach(*id)?;
                self.display.hover(spot.area.centre())?;
            }
            Action::Fill(id, text) => self.enter(*id, text, true)?,
            Action::Type(id, text) => self.enter(*id, text, false)?,
            Action::Choose(id, index) => self.choose(*id, *index)?,
            Action::Upload(id, file) => self.open_file(*id, file)?,
            Action::Scroll => self.scroll_to_end()?,
            Action::Seek { is_first } => self.scroll_on(*is_first)?,
            Action::Press(chord) if chord.key == "F4" && chord.modifiers == [Modifier::Alt] => {
                self.display.active().map_or(Ok(()), |window| self.display.close(window))?;
            }
            Action::Press(chord) => {
                self.take_up(Control::Key(chord.key.clone()))?;
                self.display.press(chord)?;
            }
            Action::Back if self.run.scene.has_popup => self.close_popups()?,
            Action::Back => {
                self.display
                    .close(self.run.scene.dialog.ok_or_else(|| impossible("has no menu or dialog to close"))?)?;
            }
            Action::Open(_) | Action::Forward | Action::Reload => return Err(impossible("is for pages, not programs")),
        }
        Ok(())
    }

    /// Does what a person would to get at a widget: closes a menu that is in the way, and brings its window forward.
    fn reach(&mut self, id: WidgetId) -> Result<(Widget, Spot), DriverError> {
        let (widget, spot) = self.find(id)?;
        if let Some(dialog) = spot.blocker {
            return Err(DriverError::Refused(Refusal::Covered(dialog)));
        }
        if widget.disabled {
            return Err(DriverError::Refused(Refusal::Disabled));
        }
        if spot.area.is_empty() {
            return Err(impossible("is a window's title, which takes no input"));
        }
        if widget.covered {
            self.close_popups()?;
        }
        if let Some(window) = spot.window.filter(|window| self.display.active() != Some(*window)) {
            self.display.activate(window)?;
            self.look_again()?;
        }
        self.find(id)
    }

    fn find(&self, id: WidgetId) -> Result<(Widget, Spot), DriverError> {
        let (widget, spot) = self.run.scene.find(id).ok_or(DriverError::Refused(Refusal::Gone))?;
        Ok((widget.clone(), spot.clone()))
    }

    fn look_again(&mut self) -> Result<(), DriverError> {
        self.run.is_unsettled = true;
        self.look()
    }

    fn close_popups(&mut self) -> Result<(), DriverError> {
        for _ in 0..DEEPEST_MENU {
            if !self.run.scene.has_popup {
                break;
            }
            self.key("Escape")?;
            self.look_again()?;
        }
        Ok(())
    }

    fn take_up(&mut self, control: Control) -> Result<(), DriverError> {
        if let Some(left) = self.run.uses.get(&control).and_then(|last| SHORTEST_REPEAT.checked_sub(last.elapsed())) {
            self.display.deliver()?;
            std::thread::sleep(left);
            self.settle()?;
        }
        self.run.uses.insert(control, Instant::now());
        Ok(())
    }

    fn key(&mut self, name: &str) -> Result<(), DriverError> {
        Ok(self.display.press(&Chord::bare(name))?)
    }

    fn shortcut(&mut self, key: &str) -> Result<(), DriverError> {
        Ok(self.display.press(&Chord { modifiers: vec![Modifier::Control], key: key.to_owned() })?)
    }

    fn click(&mut self, id: WidgetId, times: usize) -> Result<(), DriverError> {
        let (_, spot) = self.reach(id)?;
        // A click would close the menu that the step means to open.
        if !spot.is_open {
            self.take_up(Control::Widget(id))?;
            self.display.click(if spot.kind == Kind::Combo { arrow_of(spot.area) } else { spot.area }, times)?;
        }
        Ok(())
    }

    fn enter(&mut self, id: WidgetId, text: &str, pastes: bool) -> Result<(), DriverError> {
        if pastes && self.find(id)?.0.read_only {
            return Err(DriverError::Refused(Refusal::ReadOnly));
        }
        let (widget, spot) = self.reach(id)?;
        if widget.field.as_ref().is_some_and(|field| field.kind == FieldKind::Range) {
            // No drag lands on an exact value.
            let value = text.trim().parse().map_err(|_| impossible("takes a number"))?;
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

    /// By keys, since the choice may be scrolled out of view.
    fn choose(&mut self, id: WidgetId, index: usize) -> Result<(), DriverError> {
        let (_, spot) = self.reach(id)?;
        self.display.click(arrow_of(spot.area), 1)?;
        self.look_again()?;
        if !self.run.scene.has_popup {
            return Err(DriverError::Refused(Refusal::Gone));
        }
        let keys = ["Home"].into_iter().chain(std::iter::repeat_n("ArrowDown", index)).chain(["Enter"]);
        keys.into_iter().try_for_each(|key| self.key(key))
    }

    /// Gives a file to the dialog that a click on the widget opens. Every file dialog takes a whole path as keys.
    fn open_file(&mut self, id: WidgetId, file: &Path) -> Result<(), DriverError> {
        let (before, start) = (self.reach(id)?.1.window, Instant::now());
        let copy = self.files.give(file).map_err(broken("can't copy the file into the program's home"))?;
        self.click(id, 1)?;
        self.look_again()?;
        while self.display.active() == before {
            if start.elapsed() > WAIT_FOR_DIALOG {
                return Err(impossible("opens no file dialog"));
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
}

/// The rest of a combo box may be a field.
fn arrow_of(combo: Rectangle) -> Rectangle {
    Rectangle { left: combo.left.max(combo.right - 24), ..combo }
}
