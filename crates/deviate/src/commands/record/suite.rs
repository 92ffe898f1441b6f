//! Records a Selenium suite: one that the user runs, or one whose command is given.

use std::ffi::OsString;
use std::io;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use deviate_play::{Secrets, lock};
use deviate_record::Uploads;
use deviate_record::webdriver::{Drivers, Recorder};
use deviate_screen::Interrupt;

use super::shelf::Shelf;
use super::{disguise, drivers, vault};
use crate::arguments::RecordArguments;
use crate::console;
use crate::interrupt::interrupt;
use crate::status::{Failure, Status};

/// Ctrl-C reaches the suite too, which then closes its browsers.
const LONGEST_TEARDOWN: Duration = Duration::from_secs(5);

pub fn record(port: u16, arguments: &RecordArguments) -> Result<Status, Failure> {
    let interrupt = interrupt();
    let drivers = drivers::find(arguments.driver.as_deref(), port)?;
    let shelf = Shelf::new(&arguments.output, arguments.force)?;
    let uploads = Uploads::new(&shelf.folder);
    let shelf = Arc::new(Mutex::new(shelf));
    let shared = Arc::clone(&shelf);
    let recorder = Recorder::new(drivers.clone(), uploads, vault(Secrets::default()), move |it| lock(&shared).put(it));
    let port = recorder.listen(port).map_err(|error| {
        Failure::could_not_run(format!(
            "can't listen on port {port}: {error}\nhelp: give --webdriver another one, or 0"
        ))
    })?;

    let outcome = match arguments.suite.split_first() {
        Some((program, rest)) => run(program, rest, &drivers, port, &interrupt).map_err(|error| {
            let fix = "after `--`, give the command that runs the suite";
            Failure::bad_input(format!("can't run `{}`: {error}", program.display()), fix)
        }),
        None => {
            console::tell(&format!("Recording each WebDriver session at http://127.0.0.1:{port} until Ctrl-C."));
            interrupt.sleep(Duration::MAX);
            Ok(Status::NothingWrong)
        }
    };
    recorder.finish();
    let (status, has_flows) = (outcome?, lock(&shelf).close()?);
    if !has_flows && !arguments.suite.is_empty() && status != Status::Interrupted {
        return Err(Failure::could_not_run(format!(
            "the suite took no step through the recorder\n\
            help: if it names its own driver or grid, have it use http://127.0.0.1:{port} or $SELENIUM_REMOTE_URL"
        )));
    }
    Ok(status)
}

fn run(
    program: &OsString,
    rest: &[OsString],
    drivers: &Drivers,
    port: u16,
    interrupt: &Interrupt,
) -> io::Result<Status> {
    let mut command = Command::new(program);
    let _links = disguise::prepare(command.args(rest), drivers, port)?;
    let mut suite = command.spawn()?;
    let mut interrupted: Option<Instant> = None;
    let ending = loop {
        if let Some(ending) = suite.try_wait()? {
            break ending;
        }
        if interrupt.is_raised() && interrupted.get_or_insert_with(Instant::now).elapsed() > LONGEST_TEARDOWN {
            suite.kill()?;
        }
        std::thread::sleep(Interrupt::GLANCE);
    };
    if interrupt.is_raised() {
        return Ok(Status::Interrupted);
    }
    if !ending.success() {
        console::tell("warning: the suite failed, and the flow of a test that failed ends where it did");
    }
    Ok(if ending.success() { Status::NothingWrong } else { Status::AppFailed })
}
