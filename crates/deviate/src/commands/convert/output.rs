//! A file that `convert` writes. A checksum in it tells whether anybody has edited it since.

use std::fs;
use std::path::PathBuf;

use deviate_convert::export::Format;
use deviate_flow::Flow;

use crate::saving::{self, checksum};
use crate::status::Failure;

pub const SEAL: &str = "Written by `deviate convert`, which won't overwrite it once it is edited. Checksum ";
const BLANK: &str = "00000000";

pub struct Output {
    pub path: PathBuf,
    text: String,
    /// Names the input.
    origin: String,
}

impl Output {
    /// With no format, it is a flow.
    pub fn new(path: PathBuf, format: Option<Format>, text: &str, input: &str) -> Self {
        let origin = format!("From `{input}`. ");
        let remark = format!("{origin}{SEAL}{BLANK}");
        let text = format.map_or_else(|| format!("{text}\n# {remark}\n"), |format| format.with_remark(text, &remark));
        Self { path, text: text.replace(&remark, &format!("{origin}{SEAL}{}", sum_of(&text))), origin }
    }

    pub fn check(&self, inputs: &[PathBuf], force: bool) -> Result<(), Failure> {
        if let Some(folder) = self.path.parent() {
            fs::create_dir_all(folder).map_err(|error| saving::unwritable(&self.path, &error))?;
        }
        saving::check(&self.path, inputs)?;
        let old = self.path.is_file().then(|| fs::read(&self.path).unwrap_or_default()).filter(|old| !old.is_empty());
        if !force && old.is_some_and(|old| !is_unedited(&String::from_utf8_lossy(&old))) {
            let message = format!("{} has lines that `convert` did not write", self.path.display());
            return Err(Failure::bad_input(message, "name another file with -o, or add --force"));
        }
        Ok(())
    }

    /// For a name that the user did not choose: two inputs may each have a test of that name.
    pub fn check_origin(&self) -> Result<(), Failure> {
        match fs::read_to_string(&self.path) {
            Ok(old) if old.contains(SEAL) && !old.contains(&self.origin) => {
                let message = format!("{} was converted from another file", self.path.display());
                Err(Failure::bad_input(message, "name another folder with -o, or add --force"))
            }
            _ => Ok(()),
        }
    }

    pub fn write(&self) -> Result<(), Failure> {
        saving::replace_text(&self.path, &self.text).map_err(|error| saving::unwritable(&self.path, &error))
    }
}

fn is_unedited(text: &str) -> bool {
    let stated = text.rsplit_once(SEAL).and_then(|(_, rest)| rest.get(..BLANK.len()));
    stated.is_some_and(|sum| sum_of(&text.replace(&format!("{SEAL}{sum}"), &format!("{SEAL}{BLANK}"))) == sum)
}

/// Line ends don't count, since a checkout may change them.
fn sum_of(text: &str) -> String {
    checksum(&Flow::source_lines(text).collect::<Vec<_>>())
}
