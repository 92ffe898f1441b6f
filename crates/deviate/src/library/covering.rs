//! Models, and the suites that cover them.

use std::str::FromStr;

use deviate_cover::{Refusal, Settings, Unwatched};
use deviate_model::{Mistake, PartialRow, Speller, Syntax};

use crate::Error;

/// Parameters, their values and the constraints on them. It is parsed from PICT's language or ACTS's format.
#[derive(Clone, Debug)]
pub struct Model {
    model: deviate_model::Model,
    seeds: Vec<PartialRow>,
    warnings: Vec<Error>,
}

/// The error is the first mistake.
impl FromStr for Model {
    type Err = Error;

    fn from_str(source: &str) -> Result<Self, Error> {
        let adopt = |Mistake { line, message, fix, .. }| Error::new(message, fix).on_line(Some(line));
        let parsed = deviate_model::parse(source, &Syntax::default()).map_err(|mut all| adopt(all.swap_remove(0)))?;
        Ok(Self {
            model: parsed.model,
            seeds: parsed.seeds,
            warnings: parsed.warnings.into_iter().map(adopt).collect(),
        })
    }
}

impl Model {
    /// What is allowed and looks like a slip, such as a constraint that names no value of its parameter.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// A small suite that holds every valid combination of the values of any `strength` parameters: 2 gives all pairs.
    ///
    /// It uses all cores. One release gives the same rows for one model on every machine, as `deviate cover` does.
    ///
    /// # Errors
    ///
    /// If `strength` is 0 or above the number of parameters, if no row can satisfy the constraints, or if the suite
    /// would be too large.
    pub fn cover(&self, strength: usize) -> Result<Suite, Error> {
        let parameters = self.model.parameters.len();
        if !(1..=parameters).contains(&strength) {
            return Err(Error::new(format!("there is no strength {strength}"), format!("use 1 to {parameters}")));
        }
        let settings = Settings { strength, given: self.seeds.clone(), ..Settings::default() };
        let suite = deviate_cover::generate(&self.model, &settings, &Unwatched).map_err(|it| self.refuse(&it))?;
        let mut speller = Speller::new(&self.model, Syntax::default().negative_prefix);
        Ok(Suite { header: self.model.header(), rows: suite.rows.iter().map(|row| speller.cells(row)).collect() })
    }

    fn refuse(&self, refusal: &Refusal) -> Error {
        match refusal {
            Refusal::Contradiction(constraints) => {
                let line = constraints.iter().map(|index| self.model.constraints[*index].line).max();
                Error::new("no row can satisfy the constraints", "change or remove one").on_line(line)
            }
            Refusal::TooLarge { fitting_strength: Some(lower), .. } => {
                Error::new("the suite would be too large", format!("lower the strength to {lower}"))
            }
            Refusal::TooLarge { .. } | Refusal::Interrupted => {
                Error::new("the suite would be too large", "use fewer parameters, or fewer values")
            }
        }
    }
}

/// A covering array, from [`Model::cover`].
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Suite {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Suite {
    /// The parameters' names, in the model's order.
    pub fn header(&self) -> &[String] {
        &self.header
    }

    /// Each has a value for each parameter, and a negative one starts with `~`. Those that add most come first.
    pub fn rows(&self) -> &[Vec<String>] {
        &self.rows
    }
}
