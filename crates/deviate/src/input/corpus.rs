//! The file in which a corpus is kept.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use deviate_explore::Corpus;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::Source;
use crate::status::Failure;

const NAME: &str = "corpus.json";
const VERSION: u64 = 1;
const LARGEST_IN_MIB: usize = 64;

#[derive(Deserialize)]
struct Head {
    version: u64,
}

#[derive(Serialize)]
struct Stored<'corpus> {
    version: u64,
    #[serde(flatten)]
    corpus: &'corpus Corpus,
}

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
        let corpus = if path.exists() { read(&path)? } else { Corpus::default() };
        Ok((Self(folder.to_owned()), corpus))
    }

    /// The old file stays until the new one is whole.
    pub fn save(&self, corpus: &Corpus) -> Result<(), Failure> {
        let write = || -> io::Result<()> {
            let mut file = NamedTempFile::new_in(&self.0)?;
            writeln!(file, "{}", serde_json::to_string_pretty(&Stored { version: VERSION, corpus })?)?;
            Ok(file.persist(self.0.join(NAME)).map(drop)?)
        };
        write()
            .map_err(|error| Failure::could_not_run(format!("can't save the corpus in {}: {error}", self.0.display())))
    }
}

fn read(path: &Path) -> Result<Corpus, Failure> {
    let source = Source::read_up_to(path, LARGEST_IN_MIB)?;
    let refuse = |error: serde_json::Error| {
        Failure::bad_input(
            format!("{} is not a corpus: {error}", source.name),
            "mend it, or move it away to start a new one",
        )
    };
    match serde_json::from_str::<Head>(&source.text).map_err(refuse)?.version {
        VERSION => serde_json::from_str(&source.text).map_err(refuse),
        other => Err(Failure::bad_input(
            format!("{} has version {other}, and this Deviate reads only version {VERSION}", source.name),
            "upgrade Deviate, or give --corpus another folder",
        )),
    }
}
