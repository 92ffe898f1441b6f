//! The X server: Xvfb, or Xephyr where the user wants to watch.

use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use deviate_screen::DriverError;
use rustix::process::{Pid, Signal, kill_process};
use rustix::rand::{GetRandomFlags, getrandom};
use tempfile::NamedTempFile;
use x11rb::rust_connection::{DefaultStream, RustConnection};

use crate::Options;
use crate::linux::broken;

const AUTHORISATION: &[u8; 18] = b"MIT-MAGIC-COOKIE-1";

pub(crate) struct Server {
    child: Child,
    number: String,
    /// Without it, any user of the machine could watch secrets being typed.
    authority: NamedTempFile,
}

impl Server {
    pub fn start(program: &Path, options: &Options) -> Result<(Self, RustConnection), DriverError> {
        Self::try_to_start(program, options).map_err(broken("the program's screen does not start"))
    }

    fn try_to_start(program: &Path, options: &Options) -> io::Result<(Self, RustConnection)> {
        let mut cookie = [0; 16];
        getrandom(&mut cookie, GetRandomFlags::empty())?;
        let mut authority = tempfile::Builder::new().prefix("deviate-").tempfile()?;
        // For any host and any display, then the scheme and the cookie, each after its length.
        authority.write_all(&[&[0xff, 0xff, 0, 0, 0, 0, 0, 18][..], AUTHORISATION, &[0, 16], &cookie].concat())?;
        let log = NamedTempFile::new()?;
        let mut child = Command::new(program)
            // It ends with its last client, and so with Deviate. Keys that repeat would depend on the machine's load.
            .args(["-displayfd", "1", "-nolisten", "tcp", "-terminate", "-dpi", "96", "-s", "0", "-r", "-screen"])
            .args((!options.headed).then_some("0"))
            .arg(format!("{}x{}x24", options.size.0, options.size.1))
            .args((!options.headed).then_some("-nocursor"))
            .arg("-auth")
            .arg(authority.path())
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(log.reopen()?)
            .process_group(0)
            .spawn()?;
        let number = child.stdout.take().and_then(|output| BufReader::new(output).lines().next()?.ok());
        let server = Self { child, number: number.unwrap_or_default(), authority };
        if server.number.is_empty() {
            return Err(io::Error::other(std::fs::read_to_string(log.path())?.trim().to_owned()));
        }
        let socket = UnixStream::connect(format!("/tmp/.X11-unix/X{}", server.number))?;
        let (stream, _) = DefaultStream::from_unix_stream(socket)?;
        let connection =
            RustConnection::connect_to_stream_with_auth_info(stream, 0, AUTHORISATION.to_vec(), cookie.to_vec());
        Ok((server, connection.map_err(io::Error::other)?))
    }

    pub fn process(&self) -> u32 {
        self.child.id()
    }

    /// The environment that leads a program here.
    pub fn variables(&self) -> [(&'static str, String); 2] {
        [("DISPLAY", format!(":{}", self.number)), ("XAUTHORITY", self.authority.path().display().to_string())]
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Killed outright, it would leave its socket behind.
        let _ = kill_process(Pid::from_child(&self.child), Signal::TERM);
        let _ = self.child.wait();
    }
}
