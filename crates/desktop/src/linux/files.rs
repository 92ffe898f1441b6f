//! The user's files in the program's home: those that it is given, and those that it saves.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

const MOST_FILES: usize = 5000;

pub(crate) struct Files {
    home: PathBuf,
    known: HashSet<(PathBuf, Option<SystemTime>, u64)>,
}

impl Files {
    pub fn new(home: PathBuf) -> Self {
        let mut files = Self { home, known: HashSet::new() };
        files.saved();
        files
    }

    /// The name of each file that is new or has changed since the last call. Hidden ones are the program's own.
    pub fn saved(&mut self) -> Vec<String> {
        let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
        let entries = WalkDir::new(&self.home).into_iter().filter_entry(is_shown).flatten().take(MOST_FILES);
        let files = entries.filter(|entry| entry.file_type().is_file());
        let mut is_new = |file: &DirEntry| {
            file.metadata().is_ok_and(|it| self.known.insert((file.path().to_owned(), it.modified().ok(), it.len())))
        };
        files.filter(|file| is_new(file)).map(|file| file.file_name().to_string_lossy().into_owned()).collect()
    }

    /// The program gets a copy, so that it may save over it.
    pub fn give(&mut self, file: &Path) -> io::Result<PathBuf> {
        let copy = self.home.join(file.file_name().unwrap_or_default());
        fs::write(&copy, fs::read(file)?)?;
        let about = copy.metadata()?;
        self.known.insert((copy.clone(), about.modified().ok(), about.len()));
        Ok(copy)
    }
}
