//! Whether the program is at work. No toolkit says so, but the kernel knows, however loaded the machine is.

use std::fs;
use std::path::{Path, PathBuf};

const STATE: usize = 0;
const GROUP: usize = 2;

/// The processes of one group, and the screen's server.
pub(crate) struct Activity(Vec<PathBuf>);

impl Activity {
    pub fn of(group: u32, server: u32) -> Self {
        let processes = fs::read_dir("/proc").into_iter().flatten().flatten().map(|process| process.path());
        let members = processes.filter(|process| field(process, GROUP) == Some(group.to_string()));
        Self(members.chain([format!("/proc/{server}").into()]).map(|process| process.join("task")).collect())
    }

    /// Whether any thread runs, waits for a processor, or waits for the disk.
    pub fn is_at_work(&self) -> bool {
        let mut threads = self.0.iter().flat_map(fs::read_dir).flatten().flatten();
        threads.any(|thread| matches!(field(&thread.path(), STATE).as_deref(), Some("R" | "D")))
    }
}

/// Counted from after the name, which may hold anything.
fn field(process: &Path, position: usize) -> Option<String> {
    let status = fs::read(process.join("stat")).ok()?;
    String::from_utf8_lossy(&status).rsplit_once(") ")?.1.split(' ').nth(position).map(str::to_owned)
}
