//! Editing a flow, and running it.

use askama::Template;

use super::{View, chosen_to_play};
use crate::commands::init::starter_flow;
use crate::status::Failure;
use crate::workbench::editor::Editor;
use crate::workbench::folder::{self, as_argument};
use crate::workbench::jobs::Order;
use crate::workbench::listing::Kind;
use crate::workbench::page::Frame;
use crate::workbench::{Reply, Visit};

const WORK: &str = "runs";

#[derive(Template)]
#[template(path = "flows.html")]
struct Page {
    frame: Frame,
    files: Vec<String>,
    file: String,
    editor: Option<Result<Editor, Failure>>,
    /// With whether the flow has changed since.
    run: Option<(String, bool)>,
}

pub fn show(visit: &Visit) -> String {
    let mut files = visit.listing.of_kind(Kind::Flow);
    let file = chosen_to_play(visit);
    let frame = visit.frame(View::Flows, View::Flows.of_file(file.as_deref().unwrap_or_default()));
    let editor = file.as_ref().map(|file| Editor::open(visit, file, Kind::Flow));
    let file = file.unwrap_or_default();
    // A finding is not listed, but for the time that it is open.
    files.extend((matches!(editor, Some(Ok(_))) && !files.contains(&file)).then(|| file.clone()));
    let run = visit.report_for(WORK, &file).map(|report| (visit.embed(&report.page), report.is_older_than(&file)));
    Page { frame, files, file, editor, run }.to_string()
}

pub fn act(visit: &Visit) -> Result<Reply, Failure> {
    match visit.fields.text("do") {
        "create" => {
            let file = visit.folder.vacant(visit.fields.text("name"), "flow")?;
            folder::create(&file, starter_flow(visit.settings.is_program()).as_bytes())?;
            Ok(Reply::go(View::Flows.of_file(&file)))
        }
        "run" => {
            let saved = Editor::save(visit, View::Flows, Kind::Flow)?;
            Ok(Reply { error: run(visit).err().map(|failure| failure.text), ..saved })
        }
        _ => Editor::save(visit, View::Flows, Kind::Flow),
    }
}

/// Plays the form's file.
pub fn run(visit: &Visit) -> Result<Reply, Failure> {
    let file = visit.folder.file(visit.fields.text("file"), Kind::Flow)?;
    let words = vec![as_argument(&file), "--screenshots".into(), format!("--out={}", visit.out_for(WORK, &file)?)];
    visit.start(Order { doing: "Running", place: View::Flows.of_file(&file), command: &["run"], words })
}
