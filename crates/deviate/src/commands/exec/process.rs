//! Runs the command once, and leaves nothing of it behind.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use deviate_play::lock;
use deviate_screen::Interrupt;

const MOST_OUTPUT: usize = 8 << 10;
/// A process that has left the group may hold the pipe open for ever.
const LONGEST_WAIT_FOR_OUTPUT: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum End {
    Exited(i32),
    /// By this signal, or on Windows this exception.
    Crashed(i32),
    TimedOut,
}

pub struct Run {
    pub end: End,
    /// The end of what it wrote to both streams.
    pub output: String,
}

/// `None` if it was interrupted.
pub fn run<'row>(
    command: &str,
    variables: impl Iterator<Item = (&'row String, &'row String)>,
    limit: Duration,
    interrupt: &Interrupt,
) -> io::Result<Option<Run>> {
    let (mut reader, writer) = io::pipe()?;
    let mut child = {
        let [shell, flag] = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };
        let mut shell = Command::new(shell);
        shell.args([flag, command]).envs(variables).stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        system::start(&mut shell)?
    };
    let output = Arc::new(Mutex::new(VecDeque::new()));
    let ((reading, has_read), tail) = (mpsc::channel::<()>(), Arc::clone(&output));
    thread::spawn(move || {
        let (_reading, mut buffer) = (reading, [0; 4096]);
        while let Ok(length @ 1..) = reader.read(&mut buffer) {
            let mut tail = lock(&tail);
            tail.extend(&buffer[..length]);
            let excess = tail.len().saturating_sub(MOST_OUTPUT);
            tail.drain(..excess);
        }
    });
    let has_ended = wait(&mut child, limit, interrupt);
    system::stop(&mut child);
    let status = child.wait()?;
    let end = if has_ended? { end_of(status) } else { End::TimedOut };
    let _ = has_read.recv_timeout(LONGEST_WAIT_FOR_OUTPUT);
    let output = String::from_utf8_lossy(lock(&output).make_contiguous()).into_owned();
    Ok((!interrupt.is_raised()).then_some(Run { end, output }))
}

fn wait(child: &mut Child, limit: Duration, interrupt: &Interrupt) -> io::Result<bool> {
    let start = Instant::now();
    while !system::has_ended(child)? {
        if interrupt.is_raised() || start.elapsed() > limit {
            return Ok(false);
        }
        thread::sleep((start.elapsed() / 8).clamp(Duration::from_micros(200), Interrupt::GLANCE));
    }
    Ok(true)
}

fn end_of(status: ExitStatus) -> End {
    match status.code() {
        // How a shell passes on that a signal ended its command.
        Some(code @ 129..=159) if cfg!(unix) => End::Crashed(code - 128),
        Some(code @ ..-1) => End::Crashed(code),
        Some(code) => End::Exited(code),
        None => End::Crashed(system::signal(status)),
    }
}

#[cfg(unix)]
mod system {
    use std::os::unix::process::{CommandExt, ExitStatusExt};

    use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

    use super::{Child, Command, ExitStatus, io};

    pub fn start(command: &mut Command) -> io::Result<Child> {
        command.process_group(0).spawn()
    }

    /// It is not reaped yet, so that its group's number can't have passed to a stranger when that is ended.
    pub fn has_ended(child: &mut Child) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(child)), options)?.is_some())
    }

    pub fn stop(child: &mut Child) {
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
        let _ = child.kill();
    }

    pub fn signal(status: ExitStatus) -> i32 {
        status.signal().unwrap_or_default()
    }
}

#[cfg(not(unix))]
mod system {
    use super::{Child, Command, ExitStatus, io};

    pub fn start(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub fn has_ended(child: &mut Child) -> io::Result<bool> {
        Ok(child.try_wait()?.is_some())
    }

    pub fn stop(child: &mut Child) {
        let _ = child.kill();
    }

    pub fn signal(_: ExitStatus) -> i32 {
        0
    }
}
