//! What the reports say about a transfer.

use std::path::Path;

use deviate_events::{Fate, Pairing, Transfer};

use crate::Invocation;
use crate::verdict::Status;
use crate::wording::count;

const LEAST_SURE_CONFIDENCE: f64 = 0.6;

pub(crate) fn title(fate: Fate) -> &'static str {
    match fate {
        Fate::Matched => "matched",
        Fate::Added => "added",
        Fate::Given => "by hand",
        Fate::Dropped => "dropped",
        Fate::Stopped => "stopped",
        Fate::NotReached => "not reached",
    }
}

pub(crate) fn is_unsure(pairing: &Pairing) -> bool {
    pairing.fate == Fate::Matched && pairing.confidence.is_some_and(|confidence| confidence < LEAST_SURE_CONFIDENCE)
}

pub(crate) fn is_dropped_check(pairing: &Pairing) -> bool {
    pairing.fate == Fate::Dropped && pairing.source.as_ref().is_some_and(|step| step.starts_with("expect "))
}

pub(crate) fn stop(transfer: &Transfer) -> Option<&Pairing> {
    transfer.steps.iter().find(|pairing| pairing.fate == Fate::Stopped)
}

/// The flow's file, with the step's line.
pub(crate) fn place(transfer: &Transfer, pairing: &Pairing) -> String {
    pairing.line.map_or_else(|| transfer.source.clone(), |line| format!("{}:{line}", transfer.source))
}

pub(crate) fn headline(transfer: Option<&Transfer>, status: Status) -> String {
    match (status, transfer) {
        (Status::Running | Status::Interrupted, _) => "The transfer was interrupted".to_owned(),
        (Status::CouldNotRun, _) => "The transfer could not run".to_owned(),
        (Status::Halted, _) => "The transfer halted".to_owned(),
        (_, None) => "The transfer ended without a new flow".to_owned(),
        (Status::Passed, Some(transfer)) => success(transfer),
        (Status::Failed, Some(transfer)) => match stop(transfer).and_then(|pairing| pairing.line) {
            Some(line) => format!("Stopped at line {line} of {}", transfer.source),
            None => format!("Could not transfer {}", transfer.source),
        },
    }
}

fn success(transfer: &Transfer) -> String {
    let steps = count(transfer.steps.iter().filter(|pairing| pairing.target.is_some()).count(), "step");
    let tally = |fate| {
        let number = transfer.steps.iter().filter(|pairing| pairing.fate == fate).count();
        (number > 0).then(|| format!("{number} {}", title(fate)))
    };
    match Vec::from_iter([Fate::Matched, Fate::Added, Fate::Given, Fate::Dropped].into_iter().filter_map(tally)) {
        tallies if tallies.is_empty() => format!("Transferred in {steps}"),
        tallies => format!("Transferred in {steps}: {}", tallies.join(", ")),
    }
}

pub(crate) fn cautions(transfer: &Transfer) -> Vec<String> {
    let lines_where = |is_meant: fn(&Pairing) -> bool| {
        let meant: Vec<&Pairing> = transfer.steps.iter().filter(|pairing| is_meant(pairing)).collect();
        let lines: Vec<String> = meant.iter().filter_map(|pairing| Some(pairing.line?.to_string())).collect();
        (!meant.is_empty()).then(|| match lines.as_slice() {
            [] => String::new(),
            [line] => format!(" at line {line} of the source"),
            lines => format!(" at lines {} of the source", lines.join(", ")),
        })
    };
    let unsure = lines_where(is_unsure).map(|lines| {
        format!("Confidence is below {LEAST_SURE_CONFIDENCE}{lines}, so see that the new flow does what you mean.")
    });
    let unchecked = lines_where(is_dropped_check)
        .map(|lines| format!("The new flow proves less than the old one: it drops what is checked{lines}."));
    unsure.into_iter().chain(unchecked).collect()
}

/// What to do with a transfer that is not whole, or has no file.
pub(crate) fn advice(transfer: &Transfer) -> Option<String> {
    match (&transfer.file, stop(transfer)) {
        (None, _) => Some("The new flow was not written to a file. The report has its text.".to_owned()),
        (Some(file), Some(_)) => {
            Some(format!("Mend the marked line in {file} and run the same command again, which goes on from there."))
        }
        (Some(_), None) => None,
    }
}

/// There is none for part of a flow, which would pass and prove nothing.
pub(crate) fn replay_command(transfer: &Transfer, invocation: &Invocation) -> Option<String> {
    let file = transfer.file.as_ref().filter(|_| transfer.failure.is_none())?;
    Some(invocation.replay_command(Path::new(file)))
}
