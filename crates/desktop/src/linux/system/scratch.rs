//! The only folder that a confined program may write to. It holds its home, which is new for each run.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

/// A socket's path can have 108 bytes, and the accessibility bus puts its own 40 below this.
const LONGEST_PARENT: usize = 60;
/// They are copied before every run.
const MOST_FILES: usize = 5000;
const MOST_MEBIBYTES: u64 = 256;

/// A desktop that is never in mid-motion, and on which a help link starts no browser.
const SETTINGS: [(&str, &str); 4] = [
    (
        "gtk-3.0/settings.ini",
        "[Settings]\ngtk-enable-animations=0\ngtk-cursor-blink=0\ngtk-menu-popup-delay=0\ngtk-menu-popdown-delay=0\n",
    ),
    ("gtk-4.0/settings.ini", "[Settings]\ngtk-enable-animations=0\ngtk-cursor-blink=0\ngtk-overlay-scrolling=0\n"),
    (
        "mimeapps.list",
        "[Default Applications]\nx-scheme-handler/http=none.desktop\nx-scheme-handler/https=none.desktop\n",
    ),
    ("applications/none.desktop", "[Desktop Entry]\nType=Application\nName=None\nNoDisplay=true\nExec=true %u\n"),
];

pub(crate) struct Scratch(TempDir);

impl Scratch {
    pub fn new(contents: Option<&Path>) -> io::Result<Self> {
        let parent = Some(std::env::temp_dir()).filter(|parent| parent.as_os_str().len() <= LONGEST_PARENT);
        let parent = parent.unwrap_or_else(|| "/tmp".into()).canonicalize()?;
        let private = || Permissions::from_mode(0o700);
        let scratch = Self(tempfile::Builder::new().prefix("deviate-").permissions(private()).tempdir_in(parent)?);
        for folder in [scratch.home(), scratch.runtime(), scratch.temporary()] {
            fs::create_dir(&folder)?;
            fs::set_permissions(folder, private())?;
        }
        for (name, text) in SETTINGS {
            let file = scratch.settings().join(name);
            file.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(file, text)?;
        }
        contents.map_or(Ok(()), |folder| copy(folder, &scratch.home()))?;
        // Every real home has these, and some programs count on it.
        [".cache", ".config", ".local/share"]
            .iter()
            .try_for_each(|name| fs::create_dir_all(scratch.home().join(name)))?;
        Ok(scratch)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn home(&self) -> PathBuf {
        self.path().join("home")
    }

    pub fn runtime(&self) -> PathBuf {
        self.path().join("run")
    }

    pub fn temporary(&self) -> PathBuf {
        self.path().join("tmp")
    }

    /// They stand in for the system's own, so the home stays empty, and settings that are put there win.
    pub fn settings(&self) -> PathBuf {
        self.path().join("settings")
    }
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let entries = WalkDir::new(from).min_depth(1).into_iter().take(MOST_FILES + 1).collect::<Result<Vec<_>, _>>()?;
    let bytes: u64 = entries.iter().filter_map(|entry| Some(entry.metadata().ok()?.len())).sum();
    if entries.len() > MOST_FILES || bytes > MOST_MEBIBYTES << 20 {
        let limits = format!("{MOST_FILES} files or {MOST_MEBIBYTES} MiB");
        return Err(io::Error::other(format!(
            "--home has more than {limits}. Give a folder with just what the flows need"
        )));
    }
    for entry in entries {
        let new = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        let copied = match entry.file_type() {
            kind if kind.is_dir() => fs::create_dir(new),
            kind if kind.is_symlink() => fs::read_link(entry.path()).and_then(|target| symlink(target, new)),
            kind if kind.is_file() => fs::copy(entry.path(), new).map(drop),
            _ => Ok(()),
        };
        copied.map_err(|error| io::Error::other(format!("{}: {error}", entry.path().display())))?;
    }
    Ok(())
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // The program's processes take a moment to die, and may write until they do.
        for _ in 0..50 {
            if fs::remove_dir_all(self.path()).is_ok() || !self.path().exists() {
                break;
            }
            // A novice can make a folder read-only.
            for folder in WalkDir::new(self.path()).into_iter().flatten().filter(|entry| entry.file_type().is_dir()) {
                let _ = fs::set_permissions(folder.path(), Permissions::from_mode(0o700));
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
    }
}
