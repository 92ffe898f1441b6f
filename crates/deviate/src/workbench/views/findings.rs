//! The buttons on a finding, in whichever view it stands.

use deviate_convert::export::Format;

use super::flows;
use crate::commands::convert::stem;
use crate::status::Failure;
use crate::workbench::folder::as_argument;
use crate::workbench::listing::Kind;
use crate::workbench::{Fields, Reply, Visit};
use crate::{commands, console};

const EXPORTS: &str = "exported";

pub fn act(visit: &Visit) -> Result<Reply, Failure> {
    let (settings, entry) = (&visit.settings, visit.fields.text("entry"));
    match visit.fields.text("do") {
        "replay" => flows::run(visit),
        "export" => export(visit),
        "ignore" => settings.set_ignored(entry, true).map(|()| {
            Reply::message(format!("It is on the ignore list in {}, and won't fail the next search.", settings.file))
        }),
        "heed" => settings.set_ignored(entry, false).map(|()| Reply::message("It is off the ignore list.".into())),
        _ => Err(Fields::unknown()),
    }
}

/// It needs no app, so it is no job, and works during a search.
fn export(visit: &Visit) -> Result<Reply, Failure> {
    let file = visit.folder.file(visit.fields.text("file"), Kind::Flow)?;
    let (_, format) =
        Format::NAMES.iter().find(|(name, _)| *name == visit.fields.text("format")).ok_or_else(Fields::unknown)?;
    let output = visit.folder.admit(format!("{EXPORTS}/{}", format.file_name(&stem(file.as_ref()))))?;
    let command = visit.workbench.typed.read(&["convert"], &[&as_argument(&file), &format!("--output={output}")])?;
    let (outcome, said) = console::capture(|| commands::perform(&command));
    outcome.map(|_| Reply::message(said))
}
