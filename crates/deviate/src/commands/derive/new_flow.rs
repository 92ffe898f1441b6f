//! The file of the flow with variables. Its first line tells whether anybody has edited it since.

use std::fs;
use std::path::{self, Path, PathBuf};

use deviate_flow::Flow;

use crate::arguments::DeriveArguments;
use crate::saving::{self, checksum};
use crate::status::Failure;

const OPTION: &str = "--new-flow";
const HEADING: &str = "# Written by `deviate derive`, which won't overwrite it once it is edited. Checksum ";

pub struct NewFlow {
    pub path: PathBuf,
    /// It is not in the old one's folder, where the files to upload are.
    pub has_moved: bool,
}

impl NewFlow {
    /// Finds out now, and not after many runs, whether it may be written.
    pub fn for_flow(flow: &Path, arguments: &DeriveArguments) -> Result<Self, Failure> {
        let path = arguments.form.new_flow.clone().unwrap_or_else(|| flow.with_extension("derived.flow"));
        saving::check_for(OPTION, &path, &arguments.files)?;
        let whole = |path: &Path| path.canonicalize().or_else(|_| path::absolute(path)).ok();
        if arguments.output.as_deref().is_some_and(|model| whole(model) == whole(&path)) {
            let message = format!("the model and the new flow would both be {}", path.display());
            return Err(Failure::bad_input(message, "with -o, name a file such as form.pict"));
        }
        let old = path.is_file().then(|| fs::read(&path).unwrap_or_default()).filter(|old| !old.is_empty());
        if old.is_some_and(|old| !is_unedited(&String::from_utf8_lossy(&old))) && !arguments.form.force {
            let message = format!("{} has lines that `derive` did not write", path.display());
            return Err(Failure::bad_input(message, format!("name another file with {OPTION}, or add --force")));
        }
        let folder = |path: &Path| whole(path).and_then(|path| path.parent().map(Path::to_owned));
        Ok(Self { has_moved: folder(&path) != folder(flow), path })
    }

    pub fn write(&self, text: &str) -> Result<(), Failure> {
        let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with(HEADING)).collect();
        let text = format!("{HEADING}{}\n{}\n", checksum(&lines), lines.join("\n"));
        saving::replace_text(&self.path, &text).map_err(|error| saving::unwritable_for(OPTION, &self.path, &error))
    }
}

fn is_unedited(text: &str) -> bool {
    let lines: Vec<&str> = Flow::source_lines(text).collect();
    lines.split_first().is_some_and(|(first, rest)| first.strip_prefix(HEADING) == Some(&checksum(rest)))
}
