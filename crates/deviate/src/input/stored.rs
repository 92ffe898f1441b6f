//! Files that Deviate writes for users to keep.

use std::io;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Source;
use crate::saving;
use crate::status::Failure;

const LARGEST_IN_MIB: usize = 64;

/// JSON with a version.
pub struct Format {
    pub noun: &'static str,
    pub version: u64,
    pub fix_if_broken: &'static str,
    pub fix_if_newer: &'static str,
}

#[derive(Deserialize)]
struct Head {
    version: u64,
}

#[derive(Serialize)]
struct Versioned<'a, Contents> {
    version: u64,
    #[serde(flatten)]
    contents: &'a Contents,
}

impl Format {
    pub fn read<Contents: DeserializeOwned>(&self, path: &Path) -> Result<Contents, Failure> {
        let Source { name, text } = Source::read_up_to(path, LARGEST_IN_MIB)?;
        let refuse = |error| Failure::bad_input(format!("{name} is not {}: {error}", self.noun), self.fix_if_broken);
        match serde_json::from_str::<Head>(&text).map_err(refuse)?.version {
            version if version == self.version => serde_json::from_str(&text).map_err(refuse),
            other => Err(Failure::bad_input(
                format!("{name} has version {other}, and this Deviate reads only version {}", self.version),
                self.fix_if_newer,
            )),
        }
    }

    pub fn write(&self, path: &Path, contents: &impl Serialize) -> io::Result<()> {
        saving::replace_text(
            path,
            &(serde_json::to_string_pretty(&Versioned { version: self.version, contents })? + "\n"),
        )
    }
}
