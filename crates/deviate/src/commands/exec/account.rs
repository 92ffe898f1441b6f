//! What running the rows showed, for a person or for a script.

use std::collections::BTreeMap;

use deviate_events::Cell;
use deviate_localise::{Diagnosis, Ending, FailureId};
use deviate_model::{Model, Row};
use deviate_report::printable;
use deviate_rows::{cells_of, cells_of_row};
use serde::Serialize;

use super::bench::{Log, Tried};
use super::process::End;
use crate::figures::count;

const VERSION: u32 = 1;
const MOST_OUTPUT_LINES: usize = 20;

/// Its serialised form is the JSON, so a field is never renamed or removed.
#[derive(Serialize)]
pub struct Account {
    version: u32,
    pub status: &'static str,
    pub summary: String,
    combinations: Vec<Entry>,
    unexplained: Vec<Entry>,
    flaky: Vec<Entry>,
    rows: usize,
    further_runs: usize,
    out_of_runs: bool,
}

/// Rows that failed in one way.
#[derive(Serialize)]
struct Entry {
    combination: Option<Vec<Cell>>,
    failure: String,
    rows: usize,
    /// One of them, with what it wrote.
    row: Vec<Cell>,
    output: String,
}

impl Account {
    pub fn of(model: &Model, suite: &[Row], diagnosis: &Diagnosis, log: &Log) -> Self {
        let entry = |combination, failure: FailureId, rows: &[Row]| {
            let output = log.rows[&rows[0]].failures.iter().find(|(other, _)| *other == failure);
            let output = output.map(|(_, output)| output.clone()).unwrap_or_default();
            let (failure, row) = (describe(log.ends[failure]), cells_of_row(model, &rows[0]));
            Entry { combination, failure, rows: rows.len(), row, output }
        };
        let by_failure = |rows: &[Row]| {
            let mut groups: BTreeMap<FailureId, Vec<Row>> = BTreeMap::new();
            rows.iter().for_each(|row| groups.entry(log.rows[row].failures[0].0).or_default().push(row.clone()));
            groups.into_iter().map(|(failure, rows)| entry(None, failure, &rows)).collect::<Vec<_>>()
        };
        let culprits = diagnosis.culprits.iter();
        let combinations: Vec<Entry> =
            culprits.map(|it| entry(Some(cells_of(model, it.combination.clone())), it.failure, &it.rows)).collect();
        let unexplained = by_failure(&diagnosis.unexplained);
        let has_failed = !combinations.is_empty() || !unexplained.is_empty();
        Self {
            version: VERSION,
            status: if has_failed { "failed" } else { "passed" },
            summary: summary(model, suite, diagnosis, log),
            combinations,
            unexplained,
            flaky: by_failure(&diagnosis.flaky),
            rows: suite.len(),
            further_runs: diagnosis.runs,
            out_of_runs: diagnosis.ending == Ending::OutOfRuns,
        }
    }

    pub fn text(&self) -> String {
        let named = self.combinations.iter().map(|entry| match entry.combination.as_deref().unwrap_or_default() {
            [] => entry.lines("Every row fails, whatever its values"),
            cells => entry.lines(&format!("Failing combination: {}", Cell::list(cells))),
        });
        let unexplained = self.unexplained.iter().map(|entry| entry.lines("Failing, with no combination confirmed"));
        let flaky = self.flaky.iter().map(|entry| entry.lines("Flaky: the same row both failed and passed"));
        let lines = named.chain(unexplained).chain(flaky).flatten().chain([format!("{}.", self.summary)]);
        lines.map(|line| printable(&line) + "\n").collect()
    }
}

impl Entry {
    fn lines(&self, title: &str) -> Vec<String> {
        let mut lines = vec![title.to_owned(), format!("    {}, in {}", self.failure, count(self.rows, "row"))];
        lines.push(format!("    such as {}", Cell::list(&self.row)));
        let output: Vec<&str> = self.output.lines().collect();
        let last = output.iter().skip(output.len().saturating_sub(MOST_OUTPUT_LINES));
        // The bar keeps a line of the command's from passing for one of Deviate's.
        lines.extend(last.map(|line| format!("    | {}", line.replace('\t', "    "))).chain([String::new()]));
        lines
    }
}

pub fn verdict(model: &Model, row: &Row, tried: Option<&Tried>) -> &'static str {
    match tried.map_or((0, 0), |tried| (tried.passes, tried.failures.len())) {
        (0, 0) => "not run",
        (0, _) => "failed",
        (_, 0) if cells_of_row(model, row).iter().any(|cell| cell.negative) => "turned down",
        (_, 0) => "passed",
        _ => "flaky",
    }
}

fn summary(model: &Model, suite: &[Row], diagnosis: &Diagnosis, log: &Log) -> String {
    let verdicts: Vec<&str> = suite.iter().map(|row| verdict(model, row, log.rows.get(row))).collect();
    let tally = |fate| {
        Some(verdicts.iter().filter(|it| **it == fate).count()).filter(|&it| it > 0).map(|it| format!("{it} {fate}"))
    };
    let tallies: Vec<String> =
        ["failed", "flaky", "passed", "turned down", "not run"].into_iter().filter_map(tally).collect();
    let rows = format!("{}: {}", count(suite.len(), "row"), tallies.join(", "));
    let (named, runs) = (diagnosis.culprits.iter().filter(|it| !it.combination.is_empty()).count(), diagnosis.runs);
    match diagnosis.ending {
        _ if runs == 0 => rows,
        Ending::OutOfRuns => {
            format!("{rows}. All {runs} further runs are used up, so more may be wrong: raise --max-probes")
        }
        _ if named == 0 => format!("{rows}. {} looked into the failures", count(runs, "further run")),
        _ => format!("{rows}. {} named {}", count(runs, "further run"), count(named, "combination")),
    }
}

fn describe(end: End) -> String {
    match end {
        End::Exited(0) => "a negative value was accepted with exit status 0".to_owned(),
        End::Exited(status) => format!("exit status {status}"),
        End::Crashed(code @ ..0) => format!("crashed with exception {code:#x}"),
        End::Crashed(signal) => format!("crashed with signal {signal}"),
        End::TimedOut => "did not end within --timeout".to_owned(),
    }
}
