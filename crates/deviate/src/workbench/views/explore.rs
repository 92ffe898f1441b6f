//! Starting a search, and watching it.

use askama::Template;
use deviate_explore::Settings;
use deviate_report::Command;

use super::{View, chosen_to_play};
use crate::status::Failure;
use crate::workbench::folder::as_argument;
use crate::workbench::jobs::Order;
use crate::workbench::listing::Kind;
use crate::workbench::page::Frame;
use crate::workbench::{Reply, Visit};

#[derive(Template)]
#[template(path = "explore.html")]
struct Page {
    frame: Frame,
    /// Each with whether it is ticked at first.
    flows: Vec<(String, bool)>,
    time: String,
    lacks_reset: bool,
    report: Option<String>,
}

pub fn show(visit: &Visit) -> String {
    let frame = visit.frame(View::Explore, View::Explore.name().to_owned());
    let (settings, mut files) = (&visit.settings, visit.listing.of_kind(Kind::Flow));
    let ticked = chosen_to_play(visit);
    // A finding is not listed, and can be strayed from too.
    files.extend(ticked.clone().filter(|file| !files.contains(file) && visit.folder.file(file, Kind::Flow).is_ok()));
    let time = settings.explore.search.time.or(Settings::default().time);
    let report = visit.report_in(&settings.out).filter(|report| report.page.is_from(Command::Explore));
    Page {
        frame,
        flows: files.iter().map(|file| (file.clone(), ticked.as_ref() == Some(file))).collect(),
        time: time.map(|time| humantime::format_duration(time).to_string()).unwrap_or_default(),
        lacks_reset: settings.explore.app.resets.is_empty() && !settings.is_program(),
        report: report.map(|report| visit.embed(&report.page.with_first(&["search", "map"]))),
    }
    .to_string()
}

pub fn act(visit: &Visit) -> Result<Reply, Failure> {
    let fields = &visit.fields;
    let flows = fields.all("flow").into_iter().map(|name| Ok(as_argument(&visit.folder.file(name, Kind::Flow)?)));
    let mut words: Vec<String> = flows.collect::<Result<_, Failure>>()?;
    words.extend([fields.option("time"), fields.option("seed"), fields.switch("yes")].into_iter().flatten());
    let order = Order { doing: "Exploring", place: View::Explore.name().to_owned(), command: &["explore"], words };
    // The page stays, with its ticks.
    visit.start(order).map(|_| Reply::default())
}
