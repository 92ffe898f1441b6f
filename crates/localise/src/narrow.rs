//! Narrows a failing row down by halves, putting the values of passing rows in place of its own.

use deviate_model::{Combination, Row};

use crate::Ending;
use crate::cells::{Cell, all_of, alternatives, is_negative};
use crate::inquiry::{Case, Inquiry};

impl Inquiry<'_> {
    /// The cells that the failure seems to need. `alibi` refuted the last proposal, so it is safe where that went wrong.
    pub fn narrow(&mut self, case: &Case, mut alibi: Option<Row>) -> Result<Combination, Ending> {
        let mut untried = self.by_suspicion(case);
        let mut needed = Vec::new();
        while !untried.is_empty() {
            let filler = alibi.take().unwrap_or_else(|| self.filler(case, &untried));
            let (shared, open): (Vec<Cell>, Vec<Cell>) = untried.iter().partition(|&&(at, value)| filler[at] == value);
            let found = self.needed_among(case, &[&needed[..], &shared].concat(), open, &filler)?;
            needed.extend(found);
            untried = shared;
        }
        needed.sort_unstable();
        Ok(needed)
    }

    /// The cells that can change, with those first that go most with this failure and least with passing.
    fn by_suspicion(&self, case: &Case) -> Vec<Cell> {
        let failing: Vec<&Row> = (self.history.failing(case.failure))
            .filter(|entry| !self.charges.iter().any(|charge| charge.explains(entry)))
            .map(|entry| &entry.row)
            .collect();
        let passing: Vec<&Row> = self.history.passing().map(|entry| &entry.row).collect();
        let share = |rows: &[&Row], (at, value): Cell| {
            rows.iter().filter(|row| row[at] == value).count() as f64 / rows.len().max(1) as f64
        };
        let suspicion = |cell: Cell| match is_negative(self.model, cell) {
            true => f64::INFINITY,
            false => 2.0 * share(&failing, cell) - share(&passing, cell),
        };
        let can_change = |&cell: &Cell| !alternatives(self.model, cell).is_empty();
        let mut cells: Vec<_> =
            all_of(&case.row).into_iter().filter(can_change).map(|it| (suspicion(it), it)).collect();
        cells.sort_by(|(left, _), (right, _)| right.total_cmp(left));
        cells.into_iter().map(|(_, cell)| cell).collect()
    }

    /// The passing row that differs in most of the cells. It always differs in one.
    fn filler(&mut self, case: &Case, cells: &[Cell]) -> Row {
        let distance = |row: &Row| cells.iter().filter(|&&(at, value)| row[at] != value).count();
        let passing = self.history.passing().filter(|entry| entry.is_positive()).map(|entry| &entry.row);
        if let Some(row) = passing.max_by_key(|row| distance(row)).filter(|row| distance(row) > 0) {
            return row.clone();
        }
        self.unlike(&case.row)
    }

    /// The last cell of the shortest start of `open` that still fails is needed, and those after it are not.
    fn needed_among(
        &mut self,
        case: &Case,
        settled: &[Cell],
        mut open: Vec<Cell>,
        filler: &Row,
    ) -> Result<Vec<Cell>, Ending> {
        let mut needed = Vec::new();
        loop {
            let kept = |length: usize| [settled, &needed, &open[..length]].concat();
            let lengths: Vec<usize> = (0..open.len()).collect();
            let mut shortest = lengths.partition_point(|&length| self.history.alibi(&kept(length)).is_some());
            let mut failing = open.len();
            // The order is a good guess, so the first start that no passing row holds is worth a run of its own.
            let mut length = shortest;
            while shortest < failing {
                match self.still_fails(case, &kept(length), &open[length..], filler)? {
                    Some(_) => failing = length,
                    None => shortest = length + 1,
                }
                length = shortest.midpoint(failing);
            }
            open.truncate(failing);
            match open.pop() {
                Some(cell) => needed.push(cell),
                None => return Ok(needed),
            }
        }
    }
}
