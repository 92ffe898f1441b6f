//! Starts the program, and says why if it shows nothing that can be read.

use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use deviate_screen::DriverError;

use super::broken;
use super::complaints::how_it_ended;
use super::display::Display;
use super::program::{PAUSE, Program, Run, WAIT_WITHOUT_WINDOW};
use super::system::{Needs, Scratch, Session, no_accessibility_bus};
use super::tree::Bus;
use crate::Options;

const SHORTEST_WAIT_FOR_START: Duration = Duration::from_secs(30);
/// A toolkit comes onto the bus before it shows a window. This is for those that load their bridge late.
const WAIT_FOR_TREE: Duration = Duration::from_secs(4);
const NO_TREE: &str = "the program shows a window, but exposes no accessibility tree, so its widgets can't be read\n\
    help: GTK and Qt programs have one, GTK 2 with the packages libgail-common and libatk-adaptor. Motif, Tk, Athena \
    and FLTK programs don't, nor do those that draw everything themselves";

impl Run {
    /// The bus is up before the program starts, or Qt would not look for it.
    pub fn launch(
        options: &Options,
        needs: &Needs,
        display: &mut Display,
        scratch: &Scratch,
    ) -> Result<Self, DriverError> {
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
        Ok(Self::new(session, bus))
    }
}

impl Program<'_> {
    pub fn wait_for_first_window(&mut self) -> Result<(), DriverError> {
        let (start, mut first_seen, mut first_gone) = (Instant::now(), None, None);
        let mut why = "the program showed no window";
        while start.elapsed() < SHORTEST_WAIT_FOR_START.max(self.options.hang_limit) {
            if self.options.interrupt.is_raised() {
                return Err(DriverError::Interrupted);
            }
            self.display.attend(PAUSE)?;
            if self.display.active().is_some() {
                self.settle()?;
                let since = *first_seen.get_or_insert_with(Instant::now);
                why = NO_TREE;
                match self.read() {
                    Ok(_) if !self.run.scene.screen.widgets.is_empty() => return Ok(()),
                    Ok(false) if since.elapsed() > WAIT_FOR_TREE => break,
                    Err(DriverError::Hung(_)) => why = "the program shows a window, but does not respond",
                    other => drop(other?),
                }
            }
            let Some(status) = self.run.session.exit_status() else { continue };
            // It may have left the work to another process.
            let may_go_on =
                first_seen.is_some() || first_gone.get_or_insert_with(Instant::now).elapsed() < WAIT_WITHOUT_WINDOW;
            if status != 0 || !may_go_on {
                return Err(self.did_not_start(&format!("{} before it showed a window", how_it_ended(status))));
            }
        }
        Err(self.did_not_start(why))
    }

    fn did_not_start(&mut self, why: &str) -> DriverError {
        self.run.complaints.read(&(self.run.session.new_errors() + "\n"));
        let said = Some(self.run.complaints.last_words()).filter(|words| !words.is_empty());
        let said = said.map(|words| format!("\nIt said:\n{words}")).unwrap_or_default();
        let is_home_meant = self.options.command.contains('~') && !said.is_empty();
        let help = if is_home_meant {
            "\nhelp: ~ is the program's own home, which has only what --home puts there"
        } else {
            ""
        };
        DriverError::Unreachable(format!("{why}{said}{help}"))
    }
}
