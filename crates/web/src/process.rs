//! Starts a browser, and leaves nothing of it behind.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::transport::Socket;

pub(crate) struct Process {
    child: Child,
    profile: TempDir,
}

impl Process {
    /// `prepare` is given the new profile's folder, and adds the browser's own arguments.
    pub fn spawn(program: &Path, prepare: impl FnOnce(&mut Command, &Path) -> io::Result<()>) -> io::Result<Self> {
        let profile = tempfile::Builder::new().prefix("deviate-").tempdir()?;
        let mut command = Command::new(program);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(profile.path().join("errors.log"))?);
        #[cfg(unix)]
        unix::prepare(&mut command, profile.path());
        prepare(&mut command, profile.path())?;
        Ok(Self { child: command.spawn()?, profile })
    }

    /// Waits until the browser has put its address in a file of its profile, which `read` makes out.
    pub fn connect(&mut self, file: &str, read: impl Fn(&str) -> Option<String>) -> io::Result<Socket> {
        let start = Instant::now();
        while start.elapsed() < Duration::from_secs(60) && self.child.try_wait()?.is_none() {
            if let Some(address) = read(&fs::read_to_string(self.profile.path().join(file)).unwrap_or_default()) {
                return Socket::connect(&address, None);
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        Err(io::Error::other(format!("it opened no debugging port. {}", self.last_words())))
    }

    /// The end of the browser's own error output, which says why it would not start.
    pub fn last_words(&self) -> String {
        let log = fs::read_to_string(self.profile.path().join("errors.log")).unwrap_or_default();
        let lines: Vec<&str> = log.lines().filter(|line| !line.trim().is_empty()).collect();
        lines[lines.len().saturating_sub(3)..].join("\n")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        #[cfg(unix)]
        unix::kill_group(&self.child);
        let _ = self.child.kill();
        let _ = self.child.wait();
        // The browser's helpers take a moment to die, and may write to the profile until they do.
        for _ in 0..100 {
            if fs::remove_dir_all(self.profile.path()).is_ok() || !self.profile.path().exists() {
                break;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, kill_process_group};

    /// Chromium puts a socket 45 bytes below its temporary folder, and a socket's path can have 104.
    const LONGEST_TEMPORARY_FOLDER: usize = 56;

    pub fn prepare(command: &mut Command, profile: &Path) {
        // In a group of its own it doesn't get the terminal's Ctrl-C, and can be ended with all its helpers.
        command.process_group(0);
        if profile.as_os_str().len() <= LONGEST_TEMPORARY_FOLDER {
            command.env("TMPDIR", profile);
        }
    }

    pub fn kill_group(child: &Child) {
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
}
