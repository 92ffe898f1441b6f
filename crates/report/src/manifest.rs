//! The list of the files that Deviate wrote in a folder, by which it tells them from the user's.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Manifest {
    /// From a name in the folder, with `/` between its parts, to the SHA-256 of what was written there.
    #[serde(rename = "written_by_deviate")]
    hashes: BTreeMap<String, String>,
}

impl Manifest {
    pub fn read(path: &Path) -> Option<Self> {
        let mut manifest: Self = serde_json::from_slice(&read_plain_file(path)?).ok()?;
        manifest.hashes.retain(|name, _| stays_inside(name));
        Some(manifest)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.hashes.keys().map(String::as_str)
    }

    /// Whether the file is there just as Deviate wrote it.
    pub fn owns(&self, root: &Path, name: &str) -> bool {
        let is_behind_link = name.split_once('/').is_some_and(|(folder, _)| root.join(folder).is_symlink());
        let is_unchanged =
            |known: &String| read_plain_file(&root.join(name)).is_some_and(|bytes| hash(&bytes) == *known);
        !is_behind_link && self.hashes.get(name).is_some_and(is_unchanged)
    }

    pub fn add(&mut self, name: &str, contents: &[u8]) {
        self.hashes.insert(name.to_owned(), hash(contents));
    }

    pub fn forget(&mut self, name: &str) {
        self.hashes.remove(name);
    }
}

/// Admits only names of the shape that Deviate writes, since a manifest may come from anywhere, as in a checkout.
fn stays_inside(name: &str) -> bool {
    let is_plain = |part: &str| {
        part.starts_with(|character: char| character.is_ascii_alphanumeric())
            && part.chars().all(|character| character.is_ascii_alphanumeric() || matches!(character, '-' | '_' | '.'))
    };
    name.splitn(2, '/').all(is_plain)
}

fn read_plain_file(path: &Path) -> Option<Vec<u8>> {
    fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file).and_then(|_| fs::read(path).ok())
}

fn hash(contents: &[u8]) -> String {
    format!("{:x}", Sha256::digest(contents))
}
