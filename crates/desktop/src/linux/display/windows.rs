//! As much of a window manager as programs need: a new window is on the screen, on top, and has the focus.

use x11rb::CURRENT_TIME;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt as _, EventMask, GrabMode, GrabStatus, InputFocus,
    MapState, StackMode, Window, WindowClass,
};

use super::{Display, Failure};
use crate::linux::rectangle::Rectangle;

/// A window as the server knows it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pane {
    pub window: Window,
    pub area: Rectangle,
    pub title: String,
    /// A menu, a list that drops down, or a tooltip.
    pub is_popup: bool,
}

impl Display {
    pub(super) fn welcome(&mut self, window: Window) -> Result<(), Failure> {
        let Some(Pane { area, .. }) = self.pane(window)? else { return Ok(()) };
        let (width, height) = (area.width().min(self.area.width()), area.height().min(self.area.height()));
        let left = area.left.clamp(0, self.area.width() - width);
        let top = area.top.clamp(0, self.area.height() - height);
        if Rectangle::new(left, top, width, height) != area {
            let place = ConfigureWindowAux::new().x(left).y(top).width(width as u32).height(height as u32);
            self.connection.configure_window(window, &place)?;
        }
        self.activate(window)
    }

    pub(super) fn dismiss(&mut self, window: Window) -> Result<(), Failure> {
        let had_focus = self.active() == Some(window);
        self.managed.retain(|other| *other != window);
        self.active().filter(|_| had_focus).map_or(Ok(()), |next| self.activate(next))
    }

    pub fn active(&self) -> Option<Window> {
        self.managed.last().copied()
    }

    pub fn activate(&mut self, window: Window) -> Result<(), Failure> {
        self.managed.retain(|other| *other != window);
        self.managed.push(window);
        self.connection.configure_window(window, &ConfigureWindowAux::new().stack_mode(StackMode::ABOVE))?;
        self.connection.set_input_focus(InputFocus::POINTER_ROOT, window, CURRENT_TIME)?;
        Ok(())
    }

    /// Those that show, the active one last of all but the popups.
    pub fn panes(&self) -> Result<Vec<Pane>, Failure> {
        let mut panes = Vec::new();
        for window in self.connection.query_tree(self.root)?.reply()?.children {
            panes.extend(self.pane(window)?);
        }
        panes.sort_by_key(|pane| (pane.is_popup, self.managed.iter().position(|window| *window == pane.window)));
        Ok(panes)
    }

    /// There is none for a window that has gone, or that nobody can see.
    fn pane(&self, window: Window) -> Result<Option<Pane>, Failure> {
        let attributes = self.connection.get_window_attributes(window)?.reply().ok();
        let attributes =
            attributes.filter(|it| it.map_state == MapState::VIEWABLE && it.class != WindowClass::INPUT_ONLY);
        let Some(attributes) = attributes else { return Ok(None) };
        let Ok(place) = self.connection.get_geometry(window)?.reply() else { return Ok(None) };
        let title = self.connection.get_property(false, window, self.atoms._NET_WM_NAME, AtomEnum::ANY, 0, 1024)?;
        let pane = Pane {
            window,
            area: Rectangle::new(place.x.into(), place.y.into(), place.width.into(), place.height.into()),
            title: title.reply().map(|title| String::from_utf8_lossy(&title.value).into_owned()).unwrap_or_default(),
            is_popup: attributes.override_redirect,
        };
        let is_helper = pane.area.area() <= 1 || (pane.is_popup && pane.area.within(self.area).is_empty());
        Ok(Some(pane).filter(|_| !is_helper))
    }

    /// Whether a menu or a list holds the pointer, so that a click anywhere else would only close it.
    pub fn is_grabbed(&self) -> Result<bool, Failure> {
        let (mode, none) = (GrabMode::ASYNC, x11rb::NONE);
        let grab =
            self.connection.grab_pointer(true, self.root, EventMask::NO_EVENT, mode, mode, none, none, CURRENT_TIME);
        let status = grab?.reply()?.status;
        self.connection.ungrab_pointer(CURRENT_TIME)?;
        Ok(status == GrabStatus::ALREADY_GRABBED)
    }

    /// As the button in its title bar would.
    pub fn close(&self, window: Window) -> Result<(), Failure> {
        let message = [self.atoms.WM_DELETE_WINDOW, CURRENT_TIME, 0, 0, 0];
        let event = ClientMessageEvent::new(32, window, self.atoms.WM_PROTOCOLS, message);
        self.connection.send_event(false, window, EventMask::NO_EVENT, event)?;
        Ok(())
    }

    /// Leaves the screen as a run must find it, whatever has outlived the last one.
    pub fn clear(&mut self) -> Result<(), Failure> {
        for pane in self.panes()? {
            self.connection.kill_client(pane.window)?;
        }
        self.empty_clipboard()?;
        self.unlock_capitals()?;
        self.last_click = None;
        self.hover((self.area.right - 1, self.area.bottom - 1))?;
        self.deliver()?;
        self.attend(std::time::Duration::ZERO)?;
        self.managed.clear();
        Ok(())
    }
}
