//! Replaces a file of the user's in one step, so that the old one stays until the new one is whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use crate::status::Failure;

/// Finds out now, and not after a long search, whether the file that `-o` names can be written.
pub fn check<'a>(named: &Path, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<(), Failure> {
    check_for("-o", named, inputs)
}

pub fn check_for<'a>(option: &str, named: &Path, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<(), Failure> {
    let path = behind_links(named);
    if inputs.into_iter().any(|input| input.canonicalize().is_ok_and(|input| input == path)) {
        let message = format!("{} is an input, and {option} would overwrite it", named.display());
        return Err(Failure::bad_input(message, "name another file"));
    }
    let trial = if path.is_dir() { Err(ErrorKind::IsADirectory.into()) } else { draft(&path) };
    trial.map(drop).map_err(|error| unwritable_for(option, named, &error))
}

pub fn replace(named: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let path = behind_links(named);
    let Some(mut draft) = draft(&path)? else { return fill(&mut File::create(path)?) };
    fill(&mut draft)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}

pub fn replace_text(named: &Path, text: &str) -> io::Result<()> {
    replace(named, |file| file.write_all(text.as_bytes()))
}

/// For text that the user edits too, whose editor may have begun it with a byte order mark.
pub fn replace_keeping_mark(named: &Path, text: &str) -> io::Result<()> {
    const MARK: &str = "\u{feff}";
    let has_mark = fs::read(named).is_ok_and(|bytes| bytes.starts_with(MARK.as_bytes()));
    replace_text(named, &format!("{}{text}", if has_mark { MARK } else { "" }))
}

/// A browser's text box, and a printer of TOML, know only one kind of line end.
pub fn with_line_ends_of(old: &str, new: &str) -> String {
    let new = new.replace("\r\n", "\n");
    if old.contains("\r\n") { new.replace('\n', "\r\n") } else { new }
}

/// Fails with [`ErrorKind::AlreadyExists`] rather than replace anything.
pub fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut draft = draft(path)?.ok_or(ErrorKind::AlreadyExists)?;
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;
    draft.persist_noclobber(path).map(drop).map_err(|failed| failed.error)
}

/// Keeps what a file held in one beside it, and returns that one's path.
pub fn keep_copy(path: &Path, contents: &[u8]) -> io::Result<PathBuf> {
    let name = |number: usize| path.with_added_extension(format!("before-{number}"));
    let copy = (1..).map(name).find(|copy| is_vacant(copy)).unwrap_or_default();
    create(&copy, contents).map(|()| copy)
}

/// Unlike `exists`, this sees a link that leads nowhere.
pub fn is_vacant(path: &Path) -> bool {
    fs::symlink_metadata(path).is_err()
}

/// Eight characters that a file can carry, to tell later whether it has been edited.
pub fn checksum(lines: &[&str]) -> String {
    Sha256::digest(lines.join("\n")).iter().take(4).map(|byte| format!("{byte:02x}")).collect()
}

/// Through a link, the file that it points to is replaced.
fn behind_links(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// A new file beside the path, with the permissions of the one there. `None` for a device or a pipe.
fn draft(path: &Path) -> io::Result<Option<NamedTempFile>> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Ok(None);
    }
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new().prefix(".deviate").make_in(folder, |path| File::create_new(path))?;
    existing.map_or(Ok(()), |existing| draft.as_file().set_permissions(existing.permissions()))?;
    Ok(Some(draft))
}

pub fn unwritable(path: &Path, error: &io::Error) -> Failure {
    unwritable_for("-o", path, error)
}

pub fn unwritable_for(option: &str, path: &Path, error: &io::Error) -> Failure {
    let fix = format!("with {option}, name a file in a folder that exists and has room");
    Failure::could_not_run(format!("can't write to {}: {error}\nhelp: {fix}", path.display()))
}
