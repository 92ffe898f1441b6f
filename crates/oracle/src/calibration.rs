//! Sets tolerances by how the network does on samples that it is not shown.
//!
//! A Gaussian process knows how far a point is from the samples, but takes the function to be equally rough
//! everywhere. So its deviation at a point is multiplied by how badly the samples that count there were predicted.
//! Beside a jump, or where the kernel is too smooth, that deviation is itself too small, so their errors are added.

use serde::{Deserialize, Serialize};

use crate::frame::Frame;
use crate::left_out::{LeftOut, Miss};
use crate::statistics::quantile;

/// How many deviations, and how many left-out errors, a tolerance is. Errors have far longer tails than a normal
/// distribution's: these keep false alarms rare on the functions in this crate's tests.
const DEVIATIONS: f64 = 7.0;
const ERRORS: f64 = 1.6;
/// Of the median surprise. A few samples may all be predicted well by luck.
const LEAST_SURPRISE: f64 = 0.5;
/// How much a sample's own miss counts, beside its neighbours'.
const OWN_SHARE: f64 = 0.7;

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Calibration {
    /// For each sample, how many deviations the tolerance is near it.
    pub factors: Vec<f64>,
    /// For each sample, the least tolerance near it, where the outputs span 1.
    pub floors: Vec<f64>,
    /// For each sample, the deviation with which the others predict it.
    pub deviations: Vec<f64>,
}

impl Calibration {
    pub(crate) fn of(frame: &Frame, left_out: &LeftOut) -> Self {
        let count = frame.places.count;
        let deviations: Vec<f64> = (0..count).map(|sample| left_out.alone(sample).variance.sqrt()).collect();
        let (surprises, errors) = surprises_and_errors(frame, left_out, &deviations);
        let around = |sample: usize, misses: &[f64]| {
            let bond = |other: usize| (left_out.precision[(other, sample)] * deviations[other]).abs();
            let others = (0..count).filter(|other| *other != sample).map(|other| (bond(other), misses[other]));
            OWN_SHARE * misses[sample].powi(2) + (1.0 - OWN_SHARE) * mean_square(others)
        };
        let least = LEAST_SURPRISE * quantile(surprises.iter().copied(), 0.5);
        // Tuning has seen the left-out samples, which flatters it the more, the fewer they are.
        let caution = 1.0 + 3.0 * (frame.places.along.len() + 2) as f64 / count as f64;
        Self {
            factors: (0..count)
                .map(|it| DEVIATIONS * caution * (around(it, &surprises) + least * least).sqrt())
                .collect(),
            floors: (0..count).map(|sample| ERRORS * caution * around(sample, &errors).sqrt()).collect(),
            deviations,
        }
    }

    /// How far off a level may be that the samples pull on so, and that has this variance.
    pub(crate) fn margin(&self, pulls: &[f64], variance: f64) -> f64 {
        let pulls = || pulls.iter().map(|pull| pull.abs());
        let weights = pulls().zip(&self.deviations).map(|(pull, deviation)| pull * deviation);
        let factor = mean_square(weights.zip(self.factors.iter().copied()));
        (variance * factor + mean_square(pulls().zip(self.floors.iter().copied()))).sqrt()
    }
}

fn mean_square(weighted: impl Iterator<Item = (f64, f64)>) -> f64 {
    let add = |(sum, total), (weight, value): (f64, f64)| (sum + weight * value * value, total + weight);
    let (sum, total) = weighted.fold((0.0, f64::MIN_POSITIVE), add);
    sum / total
}

/// Leaving out a sample on an edge is extrapolating, which no point in the range needs. So an error counts only as
/// much as the same surprise would inside.
fn surprises_and_errors(frame: &Frame, left_out: &LeftOut, deviations: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let inside = |miss: Miss, usual: f64| miss.surprise() * miss.variance.sqrt().min(usual);
    let mut misses: Vec<Miss> = (0..deviations.len()).map(|sample| left_out.alone(sample)).collect();
    let usual = quantile(deviations.iter().copied(), 0.75);
    let mut errors: Vec<f64> = misses.iter().map(|miss| inside(*miss, usual)).collect();
    let slices = left_out.slices(frame);
    for of_input in slices.chunk_by(|(one, _), (other, _)| one.input == other.input) {
        let inner = of_input.iter().filter(|(slice, _)| slice.is_inside).flat_map(|(_, misses)| misses);
        let usual = quantile(inner.map(|miss| miss.variance.sqrt()), 0.9);
        for (&sample, &miss) in of_input.iter().flat_map(|(slice, misses)| slice.samples.iter().zip(misses)) {
            let Miss { error, variance } = misses[sample];
            misses[sample] = Miss { error: error.hypot(miss.error), variance: variance + miss.variance };
            errors[sample] = errors[sample].max(inside(miss, usual));
        }
    }
    // A sample's own rounding is no error of the network's.
    let beyond_rounding = |(error, rounding): (f64, &f64)| (error - (3.0 * rounding).sqrt()).max(0.0);
    let errors = errors.into_iter().zip(&frame.rounding).map(beyond_rounding).collect();
    (misses.into_iter().map(Miss::surprise).collect(), errors)
}
