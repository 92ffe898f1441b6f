//! The text that `fill` pastes.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt as _, CreateWindowAux, EventMask, PropMode, SELECTION_NOTIFY_EVENT, SelectionNotifyEvent,
    SelectionRequestEvent, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use super::{Display, Failure};

pub(super) struct Clipboard {
    owner: Window,
    text: String,
}

impl Clipboard {
    pub fn new(connection: &RustConnection, root: Window) -> Result<Self, Failure> {
        let owner = connection.generate_id()?;
        connection.create_window(0, owner, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &CreateWindowAux::new())?;
        Ok(Self { owner, text: String::new() })
    }
}

impl Display {
    pub fn copy(&mut self, text: &str) -> Result<(), Failure> {
        text.clone_into(&mut self.clipboard.text);
        self.connection.set_selection_owner(self.clipboard.owner, self.atoms.CLIPBOARD, CURRENT_TIME)?;
        Ok(())
    }

    pub(super) fn empty_clipboard(&self) -> Result<(), Failure> {
        self.connection.set_selection_owner(NONE, self.atoms.CLIPBOARD, CURRENT_TIME)?;
        Ok(())
    }

    pub(super) fn hand_over_clipboard(&self, request: &SelectionRequestEvent) -> Result<(), Failure> {
        let SelectionRequestEvent { requestor, selection, target, mut property, time, .. } = *request;
        let (formats, mode) = ([self.atoms.UTF8_STRING, self.atoms.PLAIN_TEXT], PropMode::REPLACE);
        if target == self.atoms.TARGETS {
            self.connection.change_property32(mode, requestor, property, AtomEnum::ATOM, &formats)?;
        } else if formats.contains(&target) {
            self.connection.change_property8(mode, requestor, property, target, self.clipboard.text.as_bytes())?;
        } else {
            property = NONE;
        }
        let response_type = SELECTION_NOTIFY_EVENT;
        let answer = SelectionNotifyEvent { response_type, sequence: 0, time, requestor, selection, target, property };
        self.connection.send_event(false, requestor, EventMask::NO_EVENT, answer)?;
        Ok(())
    }
}
