//! The files that the workbench has a use for.

use std::ffi::OsStr;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::Settings;
use super::folder::spell;
use crate::input::decisions;

const DEEPEST: usize = 8;
/// Of all files and folders, since the page looks every second.
const MOST_ENTRIES: usize = 50_000;
const PASSED_OVER: [&str; 4] = ["node_modules", "target", "vendor", "__pycache__"];
const DOCUMENTS: &str = "adoc asciidoc docx htm html iuml markdown md mdj mermaid mmd plantuml pu puml txt uml wsd \
    xhtml xmi xml zargo";

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Kind {
    Flow,
    Model,
    Decisions,
    Document,
    Table,
    Oracle,
}

impl Kind {
    pub fn of(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        match name.rsplit_once('.')?.1 {
            "flow" => Some(Self::Flow),
            "pict" | "acts" => Some(Self::Model),
            "csv" | "tsv" => Some(Self::Table),
            "oracle" => Some(Self::Oracle),
            _ if name.ends_with(&format!(".{}", decisions::EXTENSION)) => Some(Self::Decisions),
            extension => DOCUMENTS.split(' ').any(|known| known == extension).then_some(Self::Document),
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Flow => "flow",
            Self::Model => "model",
            Self::Decisions => "file of decisions",
            Self::Document => "document",
            Self::Table => "table",
            Self::Oracle => "oracle",
        }
    }
}

pub struct Listing {
    /// Those nearer to the top come first.
    files: Vec<(Kind, String)>,
    pub is_cut: bool,
    /// Changes when one of them, a report or the options do.
    pub fingerprint: u64,
}

impl Listing {
    pub fn of(settings: &Settings) -> Self {
        let out = Path::new(".").join(&settings.out);
        let is_passed_over = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() > 0 && (name.starts_with('.') || PASSED_OVER.contains(&&*name) || entry.path() == out)
        };
        let walk = |start: &Path| {
            let entries = WalkDir::new(start).max_depth(DEEPEST).sort_by(|one, other| order(one).cmp(&order(other)));
            entries.into_iter().filter_entry(|entry| !is_passed_over(entry)).flatten().take(MOST_ENTRIES)
        };
        let (mut hasher, mut files, mut seen) = (DefaultHasher::new(), Vec::new(), 0);
        let mut note = |path: &Path| (path, stamp(path)).hash(&mut hasher);
        for entry in walk(Path::new(".")).inspect(|_| seen += 1).filter(|entry| entry.file_type().is_file()) {
            if let Some((kind, name)) = spell(entry.path()).and_then(|name| Some((Kind::of(&name)?, name))) {
                note(entry.path());
                files.push((kind, name));
            }
        }
        walk(&out).filter(|entry| entry.file_type().is_file()).for_each(|entry| note(entry.path()));
        note(settings.file.as_ref());
        Self { files, is_cut: seen == MOST_ENTRIES, fingerprint: hasher.finish() }
    }

    pub fn of_kind(&self, kind: Kind) -> Vec<String> {
        self.files.iter().filter(|(own, _)| *own == kind).map(|(_, name)| name.clone()).collect()
    }
}

/// `buy.flow` comes before `buy.derived.flow`, and so is the one that a view opens with.
fn order(entry: &DirEntry) -> (bool, Option<&OsStr>, usize, &OsStr) {
    (entry.file_type().is_dir(), entry.path().file_prefix(), entry.file_name().len(), entry.file_name())
}

/// When the file was last written, and its size.
pub fn stamp(path: &Path) -> Option<(std::time::SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
