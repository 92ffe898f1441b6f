//! A failing row has tested none of its other tuples. This runs them again, in rows without the failing combinations.

use deviate_cover::{Effort, Refusal, generate};
use deviate_model::{Model, Row};

use crate::cells::{holds, negative_in};
use crate::inquiry::Inquiry;
use crate::{Ending, Purpose};

impl Inquiry<'_> {
    pub fn unmask(&mut self) -> Result<(), Ending> {
        let rows = match self.settings.strength {
            Some(strength) => self.completion(strength)?,
            None => self.detours(),
        };
        self.owed.extend(rows.iter().cloned());
        self.run(&rows, Purpose::Unmasking).map(drop)
    }

    /// What makes the rows so far a covering suite of the model without the failing combinations.
    fn completion(&self, strength: usize) -> Result<Vec<Row>, Ending> {
        let (mut model, known) = (self.model.clone(), self.combinations());
        known.iter().for_each(|combination| model.forbid(combination));
        let rows = self.history.entries.iter().map(|entry| entry.row.clone());
        let sound: Vec<Row> = rows.filter(|row| !known.iter().any(|it| holds(row, it))).collect();
        self.rows_to_add(&model, strength, self.settings.effort, &sound)
    }

    /// For a suite that is not to grow into a covering one: each masked row again, once for each value to leave out.
    fn detours(&mut self) -> Vec<Row> {
        let (known, mut detours) = (self.combinations(), Vec::new());
        for row in self.owed.clone() {
            let negative = negative_in(self.model, &row);
            for &cell in known.iter().filter(|combination| holds(&row, combination)).flatten() {
                // A negative row was only there for the tuples that hold its negative value.
                let detour = (negative != Some(cell)).then(|| self.space.vary(negative.as_slice(), cell, &row, &known));
                let is_new = |detour: &Row| self.history.entry(detour).is_none() && !detours.contains(detour);
                detours.extend(detour.flatten().filter(is_new));
            }
        }
        detours
    }

    /// The rows, not yet run, that make `given` cover the model.
    pub fn rows_to_add(
        &self,
        model: &Model,
        strength: usize,
        effort: Effort,
        given: &[Row],
    ) -> Result<Vec<Row>, Ending> {
        let given = given.iter().map(|row| row.iter().copied().map(Some).collect()).collect();
        let settings = deviate_cover::Settings { strength, effort, seed: self.settings.seed, threads: 1, given };
        match generate(model, &settings, self.watcher) {
            Ok(suite) => Ok(suite.rows.into_iter().filter(|row| self.history.entry(row).is_none()).collect()),
            Err(Refusal::Interrupted) => Err(Ending::Stopped),
            // No row is left. Or else a suite of strength 1 has too many pairs, and random rows will have to do.
            Err(_) => Ok(Vec::new()),
        }
    }
}
