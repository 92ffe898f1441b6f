//! The files that `upload T "sample:…"` names, which are made when they are needed.

use std::fs;
use std::io;
use std::path::PathBuf;
use std::sync::Mutex;

use deviate_flow::SAMPLE_PREFIX;
use tempfile::TempDir;

use crate::lock;

const PICTURE: &[u8] = include_bytes!("sample.png");
const TEXT: &[u8] = b"Notes from Tuesday, to be sorted out later\n";
const LARGE: usize = 20 << 20;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum Content {
    Empty,
    Small,
    Large,
    /// Text in a picture's file, and a picture in any other.
    Mislabelled,
}

#[derive(Debug)]
pub struct Sample<'name> {
    name: &'name str,
    content: Content,
}

impl<'name> Sample<'name> {
    /// There is none for an ordinary file. The error is a fix.
    pub fn named(file: &'name str) -> Option<Result<Self, &'static str>> {
        const CONTENTS: [(&str, Content); 4] = [
            ("empty", Content::Empty),
            ("small", Content::Small),
            ("large", Content::Large),
            ("mislabelled", Content::Mislabelled),
        ];
        let name = file.strip_prefix(SAMPLE_PREFIX)?;
        let known = CONTENTS.iter().find(|(start, _)| name.starts_with(start) && !name.contains(['/', '\\', ':']));
        let fix = "name a sample such as sample:large.png: it starts with empty, small, large or mislabelled";
        Some(known.map(|&(_, content)| Self { name, content }).ok_or(fix))
    }

    fn bytes(&self) -> Vec<u8> {
        let is_picture = [".png", ".jpg", ".jpeg", ".gif", ".webp"].iter().any(|ending| self.name.ends_with(ending));
        let mut bytes = match (self.content, is_picture) {
            (Content::Empty, _) => Vec::new(),
            (Content::Mislabelled, false) | (Content::Small | Content::Large, true) => PICTURE.to_vec(),
            _ => TEXT.to_vec(),
        };
        if self.content == Content::Large {
            bytes.extend(TEXT.repeat(LARGE / TEXT.len()));
        }
        bytes
    }
}

/// A folder that lasts as long as the command.
#[derive(Debug, Default)]
pub struct Samples(Mutex<Option<TempDir>>);

impl Samples {
    pub(crate) fn path(&self, sample: &Sample) -> io::Result<PathBuf> {
        let mut guard = lock(&self.0);
        let folder = guard.take().map_or_else(TempDir::new, Ok)?;
        let path = guard.insert(folder).path().join(sample.name);
        if !path.exists() {
            fs::write(&path, sample.bytes())?;
        }
        Ok(path)
    }
}
