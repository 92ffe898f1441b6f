//! One flow's rows as tables, with the values that findings blame marked.

use deviate_events::{RowOutcome, RowPurpose, RowVerdict};

use super::mark::Mark;
use crate::findings::Listed;
use crate::rows::{RowTable, title};

/// Past this, only rows that did not pass are listed, and as many again at most.
const MOST_CELLS: usize = 40_000;

pub(super) struct Sheet<'record> {
    pub table: &'record RowTable,
    pub names: Vec<&'record str>,
    pub planned: Vec<Line>,
    pub further: Vec<Line>,
    pub unlisted: usize,
}

pub(super) struct Line {
    pub label: String,
    pub tone: &'static str,
    pub verdict: &'static str,
    /// Each with whether it is part of a failing combination.
    pub values: Vec<(String, bool)>,
    pub remark: String,
    pub marks: Vec<Mark>,
}

impl<'record> Sheet<'record> {
    pub fn of(table: &'record RowTable, findings: &[Listed]) -> Self {
        let first = table.rows.values().take(1);
        let names: Vec<&str> = first.flat_map(|row| &row.values).map(|cell| cell.name.as_str()).collect();
        let most = MOST_CELLS / names.len().max(1);
        let mut listed = 0;
        let mut line = |row: &RowOutcome| {
            let fits = listed < if row.problem.is_some() { 2 * most } else { most };
            listed += usize::from(fits);
            fits.then(|| Line::of(row, findings))
        };
        let planned = table.planned().filter_map(&mut line).collect();
        let further = table.further().filter_map(&mut line).collect();
        Self { table, names, planned, further, unlisted: table.rows.len() - listed }
    }
}

impl Line {
    fn of(row: &RowOutcome, findings: &[Listed]) -> Self {
        let is_its =
            |listed: &&Listed| listed.finding.source == row.source && listed.finding.blame.rows.contains(&row.number);
        let findings: Vec<&Listed> = findings.iter().filter(is_its).collect();
        let blamed: Vec<_> = findings.iter().flat_map(|listed| &listed.finding.blame.combination).flatten().collect();
        let remark = match (&row.problem, row.line) {
            (Some(problem), _) => problem.headline(),
            (None, Some(line)) => format!("The flow stopped at line {line}"),
            (None, None) if row.purpose == RowPurpose::Unmasking => "Covers what a failing row masked".to_owned(),
            (None, None) => String::new(),
        };
        Self {
            label: row.label(),
            tone: match row.verdict {
                RowVerdict::Passed | RowVerdict::TurnedDown => "good",
                RowVerdict::Failed => "bad",
                RowVerdict::Flaky => "doubtful",
            },
            verdict: title(row.verdict),
            values: row.values.iter().map(|cell| (cell.marked_value(), blamed.contains(&cell))).collect(),
            remark,
            marks: findings.into_iter().map(Mark::of).collect(),
        }
    }
}
