//! The rows that flows were played with, and what the reports say about them.

use std::collections::BTreeMap;

use deviate_events::{Cell, Finding, RowOutcome, RowPlan, RowPurpose, RowVerdict};

use crate::wording::count;

#[derive(Default)]
pub(crate) struct Rows {
    pub tables: Vec<RowTable>,
}

/// One flow's rows.
pub(crate) struct RowTable {
    pub plan: RowPlan,
    /// By their numbers.
    pub rows: BTreeMap<usize, RowOutcome>,
}

impl Rows {
    pub fn plan(&mut self, plan: RowPlan) {
        self.tables.push(RowTable { plan, rows: BTreeMap::new() });
    }

    pub fn put(&mut self, row: RowOutcome) {
        if let Some(table) = self.tables.iter_mut().find(|table| table.plan.source == row.source) {
            table.rows.insert(row.number, row);
        }
    }

    pub fn table(&self, source: &str) -> Option<&RowTable> {
        self.tables.iter().find(|table| table.plan.source == source)
    }

    pub fn all(&self) -> impl Iterator<Item = &RowOutcome> {
        self.tables.iter().flat_map(|table| table.rows.values())
    }

    pub fn has_any(&self, verdict: RowVerdict) -> bool {
        self.all().any(|row| row.verdict == verdict)
    }

    /// How the planned rows fared.
    pub fn tallies(&self) -> [(usize, &'static str); 5] {
        let tally = |verdict| {
            let planned = self.tables.iter().flat_map(RowTable::planned);
            (planned.filter(|row| row.verdict == verdict).count(), title(verdict))
        };
        let unplayed = (self.tables.iter().map(RowTable::unplayed).sum(), "not played");
        let [failed, flaky] = [RowVerdict::Failed, RowVerdict::Flaky].map(tally);
        [failed, flaky, tally(RowVerdict::Passed), tally(RowVerdict::TurnedDown), unplayed]
    }

    pub fn further_runs(&self) -> usize {
        self.all().map(|row| row.runs.played as usize - usize::from(row.purpose == RowPurpose::Suite)).sum()
    }

    /// The share of the planned rows that have been played, and that in words.
    pub fn progress(&self) -> (f64, Vec<String>) {
        let planned: usize = self.tables.iter().map(|table| table.plan.rows).sum();
        let played = planned - self.tables.iter().map(RowTable::unplayed).sum::<usize>();
        let further = Some(self.further_runs()).filter(|&runs| runs > 0).map(|runs| count(runs, "further run"));
        let figures = [format!("{played} of {}", count(planned, "row"))].into_iter().chain(further).collect();
        (played as f64 / planned.max(1) as f64, figures)
    }

    /// The values that a finding is put down to, if it came from rows.
    pub fn cause(&self, finding: &Finding) -> Option<String> {
        let row = self.table(&finding.source)?.rows.get(finding.blame.rows.first()?)?;
        Some(match finding.blame.combination.as_deref() {
            Some([]) => "every row fails, whatever its values".to_owned(),
            Some(cells) => Cell::list(cells),
            None => format!("{}: {}", row.label(), Cell::list(&row.values)),
        })
    }
}

impl RowTable {
    pub fn planned(&self) -> impl Iterator<Item = &RowOutcome> {
        self.rows.range(..=self.plan.rows).map(|(_, row)| row)
    }

    pub fn further(&self) -> impl Iterator<Item = &RowOutcome> {
        self.rows.range(self.plan.rows + 1..).map(|(_, row)| row)
    }

    pub fn unplayed(&self) -> usize {
        self.plan.rows - self.planned().count()
    }
}

pub(crate) fn title(verdict: RowVerdict) -> &'static str {
    match verdict {
        RowVerdict::Passed => "passed",
        RowVerdict::TurnedDown => "turned down",
        RowVerdict::Failed => "failed",
        RowVerdict::Flaky => "flaky",
    }
}
