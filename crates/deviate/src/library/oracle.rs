//! Oracles of one number from several.

use std::collections::HashMap;
use std::fmt;

use deviate_oracle::{Domain, Input, MOST_INPUTS, Notation, Sample, Samples, Settings, Stored, Unlearnable, key};
use serde_json::Value;

use crate::Error;

/// Has learned a function of numbers from samples, and how far its own answers can be trusted.
pub struct Oracle(deviate_oracle::Oracle);

impl Oracle {
    /// Learns from samples, each of which has a value for each of the inputs, and the right answer. About a hundred
    /// make a good oracle. One that looks mistyped is left out, and no answer near it [fails](Verdict::Fail).
    ///
    /// # Errors
    ///
    /// If there are too few samples, or if one doesn't fit the inputs, isn't finite, or conflicts with another.
    pub fn train<Inputs: AsRef<[f64]>>(
        inputs: &[&str],
        output: &str,
        samples: impl IntoIterator<Item = (Inputs, f64)>,
    ) -> Result<Self, Error> {
        if !(1..=MOST_INPUTS).contains(&inputs.len()) {
            return Err(Error::new(format!("there are {} inputs", inputs.len()), format!("give 1 to {MOST_INPUTS}")));
        }
        let samples = distinct(inputs.len(), samples)?;
        let input = |(index, name): (usize, &&str)| Input {
            name: (*name).to_owned(),
            domain: Domain::around(&Vec::from_iter(samples.iter().map(|sample| sample.inputs[index]))),
        };
        let (inputs, outputs) = (inputs.iter().enumerate().map(input).collect(), vec![output.to_owned()]);
        let samples = Samples { inputs, outputs, samples, gaps: Vec::new(), notation: Notation::default() };
        deviate_oracle::train(&samples, Settings::default()).map(|training| Self(training.oracle)).map_err(refuse)
    }

    /// Reads a file of `deviate oracle train` or `deviate oracle learn`.
    ///
    /// # Errors
    ///
    /// If it is no oracle, or is one with several outputs or with an input of choices.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let broken = |reason: &dyn fmt::Display| Error::new(format!("this is no oracle: {reason}"), "train it again");
        let file: Value = serde_json::from_str(json).map_err(|error| broken(&error))?;
        if file["version"] != Stored::VERSION {
            return Err(broken(&format!("its version is {}, and not {}", file["version"], Stored::VERSION)));
        }
        let stored = serde_json::from_value(file).map_err(|error| broken(&error))?;
        let oracle = deviate_oracle::Oracle::open(stored).map_err(|flaw| broken(&flaw))?;
        if oracle.outputs().len() > 1 || oracle.inputs().iter().any(|input| input.domain.is_category()) {
            return Err(Error::new("this oracle has several outputs, or choices", "use `deviate oracle check`"));
        }
        Ok(Self(oracle))
    }

    /// The file that `deviate run --oracle` takes.
    pub fn to_json(&self) -> String {
        let mut file = serde_json::json!(self.0.stored());
        file["version"] = Stored::VERSION.into();
        format!("{file:#}\n")
    }

    /// The inputs' names, in the order in which [`expect`](Self::expect) takes their values.
    pub fn inputs(&self) -> Vec<&str> {
        self.0.inputs().iter().map(|input| input.name.as_str()).collect()
    }

    /// What the answer should be. It is `None` outside the samples' range, where the oracle doesn't guess.
    ///
    /// # Errors
    ///
    /// If there isn't one value for each input.
    pub fn expect(&self, inputs: &[f64]) -> Result<Option<Expectation>, Error> {
        check_length("the case", inputs, self.0.inputs().len())?;
        Ok(self.0.expect(0, &[inputs.to_vec()]).swap_remove(0).map(Expectation))
    }
}

impl fmt::Debug for Oracle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Oracle").field("inputs", &self.inputs()).finish_non_exhaustive()
    }
}

/// The answer that an [`Oracle`] expects for one case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expectation(deviate_oracle::Expectation);

impl Expectation {
    /// The answer itself.
    pub fn value(&self) -> f64 {
        self.0.value
    }

    /// How far from it a right answer may be, the samples' rounding included.
    pub fn tolerance(&self) -> f64 {
        self.0.tolerance(0.0)
    }

    /// Judges an answer that has at least as many decimals as the samples'.
    pub fn judge(&self, answer: f64) -> Verdict {
        match self.0.judge(answer, 0.0) {
            deviate_oracle::Verdict::Pass => Verdict::Pass,
            deviate_oracle::Verdict::Unknown => Verdict::Unknown,
            deviate_oracle::Verdict::Fail => Verdict::Fail,
        }
    }
}

/// What an [`Expectation`] says of an answer.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Verdict {
    /// It is within the tolerance.
    Pass,
    /// It is not, but the samples near it are too few or too doubtful to say that it is wrong.
    Unknown,
    /// It is wrong.
    Fail,
}

fn distinct(inputs: usize, samples: impl IntoIterator<Item = (impl AsRef<[f64]>, f64)>) -> Result<Vec<Sample>, Error> {
    let (mut distinct, mut seen) = (Vec::new(), HashMap::new());
    for (number, (values, answer)) in (1..).zip(samples) {
        let (name, values) = (format!("sample {number}"), values.as_ref().to_vec());
        check_length(&name, &values, inputs)?;
        if !values.iter().chain([&answer]).all(|value| value.is_finite()) {
            return Err(Error::new(format!("{name} has a value that is not finite"), "leave it out"));
        }
        match *seen.entry(key(&values)).or_insert((number, answer)) {
            (first, _) if first == number => distinct.push(Sample { inputs: values, outputs: vec![answer] }),
            (_, known) if known == answer => {}
            (first, _) => {
                let message = format!("{name} has the inputs of sample {first}, and another answer");
                return Err(Error::new(message, "remove the wrong one; if both are right, an input is missing"));
            }
        }
    }
    Ok(distinct)
}

fn check_length(name: &str, values: &[f64], inputs: usize) -> Result<(), Error> {
    match values.len() {
        length if length == inputs => Ok(()),
        length => Err(Error::new(format!("{name} has {length} values, and not {inputs}"), "give one for each input")),
    }
}

fn refuse(reason: Unlearnable) -> Error {
    match reason {
        Unlearnable::TooFew { least } => Error::new("there are too few samples", format!("give {least} at least")),
        Unlearnable::Constant { .. } => Error::new("every sample has the same answer", "compare with that instead"),
        Unlearnable::TooMany | Unlearnable::Unstable => Error::new(
            "no network can be worked out from the samples",
            "look for a value that is far larger or smaller than the others",
        ),
    }
}
