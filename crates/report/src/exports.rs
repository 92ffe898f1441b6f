//! Files that are made from the findings' flows, and are cleared away with them.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::findings::Category;
use crate::folder::Folder;

/// `make` turns a confirmed finding's path and text into the name and the text of a file. Returns their paths.
pub fn write_beside_findings(
    out: &Path,
    make: impl Fn(&Path, &str) -> Option<(String, String)>,
) -> io::Result<Vec<PathBuf>> {
    let (mut folder, subfolder) = (Folder::open(out)?, Category::Confirmed.folder());
    let mut written = Vec::new();
    for flow in folder.names_in(subfolder)?.iter().filter(|name| name.ends_with(".flow")) {
        let path = folder.path(flow);
        if let Some((name, text)) = make(&path, &fs::read_to_string(&path)?) {
            let name = folder.write(&format!("{subfolder}/{name}"), text.as_bytes())?;
            written.push(folder.path(&name));
        }
    }
    Ok(written)
}
