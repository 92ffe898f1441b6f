//! Makes a proposal as small and as general as it can be, where constraints tie values together.

use deviate_model::Combination;

use crate::Ending;
use crate::cells::{Cell, all_of, holds, is_negative, without};
use crate::inquiry::{Case, Inquiry};

const MOST_ORDERS: usize = 8;

impl Inquiry<'_> {
    /// If Pickup implies Ireland, either may be at fault, so Ireland is tried without Pickup before Pickup is blamed.
    pub fn polish(&mut self, case: &Case, cells: &[Cell]) -> Result<Combination, Ending> {
        let mut suspects = self.with_implied(case, cells);
        'shrinking: loop {
            let essential = self.without_implied(case, &suspects);
            for &cell in &essential {
                let kept = self.kept_without(case, cell, &essential, &suspects);
                let filler = self.history.passing().filter(|entry| entry.is_positive()).last();
                let filler = filler.map_or(&case.row, |entry| &entry.row).clone();
                if let Some(probe) = self.still_fails(case, &kept, &[cell], &filler)? {
                    suspects.retain(|&suspect| holds(&probe, &[suspect]));
                    continue 'shrinking;
                }
            }
            return Ok(essential);
        }
    }

    fn is_implied(&mut self, case: &Case, cell: Cell, by: &[Cell]) -> bool {
        let is_needed = is_negative(self.model, cell) || self.history.alibi(by).is_some();
        !is_needed && self.space.vary(by, cell, &case.row, &self.obstacles(case, by)).is_none()
    }

    /// With every cell that the probes so far had no way to change.
    fn with_implied(&mut self, case: &Case, cells: &[Cell]) -> Combination {
        let unlike = self.unlike(&case.row);
        let avoided: Vec<_> = self.combinations().into_iter().filter(|known| !holds(&case.row, known)).collect();
        let Some(farthest) = self.space.nearest(cells, &unlike, &avoided) else {
            // No positive row holds them, so they can't be told from the negative value that they go with.
            let is_suspect = |cell: &Cell| cells.contains(cell) || is_negative(self.model, *cell);
            return all_of(&case.row).into_iter().filter(is_suspect).collect();
        };
        let unchanged = all_of(&case.row).into_iter().filter(|&cell| holds(&farthest, &[cell]));
        unchanged
            .filter(|cell| cells.contains(cell) || self.space.vary(cells, *cell, &unlike, &avoided).is_none())
            .collect()
    }

    /// The fewest of the cells that imply the others.
    fn without_implied(&mut self, case: &Case, cells: &[Cell]) -> Combination {
        let mut fewest = cells.to_vec();
        for start in 0..cells.len().min(MOST_ORDERS) {
            let mut left = cells.to_vec();
            for &cell in cells.iter().rev().cycle().skip(start).take(cells.len()) {
                let others = without(&left, cell);
                if self.is_implied(case, cell, &others) {
                    left = others;
                }
            }
            if left.len() == cells.len() {
                break;
            }
            if left.len() < fewest.len() {
                fewest = left;
            }
        }
        fewest
    }

    /// The other essential cells, and as many implied ones as can stay while this one changes.
    fn kept_without(&mut self, case: &Case, cell: Cell, essential: &[Cell], suspects: &[Cell]) -> Combination {
        let mut kept = without(essential, cell);
        for &implied in suspects.iter().filter(|suspect| !essential.contains(suspect)) {
            kept.push(implied);
            if self.space.vary(&kept, cell, &case.row, &self.obstacles(case, &kept)).is_none() {
                kept.pop();
            }
        }
        kept
    }
}
