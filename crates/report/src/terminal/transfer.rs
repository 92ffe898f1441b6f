//! The lines about a transfer.

use deviate_events::{Fate, FlowOutcome, Pairing, Transfer, shorten};

use super::summary::LONGEST_LINE;
use crate::wording::count;
use crate::{Invocation, transfer};

const MOST_CANDIDATES: usize = 5;
const LONGEST_REASON: usize = 1000;

/// It avoids the word "passed", which would be taken for the transfer's result.
pub(crate) fn source_played(outcome: &FlowOutcome) -> String {
    format!("Played {} on the source app ({}).", outcome.source, count(outcome.steps.len(), "step"))
}

pub(super) fn steps(transfer: &Transfer) -> Vec<String> {
    let is_listed = |pairing: &&Pairing| !matches!(pairing.fate, Fate::Stopped | Fate::NotReached);
    transfer.steps.iter().filter(is_listed).map(step).collect()
}

fn step(pairing: &Pairing) -> String {
    let label = match (pairing.fate, pairing.confidence) {
        (Fate::Matched, Some(confidence)) if transfer::is_unsure(pairing) => format!("{confidence:.2} ?"),
        (Fate::Matched, Some(confidence)) => format!("{confidence:.2}"),
        (fate, _) => transfer::title(fate).to_owned(),
    };
    let text = pairing.target.as_deref().or(pairing.source.as_deref()).unwrap_or_default();
    let note = pairing.note.as_ref().map(|note| format!("  # {}", shorten(note, LONGEST_LINE))).unwrap_or_default();
    format!("{label:8} {}{note}", shorten(text, LONGEST_LINE))
}

pub(super) fn failure(transfer: &Transfer) -> Vec<String> {
    let Some(reason) = &transfer.failure else { return Vec::new() };
    let why = format!("    why      {}", shorten(reason, LONGEST_REASON));
    let Some(stop) = transfer::stop(transfer) else { return vec![format!("FAILED   {}", transfer.source), why] };
    let mut lines = vec![format!("STOPPED  {}", transfer::place(transfer, stop))];
    lines.extend(stop.source.iter().map(|step| format!("    step     {}", shorten(step, LONGEST_LINE))));
    lines.push(why);
    for (rank, candidate) in stop.candidates.iter().take(MOST_CANDIDATES).enumerate() {
        let label = if rank == 0 { "best" } else { "" };
        lines.push(format!("    {label:8} {:.2}  {}", candidate.confidence, shorten(&candidate.step, LONGEST_LINE)));
    }
    let left = transfer.steps.iter().filter(|pairing| pairing.fate == Fate::NotReached).count();
    lines.extend((left > 0).then(|| format!("    left     {} not reached", count(left, "step"))));
    lines
}

pub(super) fn next(transfer: &Transfer, invocation: &Invocation) -> Vec<String> {
    let label = if transfer.failure.is_some() { "Unfinished flow" } else { "Flow" };
    let file = transfer.file.as_ref().map(|file| format!("{label}: {file}"));
    let replay = transfer::replay_command(transfer, invocation).map(|command| format!("Replay: {command}"));
    [transfer::advice(transfer), file, replay].into_iter().flatten().collect()
}
