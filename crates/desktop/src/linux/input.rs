//! Carries an action out with the mouse and the keyboard.

use std::time::{Duration, Instant};

use deviate_screen::{Action, Chord, DriverError, Modifier, Refusal, Widget, WidgetId};

use super::program::Program;
use super::rectangle::Rectangle;
use super::scene::Spot;
use super::tree::Kind;

const DEEPEST_MENU: usize = 6;

/// No finger is back sooner. A calculator's key stays down for most of that, and ignores what comes meanwhile.
const SHORTEST_REPEAT: Duration = Duration::from_millis(150);

#[derive(Clone, Eq, Hash, PartialEq)]
pub(crate) enum Control {
    Widget(WidgetId),
    Key(String),
}

impl Program<'_> {
    pub fn act(&mut self, action: &Action) -> Result<(), DriverError> {
        if self.run.has_ended {
            return Err(DriverError::impossible("can't be done: the program has quit"));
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
                let nothing_open = || DriverError::impossible("has no menu or dialog to close");
                self.display.close(self.run.scene.dialog.ok_or_else(nothing_open)?)?;
            }
            Action::Open(_) | Action::Forward | Action::Reload => {
                return Err(DriverError::impossible("is for pages, not programs"));
            }
        }
        Ok(())
    }

    /// Does what a person would to get at a widget: closes a menu that is in the way, and brings its window forward.
    pub(super) fn reach(&mut self, id: WidgetId) -> Result<(Widget, Spot), DriverError> {
        let (widget, spot) = self.find(id)?;
        if let Some(dialog) = spot.blocker {
            return Err(DriverError::Refused(Refusal::Covered(dialog)));
        }
        if widget.disabled {
            return Err(DriverError::Refused(Refusal::Disabled));
        }
        if spot.area.is_empty() {
            return Err(DriverError::impossible("is a window's title, which takes no input"));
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

    pub(super) fn find(&self, id: WidgetId) -> Result<(Widget, Spot), DriverError> {
        let (widget, spot) = self.run.scene.find(id).ok_or(DriverError::Refused(Refusal::Gone))?;
        Ok((widget.clone(), spot.clone()))
    }

    pub(super) fn look_again(&mut self) -> Result<(), DriverError> {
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

    pub(super) fn take_up(&mut self, control: Control) -> Result<(), DriverError> {
        if let Some(left) = self.run.uses.get(&control).and_then(|last| SHORTEST_REPEAT.checked_sub(last.elapsed())) {
            self.display.deliver()?;
            std::thread::sleep(left);
            self.settle()?;
        }
        self.run.uses.insert(control, Instant::now());
        Ok(())
    }

    pub(super) fn key(&mut self, name: &str) -> Result<(), DriverError> {
        Ok(self.display.press(&Chord::bare(name))?)
    }

    pub(super) fn click(&mut self, id: WidgetId, times: usize) -> Result<(), DriverError> {
        let (_, spot) = self.reach(id)?;
        // A click would close the menu that the step means to open.
        if !spot.is_open {
            self.take_up(Control::Widget(id))?;
            self.display.click(if spot.kind == Kind::Combo { arrow_of(spot.area) } else { spot.area }, times)?;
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
}

/// The rest of a combo box may be a field.
fn arrow_of(combo: Rectangle) -> Rectangle {
    Rectangle { left: combo.left.max(combo.right - 24), ..combo }
}
