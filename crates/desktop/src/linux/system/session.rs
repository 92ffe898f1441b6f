//! A session bus and the program on it, in one group of processes that ends with the run.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process_group, set_child_subreaper, waitpgid};

use super::{Needs, Scratch, confinement, environment};
use crate::Options;

/// The bus runs inside the confinement, or it would start services outside it for whoever asks. The program starts
/// on the first line of input. When the input ends, so has Deviate, however it did.
const KEEPER: &str = r#"
ulimit -c 0
"$1" --session --nofork --nopidfile --address="$DBUS_SESSION_BUS_ADDRESS" &
if read -r _; then
    { /bin/sh -c "$2" >/dev/null 2>>"$3"; echo $? >"$4"; } &
    read -r _
fi
kill -9 0
"#;

pub(crate) struct Session {
    keeper: Child,
    folder: PathBuf,
    errors: File,
}

impl Session {
    pub fn start(options: &Options, needs: &Needs, scratch: &Scratch, screen: &[(&str, String)]) -> io::Result<Self> {
        // In a container nobody else may reap the orphans, of which each run leaves several.
        set_child_subreaper(Some(getpid()))?;
        let folder = tempfile::Builder::new().prefix("").tempdir_in(scratch.runtime())?.keep();
        let errors = File::options().create(true).append(true).read(true).open(folder.join("errors"))?;
        let confinement = options.confinement.as_ref();
        let mut command = confinement::shell(confinement, scratch.path());
        environment::set(&mut command, scratch);
        command
            .args(["-c", KEEPER, "sh"])
            .arg(&needs.bus)
            .arg(&options.command)
            .args([folder.join("errors"), folder.join("status")])
            .envs(screen.iter().cloned())
            .env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", escaped(&folder.join("bus"))))
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(File::create(folder.join("services"))?)
            .process_group(0);
        Ok(Self { keeper: confinement::spawn(&mut command, confinement, scratch.path())?, folder, errors })
    }

    pub fn bus(&self) -> PathBuf {
        self.folder.join("bus")
    }

    pub fn group(&self) -> u32 {
        self.keeper.id()
    }

    pub fn is_alive(&mut self) -> bool {
        matches!(self.keeper.try_wait(), Ok(None))
    }

    /// What the bus and the confinement have said, which is why they would not start.
    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.join("services")).unwrap_or_default()
    }

    pub fn launch(&mut self) -> io::Result<()> {
        self.keeper.stdin.as_ref().map_or(Ok(()), |mut input| input.write_all(b"\n"))
    }

    /// As a shell gives it: 128 more than the number of a signal that killed the program.
    pub fn exit_status(&self) -> Option<i32> {
        fs::read_to_string(self.folder.join("status")).ok()?.trim().parse().ok()
    }

    /// What the program has written to standard error since the last call.
    pub fn new_errors(&mut self) -> String {
        /// A program that writes without end is read no faster than this for each look.
        const MOST_BYTES: u64 = 1 << 20;
        let mut bytes = Vec::new();
        let _ = (&self.errors).take(MOST_BYTES).read_to_end(&mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

/// A D-Bus address may have any byte as `%` and its code.
fn escaped(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-_.".contains(&byte);
    bytes.map(|&byte| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02x}") }).collect()
}

impl Drop for Session {
    fn drop(&mut self) {
        let group = Pid::from_child(&self.keeper);
        let _ = kill_process_group(group, Signal::KILL);
        while matches!(waitpgid(group, WaitOptions::empty()), Ok(_) | Err(Errno::INTR)) {}
    }
}
