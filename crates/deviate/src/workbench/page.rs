//! What is around every view.

use std::hash::{DefaultHasher, Hash, Hasher};

use askama::Template;

use super::jobs::{Job, Order};
use super::settings::Whereabouts;
use super::views::View;
use super::{Reply, Visit, Workbench};
use crate::status::Failure;

pub struct Frame {
    pub view: View,
    /// The page's address, as far as it says what is shown.
    pub place: String,
    pub folder: String,
    pub state: String,
    pub app: Option<Whereabouts>,
    pub job: Option<Job>,
    pub is_listing_cut: bool,
}

impl Frame {
    /// The job whose result this page shows.
    pub fn own_job(&self) -> Option<&Job> {
        self.job.as_ref().filter(|job| job.place == self.place)
    }

    pub fn is_busy_here(&self) -> bool {
        self.own_job().is_some_and(Job::is_under_way)
    }

    pub fn is_app_remote(&self) -> bool {
        self.app.as_ref().is_some_and(|app| app.is_remote)
    }
}

impl Visit<'_> {
    /// Comes before anything else is read for a page, so that a change in between makes the page ask again.
    pub(super) fn frame(&self, view: View, place: String) -> Frame {
        let job = self.workbench.jobs.latest();
        Frame {
            view,
            place,
            folder: self.folder.name(),
            state: digest((self.listing.fingerprint, &job)),
            app: Some(self.settings.app()),
            job,
            is_listing_cut: self.listing.is_cut,
        }
    }

    pub(super) fn start(&self, order: Order) -> Result<Reply, Failure> {
        let reply = Reply::go(order.place.clone());
        self.workbench.jobs.start(order, &self.workbench.typed).map(|()| reply)
    }
}

/// Changes whenever a page may have.
pub fn state(workbench: &Workbench, visit: Result<&Visit, &Failure>) -> String {
    match visit {
        Ok(visit) => digest((visit.listing.fingerprint, &workbench.jobs.latest())),
        Err(failure) => digest((&failure.text, &workbench.jobs.latest())),
    }
}

pub fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}

#[derive(Template)]
#[template(path = "broken.html")]
struct Broken<'a> {
    frame: Frame,
    failure: &'a Failure,
}

/// For as long as the options can't be read.
pub fn broken(workbench: &Workbench, view: View, failure: &Failure) -> String {
    let frame = Frame {
        view,
        place: String::new(),
        folder: workbench.folder.name(),
        state: state(workbench, Err(failure)),
        app: None,
        job: workbench.jobs.latest(),
        is_listing_cut: false,
    };
    Broken { frame, failure }.to_string()
}
