//! Runs the user's `--reset` command.

use std::io::{self, Read, Seek};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use deviate_screen::{DriverError, Interrupt};

const LONGEST_RESET: Duration = Duration::from_secs(600);

pub(crate) fn run(command: &str, interrupt: &Interrupt) -> Result<(), DriverError> {
    let outcome = run_in_shell(command, interrupt);
    if interrupt.is_raised() {
        return Err(DriverError::Interrupted);
    }
    outcome.map_err(|error| DriverError::Broken(format!("the --reset command failed: {error}")))
}

fn run_in_shell(command: &str, interrupt: &Interrupt) -> io::Result<()> {
    let [shell, flag] = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };
    // A file, because a server that the command restarts would hold a pipe open for ever.
    let mut output = tempfile::tempfile()?;
    let mut shell = Command::new(shell);
    let mut child = shell
        .args([flag, command])
        .stdin(Stdio::null())
        .stdout(output.try_clone()?)
        .stderr(output.try_clone()?)
        .spawn()?;
    let start = Instant::now();
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        if interrupt.is_raised() || start.elapsed() > LONGEST_RESET {
            child.kill()?;
            child.wait()?;
            return Err(io::Error::other("it did not end within 10 minutes"));
        }
        std::thread::sleep(Duration::from_millis(2));
    };
    if status.success() {
        return Ok(());
    }
    let mut bytes = Vec::new();
    output.rewind()?;
    output.read_to_end(&mut bytes)?;
    let printed = String::from_utf8_lossy(&bytes);
    let lines: Vec<&str> = printed.lines().collect();
    Err(io::Error::other(format!("{status}\n{}", lines[lines.len().saturating_sub(10)..].join("\n")).trim().to_owned()))
}
