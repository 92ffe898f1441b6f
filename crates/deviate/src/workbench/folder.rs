//! The folder that the workbench keeps to. Every name that comes from a page passes through here.

use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use super::listing::Kind;
use crate::saving;
use crate::status::Failure;

/// In bytes. It leaves room for the endings of the files that are made from one.
const LONGEST_NAME: usize = 120;

/// The process works in it, so a path from it can be used as it is.
pub struct Folder {
    root: PathBuf,
}

impl Folder {
    pub fn current() -> Result<Self, Failure> {
        let root = env::current_dir().and_then(|root| root.canonicalize());
        Ok(Self { root: root.map_err(|error| Failure::could_not_run(format!("can't read this folder: {error}")))? })
    }

    pub fn name(&self) -> String {
        self.root.file_name().unwrap_or(self.root.as_os_str()).to_string_lossy().into_owned()
    }

    /// The path from the folder, with its links followed. The file need not be there.
    pub fn admit(&self, path: impl AsRef<Path>) -> Result<String, Failure> {
        let whole = self.root.join(path.as_ref());
        let resolved = whole.ancestors().find(|it| !saving::is_vacant(it)).and_then(|existing| {
            let rest = whole.strip_prefix(existing).ok()?;
            let is_plain = rest.components().all(|part| matches!(part, Component::Normal(_)));
            existing.canonicalize().ok().filter(|_| is_plain).map(|existing| existing.join(rest))
        });
        resolved.as_deref().and_then(|it| it.strip_prefix(&self.root).ok()).and_then(spell).ok_or_else(|| {
            let message = format!("{} is outside the workbench's folder", path.as_ref().display());
            Failure::bad_input(message, "copy it here, or start the workbench in a folder that holds it")
        })
    }

    /// A file that is there, and is of that kind.
    pub fn file(&self, name: &str, kind: Kind) -> Result<String, Failure> {
        let path = self.admit(name)?;
        match Kind::of(&path) == Some(kind) && Path::new(&path).is_file() {
            true => Ok(path),
            false if name.is_empty() => Err(Failure::bad_input(format!("no {} is chosen", kind.noun()), "choose one")),
            false => Err(Failure::bad_input(format!("there is no {} {name}", kind.noun()), "choose another")),
        }
    }

    /// From a name as it was typed, with or without its extension.
    pub fn typed(&self, typed: &str, extension: &str) -> Result<String, Failure> {
        let typed = typed.trim();
        let has_extension = typed.to_lowercase().ends_with(&format!(".{extension}"));
        let name = if has_extension { typed.to_owned() } else { format!("{typed}.{extension}") };
        check_name(&name)?;
        self.admit(name)
    }

    /// The same, for a file that must be new.
    pub fn vacant(&self, typed: &str, extension: &str) -> Result<String, Failure> {
        let path = self.typed(typed, extension)?;
        if saving::is_vacant(path.as_ref()) { Ok(path) } else { Err(taken(&path)) }
    }
}

/// With `/` between its parts on any system.
pub fn spell(path: &Path) -> Option<String> {
    let parts = path.components().filter(|part| *part != Component::CurDir).map(|part| part.as_os_str().to_str());
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}

/// Admits what any system can hold, and the listing shows.
pub fn check_name(name: &str) -> Result<(), Failure> {
    let is_odd = |letter: char| letter.is_control() || "<>:\"\\|?*".contains(letter);
    let is_usable = |part: &str| !part.is_empty() && !part.starts_with(['.', '-', ' ']) && !part.contains(is_odd);
    match name.len() <= LONGEST_NAME && name.split('/').all(is_usable) {
        true => Ok(()),
        false => Err(Failure::bad_input(
            "a file can't have this name",
            format!("start with a letter or a digit, keep to {LONGEST_NAME} bytes, and leave out < > : \" \\ | ? *"),
        )),
    }
}

/// `loan.oracle`, `loan-2.oracle`, `loan-3.oracle`…
pub fn numbered(name: &str) -> impl Iterator<Item = String> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    [name.to_owned()].into_iter().chain((2..).map(move |number| format!("{stem}-{number}.{extension}")))
}

pub fn first_vacant(name: &str) -> String {
    numbered(name).find(|name| saving::is_vacant(name.as_ref())).unwrap_or_default()
}

pub fn with_extension(name: &str, extension: &str) -> String {
    format!("{}.{extension}", name.rsplit_once('.').map_or(name, |(stem, _)| stem))
}

/// As a command's argument, which must not be taken for an option.
pub fn as_argument(path: &str) -> String {
    if path.starts_with('-') { format!("./{path}") } else { path.to_owned() }
}

pub fn make_room(path: &str) -> Result<(), Failure> {
    Path::new(path).parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| unwritable(path, &error))
}

pub fn create(path: &str, contents: &[u8]) -> Result<(), Failure> {
    make_room(path)?;
    saving::create(path.as_ref(), contents).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => taken(path),
        _ => unwritable(path, &error),
    })
}

fn taken(path: &str) -> Failure {
    Failure::bad_input(format!("{path} is there already"), "choose another name")
}

pub fn unwritable(path: &str, error: &io::Error) -> Failure {
    Failure::could_not_run(format!("can't write {path}: {error}\nhelp: check the folder's permissions, and its room"))
}
