//! A local page over the current folder.
//!
//! Each request reads the files anew, and draws its page from them. Work that drives an app, or may take long, is a
//! command of this program in a process of its own, whose report the page then embeds.

mod editor;
mod fields;
mod folder;
mod guard;
mod jobs;
mod listing;
mod memo;
mod page;
mod reports;
mod routes;
mod server;
mod settings;
mod uploads;
mod views;

use std::sync::Mutex;

use serde::Serialize;
pub use server::router;

use self::fields::Fields;
use self::folder::Folder;
use self::guard::Guard;
use self::jobs::Jobs;
use self::listing::Listing;
use self::settings::Settings;
use crate::arguments::TypedOptions;
use crate::status::Failure;

pub struct Workbench {
    pub guard: Guard,
    pub jobs: Jobs,
    folder: Folder,
    typed: TypedOptions,
    /// Held by a request that changes files, so that two pages can't both pass the check that a file is as they saw it.
    writing: Mutex<()>,
}

impl Workbench {
    pub fn new(typed: TypedOptions) -> Result<Self, Failure> {
        let folder = Folder::current()?;
        Settings::read(&folder, &typed)?;
        Ok(Self { guard: Guard::new()?, jobs: Jobs::default(), folder, typed, writing: Mutex::default() })
    }
}

/// One request, with the folder as it was when that came.
struct Visit<'a> {
    workbench: &'a Workbench,
    folder: &'a Folder,
    settings: Settings,
    listing: Listing,
    fields: Fields,
}

/// What the page does once a form has been dealt with.
#[derive(Default, Serialize)]
struct Reply {
    /// The address to show next.
    go: Option<String>,
    message: Option<String>,
    error: Option<String>,
    /// The editor's new version, or the name that an upload has been given.
    saved: Option<String>,
}

impl Reply {
    fn go(address: String) -> Self {
        Self { go: Some(address), ..Self::default() }
    }

    fn message(message: String) -> Self {
        Self { message: Some(message), ..Self::default() }
    }
}
