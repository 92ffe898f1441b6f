//! The reports on disk, as parts of a page, with buttons in them.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use askama::Template;
use deviate_convert::export::Format;
use deviate_report::{Embedded, Slot};

use super::Visit;
use super::folder::numbered;
use super::listing::{Kind, stamp};
use super::page::digest;
use crate::status::Failure;

pub const USUAL_PAGE: &str = "report.html";

pub struct Report {
    pub page: Embedded,
    pub written: SystemTime,
}

#[derive(Template)]
#[template(path = "slot.html")]
struct Controls<'a> {
    slot: Slot,
    ignored: &'a [String],
    /// None for a desktop program.
    formats: &'a [(&'a str, Format)],
}

impl Visit<'_> {
    /// Under `--out`, the folder for one kind of work on one file.
    pub(super) fn out_for(&self, work: &str, file: &str) -> Result<String, Failure> {
        let file = file.strip_prefix(&format!("{}/", self.settings.out)).unwrap_or(file);
        self.folder.admit(format!("{}/{work}/{file}", self.settings.out))
    }

    /// The newest of `report.html` and those that were written beside it, because the user had changed that.
    pub(super) fn report_in(&self, folder: &str) -> Option<Report> {
        let first = format!("{folder}/{USUAL_PAGE}");
        let pages = numbered(&first).map_while(|page| Some((stamp(page.as_ref())?.0, page)));
        let (written, page) = pages.max()?;
        let page = Embedded::of(&fs::read_to_string(self.folder.file(&page, Kind::Document).ok()?).ok()?)?;
        Some(Report { page, written })
    }

    pub(super) fn report_for(&self, work: &str, file: &str) -> Option<Report> {
        self.report_in(&self.out_for(work, file).ok()?)
    }

    pub(super) fn embed(&self, page: &Embedded) -> String {
        let formats = if self.settings.is_program() { &[] } else { Format::NAMES };
        let html =
            page.render(|slot| Controls { slot, ignored: &self.settings.explore.search.ignore, formats }.to_string());
        // The page leaves it alone while this stays the same.
        format!("<div data-digest=\"{}\">{html}</div>", digest(&html))
    }
}

impl Report {
    pub fn is_older_than(&self, file: &str) -> bool {
        stamp(Path::new(file)).is_some_and(|(changed, _)| changed > self.written)
    }
}

impl Controls<'_> {
    fn is_ignored(&self, entry: &str) -> bool {
        self.ignored.iter().any(|known| known == entry)
    }

    fn code(&self) -> String {
        serde_json::to_string(&self.slot).unwrap_or_default()
    }
}
