//! Tries to refute a charge, with rows that hold its values and are otherwise as unlike the failing ones as can be.

use deviate_cover::Effort;
use deviate_model::{Constraint, Gate, Row};

use crate::cells::{Cell, holds, without};
use crate::history::Entry;
use crate::inquiry::{Case, Charge, Inquiry};
use crate::{Ending, Outcome, Purpose};

const FEWEST_CONFIRMATIONS: usize = 3;
/// For a failure that some row has shown only at times, there are as many as make chance this unlikely.
const CHANCE_OF_A_FLUKE: f64 = 1e-6;
const CONFIRMATIONS_IN_DOUBT: (usize, usize) = (12, 40);
/// How many more passes than failures show that a value is needed. It takes twice that if the failure has been flaky.
const LEAD_OF_PASSES: usize = 3;
const MOST_CHALLENGERS: usize = 6;
/// One pass refutes the charge, and makes the rest of a batch a waste.
const BATCH: usize = 3;
const TRIES_FOR_A_NEW_ROW: usize = 8;

impl Inquiry<'_> {
    pub fn confirm(&mut self, case: &Case, charge: &mut Charge) -> Result<bool, Ending> {
        if self.history.alibi(&charge.cells).is_some() {
            return Ok(false);
        }
        let (fewest, witnesses) = (self.fewest_confirmations(charge), self.witnesses(charge));
        // Runs that another combination has since explained no longer count.
        let runs = witnesses.iter().filter_map(|row| self.history.entry(row)).map(|it| it.times(charge.failure));
        charge.confirmations = charge.confirmations.min(runs.sum());
        let most =
            if charge.confirmations == 0 { MOST_CHALLENGERS } else { MOST_CHALLENGERS.saturating_sub(witnesses.len()) };
        let mut challengers = if most == 0 { Vec::new() } else { self.with_new_pairs(&charge.cells, &witnesses)? };
        challengers.truncate(most);
        let mut repeats = witnesses.iter().cycle();
        while charge.confirmations + challengers.len() < fewest {
            let row = self.new_row(&charge.cells, &challengers);
            challengers.push(row.unwrap_or_else(|| repeats.next().unwrap_or(&case.row).clone()));
        }
        if !self.withstands(charge, &challengers)? {
            return Ok(false);
        }
        // Those that failed in another way have shown nothing.
        let repeats = vec![case.row.clone(); fewest.saturating_sub(charge.confirmations)];
        Ok(self.withstands(charge, &repeats)? && charge.confirmations >= fewest && self.needs_each_value(charge)?)
    }

    /// If a bug shows only at times, a lucky pass makes a value look needed. So the rows without it must keep passing.
    fn needs_each_value(&mut self, charge: &Charge) -> Result<bool, Ending> {
        for &cell in &charge.cells {
            let others = without(&charge.cells, cell);
            loop {
                let alibis: Vec<&Entry> = self.history.alibis(&others).collect();
                let passes: usize = alibis.iter().map(|entry| entry.passes).sum();
                let failures: usize = alibis.iter().map(|entry| entry.times(charge.failure)).sum();
                let lead = self.history.chance_of_repeat(charge.failure).map_or(LEAD_OF_PASSES, |_| 2 * LEAD_OF_PASSES);
                let Some(alibi) = alibis.iter().min_by_key(|entry| entry.failures.len()) else { break };
                if passes >= failures + lead {
                    break;
                }
                let row = alibi.row.clone();
                let is_other = |outcome| matches!(outcome, Outcome::Failed(other) if other != charge.failure);
                if failures >= passes + LEAD_OF_PASSES {
                    return Ok(false);
                } else if is_other(self.run_one(&row)?) {
                    break;
                }
            }
        }
        Ok(true)
    }

    /// Whether the charge is still confirmed, in the light of every run so far.
    pub fn stands(&self, charge: &Charge) -> bool {
        self.history.alibi(&charge.cells).is_none() && charge.confirmations >= self.fewest_confirmations(charge)
    }

    fn fewest_confirmations(&self, charge: &Charge) -> usize {
        let (fewest, most) = CONFIRMATIONS_IN_DOUBT;
        let in_doubt = |chance: f64| (CHANCE_OF_A_FLUKE.log(chance).ceil() as usize).clamp(fewest, most);
        self.history.chance_of_repeat(charge.failure).map_or(FEWEST_CONFIRMATIONS, in_doubt)
    }

    fn withstands(&mut self, charge: &mut Charge, rows: &[Row]) -> Result<bool, Ending> {
        for batch in rows.chunks(BATCH) {
            let outcomes = self.run(batch, Purpose::Probe)?;
            if outcomes.contains(&Outcome::Passed) {
                return Ok(false);
            }
            charge.confirmations += outcomes.iter().filter(|&&it| it == Outcome::Failed(charge.failure)).count();
        }
        Ok(true)
    }

    /// The rows that failed as charged, and that have no other known reason to. The least run come first.
    fn witnesses(&self, charge: &Charge) -> Vec<Row> {
        let others = self.avoidable(&charge.cells);
        let failing = self.history.failing(charge.failure).filter(|entry| entry.speaks_for(&charge.cells));
        let mut entries: Vec<_> = failing.filter(|entry| !others.iter().any(|it| holds(&entry.row, it))).collect();
        entries.sort_by_key(|entry| entry.failures.len());
        entries.into_iter().map(|entry| entry.row.clone()).collect()
    }

    /// Rows with the cells and the pairs of other values that no witness has, the richest first.
    fn with_new_pairs(&mut self, cells: &[Cell], witnesses: &[Row]) -> Result<Vec<Row>, Ending> {
        let mut model = self.space.restricted(cells, &self.avoidable(cells));
        model.groups.clear();
        // Every row has the one negative value that is left, and the pairs beside it still count.
        model.parameters.iter_mut().flat_map(|it| &mut it.values).for_each(|value| value.is_negative = false);
        for &(parameter, value) in cells {
            let values = (0..model.parameters[parameter].values.len()).map(|it| it == usize::from(value)).collect();
            model.constraints.push(Constraint { line: 0, gate: model.circuit.add(Gate::OneOf { parameter, values }) });
        }
        self.rows_to_add(&model, model.parameters.len().min(2), Effort::Time(Default::default()), witnesses)
    }

    fn new_row(&mut self, cells: &[Cell], planned: &[Row]) -> Option<Row> {
        let avoided = self.avoidable(cells);
        (0..TRIES_FOR_A_NEW_ROW).find_map(|_| {
            let preferred = self.random_row();
            let row = self.space.nearest(cells, &preferred, &avoided)?;
            (self.history.entry(&row).is_none() && !planned.contains(&row)).then_some(row)
        })
    }
}
