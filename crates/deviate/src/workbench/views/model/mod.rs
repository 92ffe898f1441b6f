//! From documents to a model, and from that to a suite that is played.

mod documents;
mod highlights;
mod matrix;
mod review;
mod suite;
mod worksheet;

use askama::Template;

use self::review::ReviewTab;
use self::suite::SuiteTab;
use self::worksheet::{Standing, Worksheet};
use super::{View, chosen, flows_using};
use crate::input::decisions;
use crate::status::Failure;
use crate::workbench::editor::Editor;
use crate::workbench::fields::address;
use crate::workbench::listing::Kind;
use crate::workbench::page::Frame;
use crate::workbench::{Reply, Visit};

#[derive(Template)]
#[template(path = "model/page.html")]
struct Page {
    frame: Frame,
    files: Vec<String>,
    documents: Vec<String>,
    flows: Vec<String>,
    file: String,
    tabs: &'static [&'static str],
    tab: &'static str,
    /// That of a reviewed model's file.
    standing: Option<Standing>,
    /// How many of the reviewer's own constraints no longer fit.
    set_aside: usize,
    /// There is none while a job is still making the model.
    contents: Option<Result<String, Failure>>,
}

fn place(file: &str, tab: &str) -> String {
    address(View::Model.name(), &[("file", file), ("tab", tab)])
}

pub fn show(visit: &Visit) -> String {
    let mut files = visit.listing.of_kind(Kind::Model);
    let reviewed = visit.listing.of_kind(Kind::Decisions).into_iter();
    let reviewed = reviewed.map(|it| format!("{}pict", &it[..it.len() - decisions::EXTENSION.len()]));
    files.extend(reviewed.filter(|file| !files.contains(file)).collect::<Vec<_>>());
    let file = chosen(visit, &files).unwrap_or_default();

    let is_reviewed = Worksheet::exists(visit, &file);
    let tabs: &[&str] = if is_reviewed { &["parameters", "constraints", "suite"] } else { &["text", "suite"] };
    let tab = tabs.iter().find(|tab| **tab == visit.fields.text("tab")).unwrap_or(&tabs[0]);
    let frame = visit.frame(View::Model, place(&file, tab));
    let worksheet = is_reviewed.then(|| Worksheet::open(visit, &file));
    let is_pending = frame.own_job().is_some() && visit.folder.file(&file, Kind::Model).is_err();
    let contents = (!is_pending).then(|| match &worksheet {
        _ if *tab == "suite" => SuiteTab::of(visit, &frame, &file).map(|tab| tab.to_string()),
        Some(Ok(worksheet)) => Ok(ReviewTab::of(visit, worksheet, tab).to_string()),
        Some(Err(failure)) => Err(failure.clone()),
        None => Editor::open(visit, &file, Kind::Model).map(|editor| editor.to_string()),
    });
    let worksheet = worksheet.as_ref().and_then(|worksheet| worksheet.as_ref().ok());
    Page {
        standing: worksheet.and_then(Worksheet::standing),
        set_aside: worksheet.map_or(0, |it| it.review.own_constraints.iter().filter(|own| own.flaw.is_some()).count()),
        documents: visit.listing.of_kind(Kind::Document),
        flows: flows_using(visit, &[]).into_iter().map(|(file, _)| file).collect(),
        frame,
        files,
        file,
        tabs,
        tab,
        contents,
    }
    .to_string()
}

pub fn act(visit: &Visit) -> Result<Reply, Failure> {
    match visit.fields.text("do") {
        "save" | "copy" => Editor::save(visit, View::Model, Kind::Model),
        "run" => suite::run(visit),
        "fit" => suite::fit(visit),
        "add-documents" => documents::add(visit),
        "remove-document" => documents::remove(visit),
        "use-case" => documents::pick_use_case(visit),
        "write" => Worksheet::open(visit, visit.fields.text("file"))?.write_anew(),
        _ => review::decide(visit),
    }
}
