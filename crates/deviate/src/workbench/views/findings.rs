//! The buttons on a finding, in whichever view it stands.

use deviate_convert::export::Format;

use super::flows;
use crate::commands::convert::stem;
use crate::status::Failure;
use crate::workbench::folder::as_argument;
use crate::workbench::listing::Kind;
use crate::workbench::{Fields, Reply, Visit};
use crate::{commands, console, saving};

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
    let name = |stem: &str| format!("{EXPORTS}/{}", format.file_name(stem));
    let convert = |output: &str| {
        let output = format!("--output={}", visit.folder.admit(output)?);
        let command = visit.workbench.typed.read(&["convert"], &[&as_argument(&file), &output])?;
        let (outcome, said) = console::capture(|| commands::perform(&command));
        outcome.map(|_| Reply::message(said))
    };
    // An earlier export that has been edited keeps its name.
    let stem = stem(file.as_ref());
    let spare = (2..).map(|number| name(&format!("{stem}-{number}"))).find(|name| saving::is_vacant(name.as_ref()));
    convert(&name(&stem)).or_else(|_| convert(&spare.unwrap_or_default()))
}
