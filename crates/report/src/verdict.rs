//! The one sentence that sums a command up. It is decided here alone, so that no report calls a broken search clean.

use serde::Serialize;

use crate::record::Record;
use crate::wording::count;
use crate::{Command, Ending, judgement, transfer};

#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Status {
    /// Only the page of a search that is being watched has it.
    Running,
    Passed,
    Failed,
    Halted,
    Interrupted,
    CouldNotRun,
}

impl Status {
    pub fn is_complete(self) -> bool {
        matches!(self, Self::Passed | Self::Failed)
    }
}

pub(crate) struct Verdict {
    pub status: Status,
    pub headline: String,
    /// Why the command didn't reach its end, or the transfer failed.
    pub reason: Option<String>,
    /// Why the headline says less than it seems to.
    pub cautions: Vec<String>,
}

impl Verdict {
    pub fn of_search_so_far(record: &Record) -> Self {
        let status = Status::Running;
        Self { status, headline: search_headline(record, status), reason: None, cautions: Vec::new() }
    }

    pub fn of(record: &Record) -> Self {
        let has_failures = !record.findings.confirmed().is_empty() || record.has_failed_flow();
        let (status, reason) = match (&record.ending, &record.halt) {
            (Ending::Interrupted, _) => (Status::Interrupted, None),
            (Ending::CouldNotRun(reason), _) => (Status::CouldNotRun, Some(reason.clone())),
            (Ending::Completed, Some(halt)) => (Status::Halted, Some(halt.reason.clone())),
            (Ending::Completed, None) if record.has_failed_transfer() => {
                (Status::Failed, record.transfer.as_ref().and_then(|transfer| transfer.failure.clone()))
            }
            (Ending::Completed, None) if has_failures => (Status::Failed, None),
            (Ending::Completed, None) => (Status::Passed, None),
        };
        let headline = match record.invocation.command {
            Command::Explore => search_headline(record, status),
            Command::Run | Command::Learn | Command::OracleLearn => run_headline(record, status),
            Command::Transfer => transfer::headline(record.transfer.as_ref(), status),
        };
        let of_search = search_caution(record, status).map(str::to_owned);
        let cautions = record.transfer.iter().flat_map(transfer::cautions).chain(of_search).collect();
        Self { status, headline, reason, cautions }
    }
}

fn search_headline(record: &Record, status: Status) -> String {
    match record.findings.ignored().len() {
        0 => search_outcome(record, status, "Nothing found"),
        known => {
            format!("{}, {} ignored", search_outcome(record, status, "Nothing new"), count(known, "known finding"))
        }
    }
}

fn search_outcome(record: &Record, status: Status, nothing: &str) -> String {
    let found = match (record.findings.confirmed().len(), record.findings.flaky().len()) {
        (0, 0) => None,
        (confirmed, 0) => Some(count(confirmed, "finding")),
        (0, flaky) => Some(count(flaky, "flaky finding")),
        (confirmed, flaky) => Some(format!("{} and {}", count(confirmed, "finding"), count(flaky, "flaky one"))),
    };
    let stop = match status {
        Status::Running => "Searching",
        Status::Interrupted => "The search was interrupted",
        Status::Halted => "The search halted",
        Status::CouldNotRun if record.progress.runs == 0 => "The search could not run",
        Status::CouldNotRun => "The search could not go on",
        Status::Failed => return found.unwrap_or_else(|| "The undisturbed flow failed".to_owned()),
        Status::Passed if record.progress.runs == 0 => "The search made no runs",
        Status::Passed => {
            return found.unwrap_or_else(|| format!("{nothing} in {}", count(record.progress.runs, "run")));
        }
    };
    found.map_or_else(|| stop.to_owned(), |found| format!("{stop}, with {found} so far"))
}

fn run_headline(record: &Record, status: Status) -> String {
    let failed = record.failed_flows().count();
    let healed = record.played.iter().filter_map(|outcome| record.healing(outcome)).count();
    let passed = record.played.len() - failed - healed;
    let tallies =
        [(failed, "failed"), (healed, "healed"), (passed, "passed"), (record.unplayed_flows().len(), "not played")];
    let found = Some(record.findings.confirmed().len()).filter(|&found| found > 0).map(|found| count(found, "finding"));
    let samples = fates("sample", &judgement::tallies(&record.judgements));
    let gathered = record.gathering.as_ref().and_then(|gathering| {
        fates("sample", &[(gathering.samples, "gathered"), (gathering.unanswered, "without an answer")])
    });
    let parts = [found, fates("row", &record.rows.tallies()), samples, gathered, fates("flow", &tallies)];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    let tallies = if parts.is_empty() { "No flows played".to_owned() } else { parts.join("; ") };
    match status {
        Status::Running | Status::Passed | Status::Failed => tallies,
        Status::Halted => format!("Halted: {tallies}"),
        Status::Interrupted => format!("Interrupted: {tallies}"),
        Status::CouldNotRun => format!("Could not run: {tallies}"),
    }
}

/// As in "2 rows failed, 7 passed".
pub(crate) fn fates(noun: &str, tallies: &[(usize, &str)]) -> Option<String> {
    let mut tallies = tallies.iter().filter(|(number, _)| *number > 0);
    let first = tallies.next().map(|(number, fate)| format!("{} {fate}", count(*number, noun)))?;
    Some(tallies.fold(first, |text, (number, fate)| format!("{text}, {number} {fate}")))
}

fn search_caution(record: &Record, status: Status) -> Option<&'static str> {
    let progress = &record.progress;
    if !record.is_search() {
        None
    } else if !status.is_complete() {
        Some("The search is incomplete, so it doesn't show that the app is sound.")
    } else if progress.runs > 0 && progress.finished_runs == 0 && record.invocation.has_task {
        Some("No run finished the task, so the end of the flow may have gone unexplored.")
    } else {
        None
    }
}
