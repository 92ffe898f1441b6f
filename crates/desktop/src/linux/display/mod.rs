//! A worker's own screen, with its keyboard and mouse.

mod clipboard;
mod keyboard;
mod picture;
mod pointer;
mod server;
mod windows;

use std::time::{Duration, Instant};

use deviate_screen::DriverError;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
pub(crate) use windows::Pane;
use x11rb::connection::Connection;
use x11rb::errors::ReplyOrIdError;
use x11rb::protocol::Event;
use x11rb::protocol::damage::{ConnectionExt as _, Damage, ReportLevel};
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt as _, EventMask, Window};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

use self::clipboard::Clipboard;
use self::keyboard::Keymap;
use self::server::Server;
use super::broken;
use super::rectangle::{Point, Rectangle};
use super::system::Needs;
use crate::Options;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        CLIPBOARD, TARGETS, UTF8_STRING, WM_DELETE_WINDOW, WM_PROTOCOLS, _NET_WM_NAME,
        PLAIN_TEXT: b"text/plain;charset=utf-8",
    }
}

const BACKGROUND: u32 = 0x00d8_dce2;

/// The connection to the screen failed.
pub(crate) struct Failure(ReplyOrIdError);

impl<Error: Into<ReplyOrIdError>> From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error.into())
    }
}

impl From<Failure> for DriverError {
    fn from(failure: Failure) -> Self {
        broken("the program's screen failed")(failure.0)
    }
}

pub(crate) struct Display {
    connection: RustConnection,
    pub server: Server,
    root: Window,
    pub area: Rectangle,
    atoms: Atoms,
    damage: Damage,
    keymap: Keymap,
    clipboard: Clipboard,
    /// The windows that a window manager would manage, the one with the focus last.
    managed: Vec<Window>,
    last_click: Option<(Point, Instant)>,
}

impl Display {
    pub fn start(options: &Options, needs: &Needs) -> Result<Self, DriverError> {
        let (server, connection) = Server::start(&needs.server, options)?;
        Ok(Self::prepare(server, connection)?)
    }

    fn prepare(server: Server, connection: RustConnection) -> Result<Self, Failure> {
        let screen = &connection.setup().roots[0];
        let (root, width, height) = (screen.root, screen.width_in_pixels, screen.height_in_pixels);
        let attributes = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        connection.change_window_attributes(root, &attributes.background_pixel(BACKGROUND))?;
        connection.clear_area(false, root, 0, 0, 0, 0)?;
        connection.damage_query_version(1, 1)?.reply()?;
        let damage = connection.generate_id()?;
        connection.damage_create(damage, root, ReportLevel::NON_EMPTY)?;
        let atoms = Atoms::new(&connection)?.reply()?;
        Ok(Self {
            keymap: Keymap::read(&connection)?,
            clipboard: Clipboard::new(&connection, root)?,
            area: Rectangle::new(0, 0, width.into(), height.into()),
            managed: Vec::new(),
            last_click: None,
            connection,
            server,
            root,
            atoms,
            damage,
        })
    }

    /// Does a window manager's and a clipboard's duties for up to `limit`. Returns as soon as something is drawn, and
    /// says whether it was.
    pub fn attend(&mut self, limit: Duration) -> Result<bool, Failure> {
        let start = Instant::now();
        loop {
            self.connection.flush()?;
            let mut has_changed = false;
            while let Some(event) = self.connection.poll_for_event()? {
                has_changed |= self.handle(&event)?;
            }
            self.connection.flush()?;
            let Some(left) = limit.checked_sub(start.elapsed()).filter(|_| !has_changed) else {
                return Ok(has_changed);
            };
            let waiting = &mut [PollFd::new(self.connection.stream(), PollFlags::IN)];
            // A signal only cuts the wait short.
            let _ = poll(waiting, Timespec::try_from(left).ok().as_ref());
        }
    }

    fn handle(&mut self, event: &Event) -> Result<bool, Failure> {
        match event {
            Event::DamageNotify(_) => drop(self.connection.damage_subtract(self.damage, NONE, NONE)?),
            Event::MapNotify(map) if !map.override_redirect => self.welcome(map.window)?,
            Event::UnmapNotify(unmap) => self.dismiss(unmap.window)?,
            Event::SelectionRequest(request) => self.hand_over_clipboard(request)?,
            // Errors among them: a window may be gone by the time that a request about it arrives.
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn send_input(&self, kind: u8, detail: u8, (across, down): Point) -> Result<(), Failure> {
        self.connection.xtest_fake_input(kind, detail, CURRENT_TIME, self.root, across as i16, down as i16, 0)?;
        Ok(())
    }

    /// Returns once the server has passed on all the input so far.
    pub fn deliver(&self) -> Result<(), Failure> {
        self.connection.get_input_focus()?.reply()?;
        Ok(())
    }
}
