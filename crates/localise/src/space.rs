//! The valid rows that a probe may be.

use std::collections::HashMap;

use deviate_cover::Validity;
use deviate_model::{Combination, Model, Row};

use crate::cells::{Cell, alternatives, is_negative};

const MOST_SOLVERS: usize = 32;

pub(crate) struct Space<'model> {
    model: &'model Model,
    /// By the one negative value that is allowed, and what is avoided. `None` where that leaves no row.
    solvers: HashMap<(Option<Cell>, Vec<Combination>), Option<Validity>>,
}

impl<'model> Space<'model> {
    pub fn new(model: &'model Model) -> Self {
        Self { model, solvers: HashMap::new() }
    }

    /// The model without the avoided combinations, and without any negative value that is not among the fixed cells.
    pub fn restricted(&self, fixed: &[Cell], avoided: &[Combination]) -> Model {
        let mut model = self.model.clone();
        for (index, parameter) in self.model.parameters.iter().enumerate() {
            let negatives = (0..).zip(&parameter.values).filter(|(_, value)| value.is_negative);
            let strangers = negatives.map(|(value, _)| (index, value)).filter(|cell| !fixed.contains(cell));
            strangers.for_each(|cell| model.forbid(&[cell]));
        }
        avoided.iter().for_each(|combination| model.forbid(combination));
        model
    }

    pub fn nearest(&mut self, fixed: &[Cell], preferred: &[u16], avoided: &[Combination]) -> Option<Row> {
        let key = (fixed.iter().copied().find(|&cell| is_negative(self.model, cell)), avoided.to_vec());
        if !self.solvers.contains_key(&key) {
            if self.solvers.len() >= MOST_SOLVERS {
                self.solvers.clear();
            }
            self.solvers.insert(key.clone(), Validity::new(&self.restricted(fixed, avoided)).ok());
        }
        let mut partial = vec![None; self.model.parameters.len()];
        fixed.iter().for_each(|&(parameter, value)| partial[parameter] = Some(value));
        self.solvers.get_mut(&key)?.as_mut()?.nearest(&partial, preferred)
    }

    /// Like [`Self::nearest`], with any other value in place of `changed`.
    pub fn vary(&mut self, fixed: &[Cell], changed: Cell, preferred: &[u16], avoided: &[Combination]) -> Option<Row> {
        let mut values = alternatives(self.model, changed);
        values.sort_by_key(|&value| value != preferred[changed.0]);
        values.into_iter().find_map(|value| self.nearest(&[fixed, &[(changed.0, value)]].concat(), preferred, avoided))
    }
}
