//! Other tools' tests, read as flows.

use std::fs::File;
use std::io::BufReader;
use std::path::{self, Component, Path};

use deviate_convert::import::{Imported, Importer, Unreadable, is_paper_script};
use serde_json::Value;

use super::Source;
use crate::console;
use crate::status::Failure;

pub const TEST_SOURCES: [&str; 6] = ["ts", "js", "mjs", "py", "java", "cs"];
const MOST_LOSSES_SHOWN: usize = 20;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Kind {
    Trace,
    /// Of Chrome's Recorder or Selenium IDE.
    Recording,
    /// As in the novice-testing paper, which gives its files no name.
    PaperScript,
}

impl Kind {
    pub fn of(path: &Path) -> Option<Self> {
        let is_script = || path.is_file() && Source::read(path).is_ok_and(|source| is_paper_script(&source.text));
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str()? {
            "zip" => Some(Self::Trace),
            "json" | "side" => Some(Self::Recording),
            extension if extension == "flow" || TEST_SOURCES.contains(&extension) => None,
            _ => is_script().then_some(Self::PaperScript),
        }
    }

    /// `folder` is where the flows will be, which their files to upload are named from. There may be no test.
    pub fn read(self, path: &Path, folder: &Path, importer: &mut Importer) -> Result<Vec<Imported>, Failure> {
        let name = path.display();
        let tests = match self {
            Self::Trace => {
                let file = File::open(path).map_err(|error| {
                    Failure::bad_input(format!("can't read {name}: {error}"), "check the file's path")
                })?;
                importer.trace(BufReader::new(file), &|upload| {
                    let upload = Some(Path::new(upload)).filter(|upload| upload.is_file())?;
                    Some(way_between(folder, upload.parent()?) + upload.file_name()?.to_str()?)
                })
            }
            Self::Recording => importer.recording(&read_json(path)?),
            Self::PaperScript => {
                let source = Source::read(path)?;
                importer.paper_script(&source.text).map_err(|mistake| source.refuse(vec![mistake]))?
            }
        };
        tests.map_err(|Unreadable { message, fix }| Failure::bad_input(format!("{name} {message}"), fix))
    }
}

/// An error doesn't quote its line, which may hold a password, or the whole file.
pub fn read_json(path: &Path) -> Result<Value, Failure> {
    let source = Source::read_up_to(path, Importer::LARGEST_RECORDING)?;
    serde_json::from_str(&source.text).map_err(|error| {
        Failure::bad_input(
            format!("{} is not JSON: {error}", source.name),
            "mend that place, or save it again from its tool",
        )
    })
}

pub fn without_steps(path: &Path) -> Failure {
    let message = format!("{} has no test that does anything on a page", path.display());
    Failure::bad_input(message, "take a test that opens the app in a browser")
}

pub fn note_no_steps(path: &Path) {
    console::tell(&format!("note: {} does nothing on a page", path.display()));
}

/// What is amiss with a flow, by its lines.
pub fn warn(flow: &str, losses: &[deviate_convert::Loss]) {
    for loss in losses.iter().take(MOST_LOSSES_SHOWN) {
        console::tell(&format!("warning: {flow}:{}: {}", loss.line, deviate_screen::shorten(&loss.message, 300)));
    }
    if losses.len() > MOST_LOSSES_SHOWN {
        console::tell(&format!("warning: {flow} has {} more, each in a comment", losses.len() - MOST_LOSSES_SHOWN));
    }
}

/// The path from one folder to another, with a `/` after each part.
pub fn way_between(from: &Path, to: &Path) -> String {
    let parts_of = |folder: &Path| {
        let mut parts: Vec<String> = Vec::new();
        for part in path::absolute(Path::new(".").join(folder)).unwrap_or_default().components() {
            match part {
                Component::ParentDir => drop(parts.pop()),
                part => parts.push(part.as_os_str().to_string_lossy().into_owned()),
            }
        }
        parts
    };
    let (from, to) = (parts_of(from), parts_of(to));
    let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
    "../".repeat(from.len() - shared) + &to[shared..].iter().map(|part| format!("{part}/")).collect::<String>()
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}
