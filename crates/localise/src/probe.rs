//! Asks one question: does the failure stay when these values stay and those change?

use deviate_model::{Combination, Row};
use rand::seq::IndexedRandom;

use crate::cells::{Cell, all_of, alternatives, holds, is_negative, is_within};
use crate::inquiry::{Case, Charge, Inquiry};
use crate::{Ending, Outcome};

/// A probe that fails in another way gives no answer, so it is made again from other values.
const MOST_TRIES: usize = 3;

impl Inquiry<'_> {
    /// A row that fails as the case does. Its other values come from `filler`, as far as they fit.
    pub fn still_fails(
        &mut self,
        case: &Case,
        kept: &[Cell],
        dropped: &[Cell],
        filler: &Row,
    ) -> Result<Option<Row>, Ending> {
        if self.history.alibi(kept).is_some() {
            return Ok(None);
        }
        let mut filler = filler.clone();
        for _ in 0..MOST_TRIES {
            let Some(probe) = self.probe(case, kept, dropped, &filler) else { break };
            match self.history.outcome(&probe).map_or_else(|| self.run_one(&probe), Ok)? {
                Outcome::Passed => break,
                Outcome::Failed(failure) if failure == case.failure => return Ok(Some(probe)),
                // A known combination is only there if no row could avoid it.
                Outcome::Failed(failure)
                    if self.charges.iter().any(|it| it.failure == failure && holds(&probe, &it.cells)) =>
                {
                    break;
                }
                Outcome::Failed(_) => filler = self.random_row(),
            }
        }
        Ok(None)
    }

    /// It avoids the known combinations, unless it could then change nothing.
    fn probe(&mut self, case: &Case, kept: &[Cell], dropped: &[Cell], filler: &Row) -> Option<Row> {
        [self.avoidable(kept), self.obstacles(case, kept), Vec::new()].into_iter().find_map(|avoided| {
            self.changed(kept, dropped, filler, &avoided).filter(|row| dropped.is_empty() || !holds(row, dropped))
        })
    }

    /// A valid row with the kept cells, and as few of the dropped ones as can be.
    pub fn changed(&mut self, kept: &[Cell], dropped: &[Cell], filler: &Row, avoided: &[Combination]) -> Option<Row> {
        let mut fixed = kept.to_vec();
        let mut row = self.space.nearest(&fixed, filler, avoided)?;
        for &(parameter, value) in dropped {
            if row[parameter] == value
                && let Some(varied) = self.space.vary(&fixed, (parameter, value), &row, avoided)
            {
                fixed.push((parameter, varied[parameter]));
                row = varied;
            }
        }
        Some(row)
    }

    /// The known combinations that a row with these cells need not hold.
    pub fn avoidable(&self, cells: &[Cell]) -> Vec<Combination> {
        self.combinations().into_iter().filter(|known| !is_within(known, cells)).collect()
    }

    /// The known combinations that count as constraints: a value which only keeps one of them away is not to blame.
    /// One that holds all the cells is no obstacle but a rival, and the value is what tells the two apart.
    pub fn obstacles(&self, case: &Case, cells: &[Cell]) -> Vec<Combination> {
        let negative = cells.iter().copied().find(|&cell| is_negative(self.model, cell));
        // A row with a negative value may be turned down before a combination can show.
        let shows = |known: &&Charge| {
            self.history.entries.iter().any(|entry| known.explains(entry) && holds(&entry.row, negative.as_slice()))
        };
        let others = self.charges.iter().filter(|it| !holds(&case.row, &it.cells) && !is_within(cells, &it.cells));
        others.filter(shows).map(|known| known.cells.clone()).collect()
    }

    /// Positive values, which need not be valid together.
    pub fn random_row(&mut self) -> Row {
        self.unlike(&vec![u16::MAX; self.model.parameters.len()])
    }

    /// Other positive values than the row's, wherever there are any.
    pub fn unlike(&mut self, row: &[u16]) -> Row {
        let other = |cell: Cell| alternatives(self.model, cell).choose(&mut self.random).copied().unwrap_or(0);
        all_of(row).into_iter().map(other).collect()
    }
}
