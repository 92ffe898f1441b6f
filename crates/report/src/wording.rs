//! Phrases that the reports share.

use std::time::Duration;

use deviate_events::{Finding, FlowOutcome, Healing, RowOutcome};

use crate::text::toml_string;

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
    if !finding.blame.rows.is_empty() {
        return vec![rate(finding), format!("seen in {}", count(finding.blame.rows.len(), "row"))];
    }
    let seen = format!("seen in {}", count(finding.occurrences, "run"));
    [rate(finding), seen].into_iter().chain((!finding.shrunk).then(|| "not fully shrunk".to_owned())).collect()
}

/// Why a known finding is ignored.
pub(crate) fn ignore_match(finding: &Finding) -> String {
    format!("matches {}", toml_string(finding.ignored_by.as_deref().unwrap_or_default()))
}

/// An estimate is never certain, so it is never rounded to 0% or 100%.
pub(crate) fn chance_of_news(chance: f64) -> String {
    let amount = match (chance * 100.0).round() as u8 {
        0 => "Less than 1%".to_owned(),
        100.. => "More than 99%".to_owned(),
        percentage => format!("{percentage}%"),
    };
    format!("{amount} chance that one more run shows something new")
}

/// The flow's file, with the line that failed.
pub(crate) fn place(outcome: &FlowOutcome) -> String {
    match outcome.line.filter(|_| outcome.problem.is_some()) {
        Some(line) => format!("{}:{line}", outcome.source),
        None => outcome.source.clone(),
    }
}

pub(crate) fn healing(healing: &Healing) -> String {
    if healing.written {
        format!("The change was written to {}.", healing.source)
    } else {
        format!("The change was not written to {}: --write applies it.", healing.source)
    }
}

pub(crate) fn row_place(row: &RowOutcome) -> String {
    row.line.map_or_else(|| row.source.clone(), |line| format!("{}:{line}", row.source))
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
