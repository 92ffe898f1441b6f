//! One run of the program, and each look at it.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use deviate_screen::{DriverError, Signal};

use super::complaints::Complaints;
use super::display::{Display, Pane};
use super::files::Files;
use super::input::Control;
use super::scene::{Scene, Surroundings};
use super::system::{Scratch, Session};
use super::tree::{Bus, Reader};
use crate::Options;

/// A program with no window is about to end, or to show another.
pub(super) const WAIT_WITHOUT_WINDOW: Duration = Duration::from_secs(3);
/// A program that is still drawing after this is animated.
const LONGEST_REREADING: Duration = Duration::from_millis(200);
const FRESH_FOR: Duration = Duration::from_millis(400);
pub(super) const PAUSE: Duration = Duration::from_millis(10);

pub(crate) struct Run {
    reader: Reader,
    pub session: Session,
    pub scene: Scene,
    /// When the scene was read, and the windows that there were.
    pub last_read: Option<(Instant, Vec<Pane>)>,
    pub complaints: Complaints,
    pub has_ended: bool,
    pub last_input: Option<Instant>,
    /// When each widget or key was last used.
    pub uses: HashMap<Control, Instant>,
    /// It has had input since it last settled.
    pub is_unsettled: bool,
    /// It did not come to rest the last time.
    pub is_restless: bool,
    /// Where each scroll bar was when the search for something began, and whether it has been back at its start.
    pub seeking: Vec<(f64, bool)>,
}

/// A run, with all that it needs.
pub(crate) struct Program<'a> {
    pub options: &'a Options,
    pub display: &'a mut Display,
    pub scratch: &'a Scratch,
    pub files: &'a mut Files,
    pub run: &'a mut Run,
}

impl Run {
    pub fn new(session: Session, bus: Bus) -> Self {
        Self {
            reader: Reader::new(bus),
            session,
            scene: Scene::default(),
            complaints: Complaints::default(),
            last_read: None,
            has_ended: false,
            last_input: None,
            uses: HashMap::new(),
            is_unsettled: true,
            is_restless: false,
            seeking: Vec::new(),
        }
    }

    pub fn bus(&mut self) -> &mut Bus {
        &mut self.reader.bus
    }
}

impl Program<'_> {
    /// Settles, and reads the screen.
    pub fn look(&mut self) -> Result<(), DriverError> {
        let start = Instant::now();
        while !self.run.has_ended {
            if self.run.is_unsettled || self.display.attend(Duration::ZERO)? {
                self.settle()?;
            } else if self.is_as_last_read()? {
                break;
            }
            self.read()?;
            // What was drawn meanwhile may have been read half old and half new.
            self.run.is_unsettled &= start.elapsed() < LONGEST_REREADING;
            let is_gone = self.display.active().is_none();
            let has_window = !is_gone && !self.run.scene.screen.widgets.is_empty();
            if self.run.session.exit_status().is_some_and(|status| status != 0 || is_gone) {
                break;
            }
            if !self.run.is_unsettled && (has_window || start.elapsed() > WAIT_WITHOUT_WINDOW) {
                break;
            }
            if !has_window {
                self.display.attend(PAUSE)?;
            }
        }
        Ok(())
    }

    /// Reading is most of what a step costs, and what is not drawn seldom changes.
    fn is_as_last_read(&self) -> Result<bool, DriverError> {
        let Some((time, panes)) = &self.run.last_read else { return Ok(false) };
        Ok(time.elapsed() < FRESH_FOR && !self.run.scene.screen.widgets.is_empty() && *panes == self.display.panes()?)
    }

    /// Returns whether any program is on the bus.
    pub fn read(&mut self) -> Result<bool, DriverError> {
        let panes = self.display.panes()?;
        let errors = self.new_errors();
        self.run.complaints.read(&errors);
        let tree = self.run.reader.read(self.display.area, &panes)?;
        // A program that has drawn or gone meanwhile was at work of its own.
        self.run.is_unsettled = self.display.attend(Duration::ZERO)?;
        if !self.run.is_unsettled {
            let errors = self.new_errors();
            self.run.complaints.read_excusing(&errors);
        }
        let is_grabbed = panes.iter().any(|pane| pane.is_popup) && self.display.is_grabbed()?;
        let home = self.scratch.home();
        self.run.scene = Scene::new(&tree, &Surroundings { panes: &panes, is_grabbed, home: &home.to_string_lossy() });
        self.run.last_read = Some((Instant::now(), panes));
        Ok(tree.has_program)
    }

    /// What has happened beside the screen since the last call.
    pub fn signals(&mut self) -> Vec<Signal> {
        let is_gone = self.display.active().is_none();
        let status = self.run.session.exit_status().filter(|status| !self.run.has_ended && (*status != 0 || is_gone));
        let errors = self.new_errors();
        self.run.complaints.read(&errors);
        let mut signals = self.run.complaints.take(status);
        signals.extend(self.files.saved().into_iter().map(Signal::Download));
        if status.is_some() {
            (self.run.has_ended, self.run.scene) = (true, Scene::default());
        }
        signals
    }

    fn new_errors(&mut self) -> String {
        self.run.session.new_errors().replace(&*self.scratch.home().to_string_lossy(), "~")
    }
}
