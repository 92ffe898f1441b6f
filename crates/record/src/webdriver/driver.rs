//! Starts a browser's driver, and ends it.

use std::ffi::OsString;
use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

const LONGEST_START: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Brand {
    pub program: &'static str,
    /// Where Selenium's clients look for the program first.
    pub variable: &'static str,
    browser: &'static str,
}

impl Brand {
    pub const ALL: [Self; 3] = [
        Self { program: "chromedriver", variable: "SE_CHROMEDRIVER", browser: "chrom" },
        Self { program: "geckodriver", variable: "SE_GECKODRIVER", browser: "firefox" },
        Self { program: "msedgedriver", variable: "SE_EDGEDRIVER", browser: "edge" },
    ];

    /// The one that a request for a new session names.
    pub(super) fn asked_for(request: &Value) -> Option<Self> {
        let (asked, older) = (&request["capabilities"], &request["desiredCapabilities"]);
        let name = [&asked["alwaysMatch"], &asked["firstMatch"][0], older]
            .into_iter()
            .find_map(|it| it["browserName"].as_str())?;
        Self::ALL.into_iter().find(|brand| name.to_lowercase().contains(brand.browser))
    }
}

/// Who drives the browsers.
#[derive(Clone, Debug)]
pub enum Drivers {
    /// The address of a driver or a grid.
    Running(String),
    /// One of these is started for each session, since geckodriver takes only one at a time.
    Installed(Vec<(Brand, PathBuf)>),
}

pub(super) struct Process {
    child: Child,
    pub port: u16,
    has_own_group: bool,
}

fn free_port() -> io::Result<u16> {
    Ok(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port())
}

impl Process {
    /// It takes its browser with it when it is ended.
    pub fn start(brand: Brand, program: &Path) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        if brand.browser == "firefox" {
            // Its usual port is one and the same for all sessions.
            command.arg(format!("--websocket-port={}", free_port()?));
        }
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Self::spawn(command, true)
    }

    /// As the suite would have started it, but for the port.
    pub fn start_for_suite(program: &Path, arguments: &[OsString]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments);
        Self::spawn(command, false)
    }

    fn spawn(mut command: Command, has_own_group: bool) -> io::Result<Self> {
        let port = free_port()?;
        let mut process = Self { child: command.arg(format!("--port={port}")).spawn()?, port, has_own_group };
        let start = Instant::now();
        while TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_err() {
            if process.has_ended() || start.elapsed() > LONGEST_START {
                return Err(io::Error::other("it opened no port"));
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(process)
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.has_own_group {
            #[cfg(unix)]
            {
                use rustix::process::{Pid, Signal, kill_process_group};
                let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            }
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
