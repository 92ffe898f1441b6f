use std::fs;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::explore::search;
use super::session::{Outcome, Session};
use crate::arguments::{self, AppOptions, DemoArguments, SearchOptions};
use crate::demo::{Bugs, FLOW, FLOW_NAME, router};
use crate::interrupt::interrupt;
use crate::status::{Failure, Status};
use crate::{console, input, loopback, saving};

/// The same from one demo to the next, so that a report's replay commands stay right.
const USUAL_PORT: u16 = 8196;

pub fn demo(arguments: &DemoArguments) -> Result<Status, Failure> {
    let interrupt = interrupt();
    let server = serve(arguments)?;
    if !arguments.no_explore {
        let outcome = explore(server, arguments)?;
        if matches!(outcome.status, Status::CouldNotRun | Status::Interrupted) {
            return Ok(outcome.status);
        }
        if outcome.findings > 0 {
            console::say(&how_to_replay(server));
        }
    }
    if arguments.serve || arguments.no_explore {
        console::say(&format!("Serving the demo app at {} until Ctrl-C.", url_of(server)));
        while !interrupt.is_raised() {
            interrupt.sleep(Duration::from_secs(1));
        }
    }
    // Findings are what the demo is for, so they don't fail it.
    Ok(Status::NothingWrong)
}

fn serve(arguments: &DemoArguments) -> Result<SocketAddr, Failure> {
    let bugs = if arguments.fixed { Bugs::Fixed } else { Bugs::Planted };
    let start = |port| loopback::serve(port, router(bugs));
    let server = match arguments.port {
        Some(port) => start(port),
        None => start(USUAL_PORT).or_else(|error| {
            console::tell(&format!("warning: can't use port {USUAL_PORT} ({error}), so taking a free one"));
            start(0)
        }),
    };
    server.map_err(|error| {
        Failure::could_not_run(format!("can't serve the demo app: {error}\nhelp: choose another port with --port"))
    })
}

fn url_of(server: SocketAddr) -> String {
    format!("http://{server}/")
}

fn write_flow(out: &Path) -> Result<PathBuf, Failure> {
    let path = out.join(FLOW_NAME);
    let write = || -> io::Result<bool> {
        fs::create_dir_all(out)?;
        match saving::create(&path, FLOW.as_bytes()) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(fs::read(&path)? == FLOW.as_bytes()),
            created => created.map(|()| true),
        }
    };
    match write() {
        Ok(true) => Ok(path),
        Ok(false) => Err(Failure::bad_input(
            format!("{} is not the demo's own flow, and was left as it is", path.display()),
            "move it, or choose another folder with --out",
        )),
        Err(error) => Err(Failure::unwritable(out, &error)),
    }
}

fn explore(server: SocketAddr, arguments: &DemoArguments) -> Result<Outcome, Failure> {
    let flow = write_flow(&arguments.runner.out)?;
    let bugs = if arguments.fixed { "with its bugs fixed" } else { "with five planted bugs" };
    console::tell(&format!("The demo app is a booking form {bugs}. This flow passes on it:\n"));
    FLOW.lines().for_each(|line| console::tell(&format!("    {line}")));
    console::tell("");

    let app = AppOptions { urls: vec![url_of(server)], ..AppOptions::default() };
    let flows = input::load(&[flow], &app)?;
    let options = SearchOptions { time: Some(arguments.time), seed: arguments.seed, ..SearchOptions::default() };
    search(Session::new(flows, &app, &arguments.runner, arguments.runner.out.clone())?, &options)
}

fn how_to_replay(server: SocketAddr) -> String {
    let port = if server.port() == USUAL_PORT { String::new() } else { format!(" --port {}", server.port()) };
    format!(
        "\nEach finding's replay command works while the app is up. To bring the app up again:\n\n    \
        {} demo --no-explore{port}\n\nAdd --fixed to that, and the same replay passes.",
        arguments::program()
    )
}
