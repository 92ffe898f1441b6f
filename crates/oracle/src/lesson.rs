//! The samples of one output.

use crate::{Input, Point, Rounding, Sample, Scale};

#[derive(Clone)]
pub(crate) struct Lesson<'a> {
    pub inputs: &'a [Input],
    pub points: Vec<&'a Point>,
    pub values: Vec<f64>,
    pub rounding: Rounding,
}

impl<'a> Lesson<'a> {
    pub fn of(inputs: &'a [Input], samples: &'a [Sample], output: usize) -> Self {
        let values: Vec<f64> = samples.iter().map(|sample| sample.outputs[output]).collect();
        let points = samples.iter().map(|sample| &sample.inputs).collect();
        Self { inputs, points, rounding: Rounding::of(values.iter().copied()), values }
    }

    pub fn without(&self, samples: &[usize]) -> Self {
        self.part((0..self.points.len()).filter(|sample| !samples.contains(sample)))
    }

    pub fn part(&self, indices: impl Iterator<Item = usize>) -> Self {
        let (points, values) = indices.map(|index| (self.points[index], self.values[index])).unzip();
        Self { points, values, ..*self }
    }

    pub fn has_one_sign(&self) -> bool {
        self.values.iter().all(|value| *value > 0.0) || self.values.iter().all(|value| *value < 0.0)
    }

    /// Those that the output can be put on.
    pub fn scales(&self) -> &'static [Scale] {
        if self.has_one_sign() { &[Scale::Linear, Scale::Log] } else { &[Scale::Linear] }
    }
}
