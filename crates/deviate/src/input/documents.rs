//! Specifications and diagrams, from their files.

use std::fs::File;
use std::path::{Path, PathBuf};

use deviate_derive::Source;
use deviate_document::{LARGEST_FILE_MIB, Problem};

use super::source::read_start;
use crate::status::{Failure, Status};

/// Names every file that can't be read, since a model from the others would look whole.
pub fn read(paths: &[PathBuf]) -> Result<Vec<Source>, Failure> {
    let (mut sources, mut refusals) = (Vec::new(), Vec::new());
    for path in paths {
        match read_one(path) {
            Ok(source) => sources.push(source),
            Err(failure) => refusals.push(failure.text),
        }
    }
    if refusals.is_empty() {
        Ok(sources)
    } else {
        Err(Failure { status: Status::BadInput, text: refusals.join("\n\n") })
    }
}

fn read_one(path: &Path) -> Result<Source, Failure> {
    let name = path.display().to_string();
    if path.is_dir() {
        let fix = format!("name the files in it, as in: deviate derive {}", path.join("*.md").display());
        return Err(Failure::bad_input(format!("{name} is a folder"), fix));
    }
    let bytes = File::open(path).and_then(|file| read_start(file, LARGEST_FILE_MIB));
    let bytes =
        bytes.map_err(|error| Failure::bad_input(format!("can't read {name}: {error}"), "check the file's path"))?;
    parse(name, &bytes)
}

pub fn parse(name: String, bytes: &[u8]) -> Result<Source, Failure> {
    match deviate_document::read(&name, bytes) {
        Ok(document) => Ok(Source { name, document }),
        Err(Problem { message, fix, place }) => {
            let place = place.map(|place| format!(":{}:{}", place.line, place.column)).unwrap_or_default();
            Err(Failure::bad_input(format!("{name}{place}: {message}"), fix))
        }
    }
}
