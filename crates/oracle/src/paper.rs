//! The paper's network: Gaussian neurons of one width β, in the inputs' own units, that pass through every sample.

use std::f64::consts::{LN_2, SQRT_2};

use deviate_number::{power_of_ten, round_up};
use rayon::prelude::*;

use crate::fit::Fit;
use crate::left_out::LeftOut;
use crate::lesson::Lesson;
use crate::statistics::{extremes, quantile};
use crate::{Axis, Input, Kernel, MOST_CENTRES, Point, Sample, Samples, Scale, Shape, Unlearnable};

/// A neuron answers 0.5 at the distance `width`. A category is a 0 or 1 for each value, so two values are √2 apart.
pub(crate) fn shape(inputs: &[Input], width: f64) -> Shape {
    let axis = |input: &Input| {
        let (low, high) = input.domain.ends();
        let length = if input.domain.is_category() {
            SQRT_2
        } else if high > low {
            high - low
        } else {
            1.0
        };
        Axis { scale: Scale::Linear, kernel: Kernel::Gaussian, width: width / (2.0 * LN_2).sqrt() / length }
    };
    Shape { axes: inputs.iter().map(axis).collect(), scale: Scale::Linear, variance: 1.0, noise: 0.0, is_bare: true }
}

#[derive(Clone, Copy, Debug)]
pub struct SweepRow {
    pub width: f64,
    pub smallest_error: f64,
    pub largest_error: f64,
    /// The largest error, rounded up to one digit.
    pub epsilon: f64,
}

/// The errors are on the cases or, if there are none, on each sample when it is left out.
pub fn sweep(samples: &Samples, output: usize, widths: &[f64], cases: &[Sample]) -> Result<Vec<SweepRow>, Unlearnable> {
    samples.check(false)?;
    if samples.samples.len() > MOST_CENTRES {
        return Err(Unlearnable::TooMany);
    }
    let lesson = Lesson::of(&samples.inputs, &samples.samples, output);
    let points: Vec<&Point> = cases.iter().map(|case| &case.inputs).collect();
    let row = |&width: &f64| {
        let fit = Fit::of(&lesson, shape(lesson.inputs, width)).ok_or(Unlearnable::Unstable)?;
        let errors: Vec<f64> = if cases.is_empty() {
            let left_out = LeftOut::of(&fit.network);
            (0..lesson.points.len()).map(|sample| left_out.alone(sample).error / fit.frame.gauge.slope(0.0)).collect()
        } else {
            let guesses = fit.guess(lesson.inputs, &points, None);
            guesses.iter().zip(cases).map(|(guess, case)| guess.value - case.outputs[output]).collect()
        };
        let (smallest_error, largest_error) = extremes(errors.into_iter().map(f64::abs));
        Ok(SweepRow { width, smallest_error, largest_error, epsilon: round_up(largest_error, 1) })
    };
    widths.par_iter().map(row).collect()
}

/// Round widths, from about half the distance between neighbouring samples to twice that across them all.
pub fn usual_widths(samples: &Samples) -> Vec<f64> {
    let apart = |one: &Sample, other: &Sample| {
        let along = |(input, (one, other)): (&Input, (&f64, &f64))| {
            if input.domain.is_category() { 2.0 * f64::from(one != other) } else { (one - other).powi(2) }
        };
        samples.inputs.iter().zip(one.inputs.iter().zip(&other.inputs)).map(along).sum::<f64>().sqrt()
    };
    let some = &samples.samples[..samples.samples.len().min(MOST_CENTRES)];
    let reaches: Vec<(f64, f64)> =
        some.iter().map(|one| extremes(some.iter().map(|other| apart(one, other)).filter(|it| *it > 0.0))).collect();
    let least = quantile(reaches.iter().map(|(nearest, _)| *nearest), 0.5) / 2.5;
    let most = extremes(reaches.iter().map(|(_, farthest)| *farthest)).1 * 2.0;
    let round =
        (-150..=101).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| round_up(digit * power_of_ten(power) * 0.99, 1)));
    round.filter(|width| (least..=most).contains(width)).collect()
}
