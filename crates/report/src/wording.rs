//! Phrases that the reports share.

use std::time::Duration;

use deviate_events::{Finding, FlowOutcome};

pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(crate) fn rate(finding: &Finding) -> String {
    match finding.replays.played {
        0 => "not yet replayed from a fresh start".to_owned(),
        played => format!("failed in {} of {}", finding.replays.failed, count(played as usize, "replay")),
    }
}

/// How far a finding can be trusted.
pub(crate) fn evidence(finding: &Finding) -> Vec<String> {
    let seen = format!("seen in {}", count(finding.occurrences, "run"));
    [rate(finding), seen].into_iter().chain((!finding.shrunk).then(|| "not fully shrunk".to_owned())).collect()
}

/// The flow's file, with the line that failed.
pub(crate) fn place(outcome: &FlowOutcome) -> String {
    match outcome.line.filter(|_| outcome.problem.is_some()) {
        Some(line) => format!("{}:{line}", outcome.source),
        None => outcome.source.clone(),
    }
}

pub(crate) fn duration(time: Duration) -> String {
    match time.as_secs() {
        0..10 => format!("{:.1} s", time.as_secs_f64()),
        seconds @ 10..60 => format!("{seconds} s"),
        seconds @ 60..3600 => format!("{} min {} s", seconds / 60, seconds % 60),
        seconds => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}

pub(crate) fn playing_time(outcome: &FlowOutcome) -> Duration {
    Duration::try_from_secs_f64(outcome.seconds).unwrap_or_default()
}
