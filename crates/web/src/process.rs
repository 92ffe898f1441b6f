//! Starts a browser, and leaves nothing of it behind.

use std::fs::{self, File};
use std::io;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::Options;
use crate::transport::{Socket, Transport};

const FLAGS: &str = "--disable-background-networking --disable-component-update --disable-sync --disable-quic \
    --no-first-run --no-default-browser-check --disable-default-apps --disable-extensions --disable-breakpad \
    --disable-crash-reporter --disable-domain-reliability --no-pings --metrics-recording-only --mute-audio \
    --disable-dev-shm-usage --password-store=basic --use-mock-keychain --disable-search-engine-choice-screen \
    --disable-background-timer-throttling --disable-backgrounding-occluded-windows --disable-renderer-backgrounding \
    --disable-ipc-flooding-protection --disable-hang-monitor --disable-prompt-on-repost --disable-popup-blocking \
    --disable-back-forward-cache --disable-smooth-scrolling --disable-site-isolation-trials --allow-pre-commit-input \
    --force-color-profile=srgb --no-startup-window --renderer-process-limit=1";

/// Without `RenderDocument` a load is a quarter cheaper. Without isolation, one session reaches every frame.
/// Deferring a page's tasks after input would make every step wait for a frame.
const DISABLED_FEATURES: &str = "RenderDocument,IsolateOrigins,site-per-process,IsolateSandboxedIframes,Translate,\
    MediaRouter,OptimizationHints,AutofillServerCommunication,HttpsUpgrades,PaintHolding,Prerender2,\
    NetworkTimeServiceQuerying,SpareRendererForSitePerProcess,DeferRendererTasksAfterInput";

pub(crate) struct Process {
    child: Child,
    profile: TempDir,
}

impl Process {
    pub fn launch(options: &Options) -> io::Result<(Self, Box<dyn Transport>)> {
        let profile = tempfile::Builder::new().prefix("deviate-").tempdir()?;
        let mut command = Command::new(&options.executable);
        command.args(FLAGS.split(' ')).arg(format!("--disable-features={DISABLED_FEATURES}"));
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        if !options.headed {
            command.args(["--headless", "--disable-gpu", "--hide-scrollbars"]);
            // Two processes fewer to pass each frame and each request through.
            command.args(["--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]);
        }
        if options.access.accepts_any_certificate {
            command.arg("--ignore-certificate-errors");
        }
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(profile.path().join("errors.log"))?);

        #[cfg(unix)]
        {
            unix::prepare(&mut command, profile.path());
            if !options.websocket {
                let pipe = unix::attach_pipe(&mut command)?;
                return Ok((Self { child: command.spawn()?, profile }, Box::new(pipe)));
            }
        }
        let mut process = Self { child: command.arg("--remote-debugging-port=0").spawn()?, profile };
        let socket = process.connect()?;
        Ok((process, Box::new(socket)))
    }

    fn connect(&mut self) -> io::Result<Socket> {
        let start = Instant::now();
        while start.elapsed() < Duration::from_secs(30) && self.child.try_wait()?.is_none() {
            let announced = fs::read_to_string(self.profile.path().join("DevToolsActivePort")).unwrap_or_default();
            if let Some((port, path)) = announced.split_once('\n') {
                return Socket::connect(port.trim().parse().map_err(io::Error::other)?, path.trim());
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
    use std::io;
    use std::os::unix::net::UnixStream;
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Child, Command};

    use command_fds::{CommandFdExt, FdMapping};
    use rustix::process::{Pid, Signal, geteuid, kill_process_group};

    use crate::transport::pipe::Pipe;

    /// Chromium puts a socket 45 bytes below its temporary folder, and a socket's path can have 104.
    const LONGEST_TEMPORARY_FOLDER: usize = 56;

    pub fn prepare(command: &mut Command, profile: &Path) {
        // In a group of its own it doesn't get the terminal's Ctrl-C, and can be ended with all its helpers.
        command.process_group(0);
        if geteuid().is_root() {
            command.arg("--no-sandbox");
        }
        if profile.as_os_str().len() <= LONGEST_TEMPORARY_FOLDER {
            command.env("TMPDIR", profile);
        }
    }

    pub fn attach_pipe(command: &mut Command) -> io::Result<Pipe> {
        let (ours, theirs) = UnixStream::pair()?;
        let reading = FdMapping { parent_fd: theirs.try_clone()?.into(), child_fd: 3 };
        let writing = FdMapping { parent_fd: theirs.into(), child_fd: 4 };
        command.arg("--remote-debugging-pipe").fd_mappings(vec![reading, writing]).map_err(io::Error::other)?;
        Ok(Pipe::new(ours))
    }

    pub fn kill_group(child: &Child) {
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
}
