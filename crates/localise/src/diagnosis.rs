//! What a localisation found.

use deviate_model::{Combination, Row};

use crate::FailureId;
use crate::cells::holds;
use crate::history::Entry;
use crate::inquiry::Inquiry;

#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Diagnosis {
    /// The smallest first.
    pub culprits: Vec<Culprit>,
    /// Rows that both failed and passed.
    pub flaky: Vec<Row>,
    /// Rows that never passed, and that no culprit accounts for.
    pub unexplained: Vec<Row>,
    /// Beyond the suite's own.
    pub runs: usize,
    pub ending: Ending,
}

/// Values that failed in every row that held them. Without any one of them, a row passes or fails in another way.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Culprit {
    /// Empty if the failure comes whatever the values.
    pub combination: Combination,
    pub failure: FailureId,
    /// The rows that hold it and failed this way. There is always one, and the first shows it best.
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Ending {
    Complete,
    /// The budget was spent, so there may be more to find.
    OutOfRuns,
    /// A row could not run, or the user interrupted.
    Stopped,
}

impl Diagnosis {
    pub(crate) fn of(inquiry: &Inquiry, ending: Ending) -> Self {
        let standing = || inquiry.charges.iter().filter(|charge| inquiry.stands(charge));
        let mut culprits = Vec::new();
        for charge in standing() {
            let mut entries: Vec<&Entry> =
                inquiry.history.failing(charge.failure).filter(|entry| holds(&entry.row, &charge.cells)).collect();
            let charges_in = |row: &Row| standing().filter(|other| holds(row, &other.cells)).count();
            entries.sort_by_key(|entry| (!entry.speaks_for(&charge.cells), charges_in(&entry.row)));
            let rows = entries.into_iter().map(|entry| entry.row.clone()).collect();
            culprits.push(Culprit { combination: charge.cells.clone(), failure: charge.failure, rows });
        }
        culprits.retain(|culprit| !culprit.rows.is_empty());
        culprits.sort_by_key(|culprit| (culprit.combination.len(), culprit.combination.clone()));

        let rows_that = |is_wanted: &dyn Fn(&Entry) -> bool| {
            inquiry.history.entries.iter().filter(|entry| is_wanted(entry)).map(|entry| entry.row.clone()).collect()
        };
        let unexplained = rows_that(&|entry| !entry.has_passed() && !standing().any(|charge| charge.explains(entry)));
        Self { culprits, flaky: rows_that(&Entry::is_flaky), unexplained, runs: inquiry.runs, ending }
    }
}
