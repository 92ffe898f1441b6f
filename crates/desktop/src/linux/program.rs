//! One run of the program: from its start, through each look at it, to its end.

use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use deviate_screen::{DriverError, Signal};

use super::broken;
use super::complaints::{Complaints, how_it_ended};
use super::display::Display;
use super::files::Files;
use super::scene::{Scene, Surroundings};
use super::system::{Needs, Scratch, Session, no_accessibility_bus};
use super::tree::{Bus, Reader};
use crate::Options;

const SHORTEST_WAIT_FOR_START: Duration = Duration::from_secs(30);
/// A toolkit comes onto the bus before it shows a window. This is for those that load their bridge late.
const WAIT_FOR_TREE: Duration = Duration::from_secs(4);
/// A program with no window is about to end, or to show another.
const WAIT_WITHOUT_WINDOW: Duration = Duration::from_secs(3);
const PAUSE: Duration = Duration::from_millis(10);

pub(crate) struct Run {
    reader: Reader,
    pub session: Session,
    pub scene: Scene,
    complaints: Complaints,
    pub has_ended: bool,
    pub last_input: Option<Instant>,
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
    /// The bus is up before the program starts, or Qt would not look for it.
    pub fn launch(options: &Options, needs: &Needs, display: &mut Display, scratch: &Scratch) -> Result<Self, DriverError> {
        display.clear()?;
        let session = Session::start(options, needs, scratch, &display.server.variables());
        let mut session = session.map_err(broken("can't start the program's session"))?;
        let start = Instant::now();
        let socket = loop {
            match UnixStream::connect(session.bus()) {
                Ok(socket) => break socket,
                Err(_) if session.is_alive() && start.elapsed() < options.hang_limit => std::thread::sleep(PAUSE / 5),
                Err(_) => return Err(broken("the program's session bus does not start")(session.log())),
            }
        };
        let bus = Bus::of_accessibility(socket, options).map_err(|error| match error {
            DriverError::Hung(_) => no_accessibility_bus("it does not answer"),
            other => other,
        })?;
        session.launch().map_err(broken("can't start the program"))?;
        Ok(Self {
            reader: Reader::new(bus),
            session,
            scene: Scene::default(),
            complaints: Complaints::default(),
            has_ended: false,
            last_input: None,
            is_unsettled: true,
            is_restless: false,
            seeking: Vec::new(),
        })
    }

    pub fn bus(&mut self) -> &mut Bus {
        &mut self.reader.bus
    }
}

impl Program<'_> {
    pub fn wait_for_first_window(&mut self) -> Result<(), DriverError> {
        let (start, mut first_seen, mut first_gone) = (Instant::now(), None, None);
        while start.elapsed() < SHORTEST_WAIT_FOR_START.max(self.options.hang_limit) {
            if self.options.interrupt.is_raised() {
                return Err(DriverError::Interrupted);
            }
            self.display.attend(PAUSE)?;
            if self.display.active().is_some() {
                self.settle()?;
                let since = *first_seen.get_or_insert_with(Instant::now);
                match self.read() {
                    Ok(_) if self.run.scene.screen.widgets.len() > 1 => return Ok(()),
                    Ok(false) if since.elapsed() > WAIT_FOR_TREE => break,
                    Ok(_) | Err(DriverError::Hung(_)) => {}
                    Err(error) => return Err(error),
                }
            }
            match self.run.session.exit_status() {
                // It may have left the work to another process.
                Some(0) if first_seen.is_some() || first_gone.get_or_insert_with(Instant::now).elapsed() < WAIT_WITHOUT_WINDOW => {}
                Some(status) => return Err(self.did_not_start(&format!("{} before it showed a window", how_it_ended(status)))),
                None => {}
            }
        }
        Err(self.did_not_start(match first_seen {
            Some(_) => {
                "the program shows a window, but exposes no accessibility tree, so its widgets can't be read\n\
                help: GTK 3, GTK 4 and Qt programs have one. Motif, Tk, Athena, FLTK and those that draw everything \
                themselves don't. Electron needs --force-renderer-accessibility, and Java its ATK wrapper"
            }
            None => "the program showed no window",
        }))
    }

    fn did_not_start(&mut self, why: &str) -> DriverError {
        self.run.complaints.read(&(self.run.session.new_errors() + "\n"));
        let said = Some(self.run.complaints.last_words()).filter(|words| !words.is_empty());
        let said = said.map(|words| format!("\nIt said:\n{words}")).unwrap_or_default();
        let is_home_meant = self.options.command.contains('~') && !said.is_empty();
        let help = if is_home_meant { "\nhelp: ~ is the program's own home, which has only what --home puts there" } else { "" };
        DriverError::Unreachable(format!("{why}{said}{help}"))
    }

    /// Settles, and reads the screen.
    pub fn look(&mut self) -> Result<(), DriverError> {
        let start = Instant::now();
        while !self.run.has_ended {
            if self.run.is_unsettled || self.display.attend(Duration::ZERO)? {
                self.settle()?;
            }
            self.read()?;
            // What was drawn meanwhile may have been read half old and half new.
            self.run.is_unsettled = self.display.attend(Duration::ZERO)? && start.elapsed() < PAUSE * 30;
            let has_window = !self.run.scene.screen.widgets.is_empty();
            let is_gone = !has_window && self.display.active().is_none();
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

    /// Returns whether any program is on the bus.
    fn read(&mut self) -> Result<bool, DriverError> {
        let tree = self.run.reader.read(self.display.area)?;
        let panes = self.display.panes()?;
        let is_grabbed = panes.iter().any(|pane| pane.is_popup) && self.display.is_grabbed()?;
        let home = self.scratch.home();
        self.run.scene = Scene::new(&tree, &Surroundings { panes: &panes, is_grabbed, home: &home.to_string_lossy() });
        Ok(tree.has_program)
    }

    /// What has happened beside the screen since the last call.
    pub fn signals(&mut self) -> Vec<Signal> {
        let is_blank = self.run.scene.screen.widgets.is_empty();
        let status = self.run.session.exit_status().filter(|status| !self.run.has_ended && (*status != 0 || is_blank));
        let home = self.scratch.home();
        let errors = self.run.session.new_errors().replace(&*home.to_string_lossy(), "~");
        let mut signals = self.run.complaints.read(&errors);
        signals.extend(self.files.saved().into_iter().map(Signal::Download));
        if let Some(status) = status {
            (self.run.has_ended, self.run.scene) = (true, Scene::default());
            signals.extend(self.run.complaints.ending(status));
        }
        signals
    }
}
