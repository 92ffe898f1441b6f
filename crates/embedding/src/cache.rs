//! A model enters the cache by one renaming, once it has been checked and loaded. So whatever is there is whole.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use crate::configuration::Configuration;
use crate::hub::Hub;
use crate::listing::TOKENIZER;
use crate::name::Name;
use crate::{Model, ModelError, Progress, Request};

/// No name starts with a dot.
const UNFINISHED_PREFIX: &str = ".download-";
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

pub fn obtain(name: Name, request: &Request, progress: &dyn Fn(Progress)) -> Result<Model, ModelError> {
    let unavailable = |reason: &str| ModelError::Unavailable(format!("the embedding model {} {reason}", name.whole));
    let cache = request.cache_folder().ok_or_else(|| unavailable("needs a cache folder, so set DEVIATE_CACHE"))?;
    let models = cache.join("models");
    let folder = models.join(name.owner).join(name.model);
    if folder.is_dir() {
        return Model::load(&folder, name.whole).map_err(|flaw| ModelError::Unusable {
            message: flaw.message(name.whole),
            fix: format!("delete {}, and it will be downloaded again", folder.display()),
        });
    }
    if !request.may_download() {
        return Err(unavailable(&format!("is not in {}, and downloads are turned off", models.display())));
    }

    let hub = Hub::new(name, request);
    let files = hub.list()?;
    let unwritable = |error| unavailable(&format!("can't be stored in {}: {error}", models.display()));
    let unfinished = make_room(&models).map_err(unwritable)?;
    for file in &files {
        if file.path == TOKENIZER {
            // The small files come first, and can spare the user hundreds of megabytes.
            Configuration::read(unfinished.path()).map_err(|flaw| flaw.explain(name.whole))?;
        }
        hub.download(file, unfinished.path(), progress)?;
    }
    let model = Model::load(unfinished.path(), name.whole).map_err(|flaw| flaw.explain(name.whole))?;
    match fs::create_dir_all(models.join(name.owner)).and_then(|()| fs::rename(unfinished.path(), &folder)) {
        // If the folder is there, another process was quicker.
        Err(error) if !folder.is_dir() => Err(unwritable(error)),
        _ => Ok(model),
    }
}

/// Also clears away what killed processes left behind.
fn make_room(models: &Path) -> io::Result<tempfile::TempDir> {
    fs::create_dir_all(models)?;
    for entry in fs::read_dir(models)?.flatten() {
        let age = entry.metadata().and_then(|metadata| metadata.modified()).ok().and_then(|time| time.elapsed().ok());
        if entry.file_name().to_string_lossy().starts_with(UNFINISHED_PREFIX) && age > Some(ABANDONED_AFTER) {
            fs::remove_dir_all(entry.path()).ok();
        }
    }
    tempfile::Builder::new().prefix(UNFINISHED_PREFIX).tempdir_in(models)
}
