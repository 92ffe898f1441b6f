//! The file in which a corpus is kept.

use std::fs;
use std::path::{Path, PathBuf};

use deviate_explore::Corpus;

use super::stored::Format;
use crate::status::Failure;

const NAME: &str = "corpus.json";
const FORMAT: Format = Format {
    noun: "a corpus",
    version: 1,
    fix_if_broken: "mend it, or move it away to start a new one",
    fix_if_newer: "upgrade Deviate, or give --corpus another folder",
};

pub struct CorpusFolder(PathBuf);

impl CorpusFolder {
    /// Makes the folder now, so that a search is not lost to one that can't be made.
    pub fn open(folder: &Path) -> Result<(Self, Corpus), Failure> {
        fs::create_dir_all(folder).map_err(|error| {
            Failure::bad_input(
                format!("can't keep a corpus in {}: {error}", folder.display()),
                "give --corpus a folder",
            )
        })?;
        let path = folder.join(NAME);
        let corpus = if path.exists() { FORMAT.read(&path)? } else { Corpus::default() };
        Ok((Self(folder.to_owned()), corpus))
    }

    pub fn save(&self, corpus: &Corpus) -> Result<(), Failure> {
        FORMAT
            .write(&self.0.join(NAME), corpus)
            .map_err(|error| Failure::could_not_run(format!("can't save the corpus in {}: {error}", self.0.display())))
    }
}
