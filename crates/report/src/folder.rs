//! The `--out` folder, in which Deviate replaces and removes only its own files.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::manifest::Manifest;

const MANIFEST: &str = ".deviate-manifest.json";

pub(crate) struct Folder {
    root: PathBuf,
    notes: Vec<String>,
}

impl Folder {
    /// Fails now if nothing can be written there, and not after a long search.
    pub fn open(root: &Path) -> io::Result<Self> {
        let folder = Self { root: root.to_owned(), notes: Vec::new() };
        folder.with_manifest(|_| Ok(()))?;
        Ok(folder)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        name.split('/').fold(self.root.clone(), |path, part| path.join(part))
    }

    /// What the user should be told about their own files.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// Returns the name that was used, which is another where `wanted` is the user's.
    pub fn write(&mut self, wanted: &str, contents: &[u8]) -> io::Result<String> {
        let (subfolder, file) = match wanted.split_once('/') {
            Some((subfolder, file)) => (format!("{}/", self.subfolder(subfolder)), file),
            None => (String::new(), wanted),
        };
        let name = self.with_manifest(|manifest| {
            let is_usable = |name: &str| is_vacant(&self.path(name)) || manifest.owns(&self.root, name);
            let name = first_name(&format!("{subfolder}{file}"), is_usable);
            write_atomically(&self.path(&name), contents)?;
            manifest.add(&name, contents);
            Ok(name)
        })?;
        let (obstacle, used) =
            wanted.split('/').zip(name.split('/')).find(|(wanted, used)| wanted != used).unwrap_or_default();
        if obstacle != used {
            let parent = if obstacle == file { subfolder.as_str() } else { "" };
            let obstacle = self.path(&format!("{parent}{obstacle}"));
            let note = format!("{} isn't Deviate's to replace, so it wrote {used} beside it.", obstacle.display());
            self.notes.push(note);
        }
        Ok(name)
    }

    pub fn remove(&mut self, name: &str) -> io::Result<()> {
        let path = self.path(name);
        self.with_manifest(|manifest| {
            if manifest.owns(&self.root, name) {
                fs::remove_file(&path)?;
            }
            manifest.forget(name);
            Ok(())
        })?;
        if !is_vacant(&path) {
            self.notes.push(format!("{} has been edited, so it stays. It isn't part of this report.", path.display()));
        }
        Ok(())
    }

    /// Removes the flows and the exports that Deviate wrote in `subfolder`.
    pub fn clear(&mut self, subfolder: &str) -> io::Result<()> {
        self.names_in(subfolder)?.iter().try_for_each(|name| self.remove(name))
    }

    /// What Deviate wrote in `subfolder`, or in one that stood in for it.
    pub fn names_in(&self, subfolder: &str) -> io::Result<Vec<String>> {
        let is_inside =
            |name: &&str| name.split_once('/').and_then(|(folder, _)| folder.split('-').next()) == Some(subfolder);
        self.with_manifest(|manifest| Ok(manifest.names().filter(is_inside).map(str::to_owned).collect()))
    }

    /// A link is passed over, because it may lead out of the folder.
    fn subfolder(&self, wanted: &str) -> String {
        first_name(wanted, |name| fs::symlink_metadata(self.path(name)).map_or(true, |metadata| metadata.is_dir()))
    }

    /// Reads the manifest anew each time, because another Deviate may be using the folder too.
    fn with_manifest<T>(&self, work: impl FnOnce(&mut Manifest) -> io::Result<T>) -> io::Result<T> {
        let is_usable = |name: &str| is_vacant(&self.path(name)) || Manifest::read(&self.path(name)).is_some();
        let path = self.path(&first_name(MANIFEST, is_usable));
        let mut manifest = Manifest::read(&path).unwrap_or_default();
        let result = work(&mut manifest)?;
        write_atomically(&path, &serde_json::to_vec_pretty(&manifest)?)?;
        Ok(result)
    }
}

/// The first of `report.html`, `report-2.html`, `report-3.html`… that will do.
fn first_name(wanted: &str, is_usable: impl Fn(&str) -> bool) -> String {
    let dot = wanted.rfind(".spec.").or(wanted.rfind('.'));
    let (stem, extension) = wanted.split_at(dot.unwrap_or(wanted.len()));
    let mut name = wanted.to_owned();
    let mut number = 1;
    while !is_usable(&name) {
        number += 1;
        name = format!("{stem}-{number}{extension}");
    }
    name
}

/// Unlike `exists`, this sees a link that leads nowhere.
fn is_vacant(path: &Path) -> bool {
    fs::symlink_metadata(path).is_err()
}

fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let parent = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(parent)?;
    // A temporary file is private by default, which would hide the report from a CI system's other users.
    let create = |path: &Path| fs::File::create_new(path);
    let mut file = tempfile::Builder::new().prefix(".deviate-").make_in(parent, create)?;
    file.write_all(contents)?;
    file.persist(path)?;
    Ok(())
}
