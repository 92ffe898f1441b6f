//! Carrying a flow to another app, and correcting the result.

use askama::Template;
use deviate_flow::Flow;
use deviate_report::Slot;
use deviate_transfer::{Choice, is_unfinished};

use super::{View, chosen_to_play};
use crate::input::Source;
use crate::saving;
use crate::status::Failure;
use crate::workbench::folder::{self, as_argument, with_extension};
use crate::workbench::jobs::Order;
use crate::workbench::listing::Kind;
use crate::workbench::page::Frame;
use crate::workbench::settings::Whereabouts;
use crate::workbench::{Fields, Reply, Visit};

const WORK: &str = "transfers";

#[derive(Template)]
#[template(path = "transfer.html")]
struct Page {
    frame: Frame,
    files: Vec<String>,
    file: String,
    problem: Option<Failure>,
    target: Whereabouts,
    output: String,
    has_output: bool,
    is_unfinished: bool,
    time: String,
    is_redesign: bool,
    report: Option<String>,
}

pub fn show(visit: &Visit) -> String {
    let files = visit.listing.of_kind(Kind::Flow);
    let file = chosen_to_play(visit).unwrap_or_default();
    let frame = visit.frame(View::Transfer, View::Transfer.of_file(&file));
    let report = visit.report_for(WORK, &file);
    let written = report.iter().flat_map(|report| report.page.slots()).find_map(|slot| match slot {
        Slot::Candidate { file, .. } => Some(file),
        _ => None,
    });
    let output = written.unwrap_or_else(|| with_extension(&file, "transferred.flow"));
    let earlier = visit.folder.file(&output, Kind::Flow).and_then(|output| Source::read(output.as_ref())).ok();
    Page {
        frame,
        problem: visit.folder.file(&file, Kind::Flow).err(),
        target: visit.settings.target(),
        has_output: earlier.is_some(),
        is_unfinished: earlier.is_some_and(|source| is_unfinished(&source.text)),
        time: humantime::format_duration(visit.settings.transfer.time).to_string(),
        is_redesign: visit.settings.transfer.redesign,
        report: report.map(|report| visit.embed(&report.page)),
        files,
        file,
        output,
    }
    .to_string()
}

pub fn act(visit: &Visit) -> Result<Reply, Failure> {
    let fields = &visit.fields;
    let file = visit.folder.file(fields.text("file"), Kind::Flow)?;
    visit.workbench.jobs.check_idle()?;
    visit.settings.set_target(visit)?;
    let output = match fields.get("choice") {
        Some(choice) => choose(visit, choice)?,
        None => visit.folder.typed(fields.text("output"), "flow")?,
    };
    folder::make_room(&output)?;
    let afresh = fields.switch("afresh").filter(|_| fields.get("choice").is_none());
    let mut words =
        vec![as_argument(&file), format!("--output={output}"), format!("--out={}", visit.out_for(WORK, &file)?)];
    words
        .extend([fields.option("time"), fields.switch("redesign"), fields.switch("yes"), afresh].into_iter().flatten());
    visit.start(Order { doing: "Transferring", place: View::Transfer.of_file(&file), command: &["transfer"], words })
}

/// Puts the chosen step into the new flow, as a user would by hand, and returns that flow.
fn choose(visit: &Visit, choice: &str) -> Result<String, Failure> {
    let Ok(Slot::Candidate { file, replaced, step }) = serde_json::from_str(choice) else {
        return Err(Fields::unknown());
    };
    let typed =
        Source { name: "the step".to_owned(), text: step.unwrap_or_else(|| visit.fields.text("step").to_owned()) };
    let flow = Flow::parse(&typed.text).map_err(|mistakes| typed.refuse(mistakes))?;
    let step = flow.steps().next().map(|(_, step)| step.clone());
    let step =
        step.ok_or_else(|| Failure::bad_input("there is no step", "type one, such as: click button \"Save\""))?;

    let file = visit.folder.file(&file, Kind::Flow)?;
    let old = Source::read(file.as_ref())?.text;
    let choice = Choice { replaced: replaced.as_ref().map(|(line, step)| (*line, step.as_str())), step };
    let new = choice.apply(&old).ok_or_else(|| {
        Failure::bad_input(format!("{file} no longer has this step"), "transfer again, and choose from that result")
    })?;
    // The later steps make way, and may be the user's own.
    let saved =
        saving::keep_copy(file.as_ref(), old.as_bytes()).and_then(|_| saving::replace_text(file.as_ref(), &new));
    saved.map_err(|error| folder::unwritable(&file, &error))?;
    Ok(file)
}
