//! The file of the flow with variables.

use std::path::{self, Path, PathBuf};

use super::seal;
use crate::arguments::DeriveArguments;
use crate::saving;
use crate::status::Failure;

const OPTION: &str = "--new-flow";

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
        if seal::is_broken(&path) && !arguments.form.force {
            let message = format!("{} has lines that `derive` did not write", path.display());
            return Err(Failure::bad_input(message, format!("name another file with {OPTION}, or add --force")));
        }
        let folder = |path: &Path| whole(path).and_then(|path| path.parent().map(Path::to_owned));
        Ok(Self { has_moved: folder(&path) != folder(flow), path })
    }

    pub fn write(&self, text: &str) -> Result<(), Failure> {
        saving::replace_text(&self.path, &seal::sealed(text))
            .map_err(|error| saving::unwritable_for(OPTION, &self.path, &error))
    }
}
