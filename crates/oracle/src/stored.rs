//! An oracle as its file has it. Users keep these, so a field is never renamed, removed or given another meaning.

use std::collections::BTreeMap;

use deviate_number::Mark;
use serde::{Deserialize, Serialize};

use crate::calibration::Calibration;
use crate::lesson::Lesson;
use crate::{Domain, Input, MOST_CENTRES, MOST_INPUTS, Point, Rounding, Scale, Shape};

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Stored {
    pub inputs: Vec<Input>,
    pub outputs: Vec<Output>,
    pub samples: Vec<Sample>,
    /// Where the trusted app gave no answer.
    pub gaps: Vec<Point>,
    pub notation: Notation,
}

/// How the samples' numbers were written, as far as that is known.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Notation {
    /// The trusted app's decimal mark, in what it showed and in what was filled in.
    pub shown: Option<Mark>,
    pub filled: Option<Mark>,
    /// By the output's name.
    pub units: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Output {
    pub name: String,
    pub rounding: Rounding,
    pub shape: Shape,
    /// The samples that look mistyped, and are left out of this output's network.
    pub doubted: Vec<usize>,
    pub(crate) tolerance: Tolerance,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Tolerance {
    Fixed(f64),
    Calibrated(Calibration),
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Sample {
    pub inputs: Point,
    pub outputs: Vec<f64>,
}

impl Output {
    pub fn epsilon(&self) -> Option<f64> {
        if let Tolerance::Fixed(epsilon) = self.tolerance { Some(epsilon) } else { None }
    }
}

impl Stored {
    /// That of its file.
    pub const VERSION: u64 = 1;

    pub(crate) fn lesson(&self, output: usize) -> Lesson<'_> {
        let Output { rounding, doubted, .. } = &self.outputs[output];
        Lesson { rounding: *rounding, ..Lesson::of(&self.inputs, &self.samples, output) }.without(doubted)
    }

    /// What a damaged or edited file has wrong with it.
    pub(crate) fn flaw(&self) -> Option<&'static str> {
        let fits = |point: &Point| {
            let holds = |(input, value): (&Input, &f64)| {
                input.domain.holds(*value) && !(input.domain.is_category() && value.fract() != 0.0)
            };
            point.len() == self.inputs.len() && self.inputs.iter().zip(point).all(holds)
        };
        let is_sound = |input: &Input| match &input.domain {
            Domain::Number { low, high, decimals, stride } => {
                *stride > 0 && low <= high && high - low < 1e101 && (0..=350).contains(decimals)
            }
            Domain::Category { values } => (1..=MOST_CENTRES).contains(&values.len()),
        };
        let is_whole = |sample: &Sample| fits(&sample.inputs) && sample.outputs.len() == self.outputs.len();
        if !(1..=MOST_INPUTS).contains(&self.inputs.len()) || !self.inputs.iter().all(is_sound) {
            Some("its inputs make no sense")
        } else if !(2..=MOST_CENTRES).contains(&self.samples.len()) || self.outputs.is_empty() {
            Some("it has no outputs, or too few or too many samples")
        } else if !self.samples.iter().all(is_whole) || !self.gaps.iter().all(fits) {
            Some("a sample doesn't fit its inputs and outputs")
        } else if !(0..self.outputs.len()).all(|output| self.is_output_sound(output)) {
            Some("a network doesn't fit its samples")
        } else {
            None
        }
    }

    fn is_output_sound(&self, output: usize) -> bool {
        let Output { rounding, shape, doubted, tolerance, .. } = &self.outputs[output];
        let lesson = self.lesson(output);
        let is_tolerance_sound = match tolerance {
            Tolerance::Fixed(epsilon) => *epsilon >= 0.0,
            Tolerance::Calibrated(Calibration { factors, floors, deviations }) => [factors, floors, deviations]
                .iter()
                .all(|list| list.len() == lesson.points.len() && list.iter().all(|it| (0.0..1e100).contains(it))),
        };
        is_tolerance_sound
            && lesson.points.len() > 1
            && doubted.iter().all(|sample| *sample < self.samples.len())
            && (0..=400).contains(&rounding.decimals)
            && (1..=17).contains(&rounding.digits)
            && shape.axes.len() == self.inputs.len()
            && shape.axes.iter().all(|axis| axis.width > 0.0)
            && shape.variance > 0.0
            && shape.noise >= 0.0
            && (shape.scale == Scale::Linear || lesson.has_one_sign())
    }
}
