//! Keeps a copy of each uploaded file beside the flows, since a test's own is often a temporary one.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

const FOLDER: &str = "files";
pub(crate) const LARGEST: u64 = 100 << 20;

#[derive(Clone, Debug)]
pub struct Uploads {
    beside: PathBuf,
}

impl Uploads {
    /// `folder` is the one that holds the flows.
    pub fn new(folder: &Path) -> Self {
        Self { beside: folder.to_owned() }
    }

    /// Returns the path that a flow writes. The file keeps its name, which the app may show.
    pub(crate) fn keep(&self, file: &Path) -> io::Result<String> {
        let about = fs::metadata(file)?;
        let name = file.file_name().filter(|_| about.is_file() && about.len() <= LARGEST);
        let name = name.ok_or_else(|| io::Error::other("it is not a file of at most 100 MiB"))?.to_string_lossy();
        let content = fs::read(file)?;
        let numbered = (2..).map(|number| format!("{FOLDER}/{number}"));
        let is_free =
            |folder: &String| fs::read(self.beside.join(folder).join(&*name)).ok().is_none_or(|there| there == content);
        let folder = std::iter::once(FOLDER.to_owned()).chain(numbered).find(is_free).unwrap_or_default();
        fs::create_dir_all(self.beside.join(&folder))?;
        fs::write(self.beside.join(&folder).join(&*name), content)?;
        Ok(format!("{folder}/{name}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_file_of_the_same_name_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let (uploads, file) = (Uploads::new(folder.path()), folder.path().join("notes.txt"));
        let kept = ["one", "two", "one"].map(|text| fs::write(&file, text).and_then(|()| uploads.keep(&file)).unwrap());
        assert_eq!(kept, ["files/notes.txt", "files/2/notes.txt", "files/notes.txt"]);
        assert_eq!(fs::read_to_string(folder.path().join(&kept[0])).unwrap(), "one");
    }
}
