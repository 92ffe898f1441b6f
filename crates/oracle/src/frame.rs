//! Samples as a network sees them: on its scales, and with every span about 1.

use faer::Mat;

use crate::lesson::Lesson;
use crate::statistics::extremes;
use crate::{Axis, Input, Point, Scale, Shape};

/// Where some points lie.
pub(crate) struct Places {
    pub count: usize,
    /// For each input, the place of each point.
    pub along: Vec<Vec<f64>>,
    pub is_category: Vec<bool>,
    /// A row for each point: 1, each number, and a 0 or 1 for each value of each category.
    pub trend: Mat<f64>,
}

impl Places {
    pub fn of(inputs: &[Input], shape: &Shape, points: &[&Point]) -> Self {
        let (mut along, mut terms) = (Vec::new(), vec![vec![1.0; points.len()]]);
        for (index, (Input { domain, .. }, axis)) in inputs.iter().zip(&shape.axes).enumerate() {
            let places: Vec<f64> = points.iter().map(|point| axis.place(domain, point[index])).collect();
            if domain.is_category() {
                let indicator = |value: usize| places.iter().map(|place| f64::from(*place == value as f64)).collect();
                terms.extend((1..=domain.ends().1 as usize).map(indicator));
            } else {
                terms.push(places.iter().map(|place| place - 0.5).collect());
            }
            along.push(places);
        }
        let width = if shape.is_bare { 0 } else { terms.len() };
        Self {
            count: points.len(),
            along,
            is_category: inputs.iter().map(|input| input.domain.is_category()).collect(),
            trend: Mat::from_fn(points.len(), width, |row, term| terms[term][row]),
        }
    }

    /// In widths, from a place along one input to as many of the last points as there is room for.
    pub fn distances(&self, input: usize, axis: &Axis, from: f64, distances: &mut [f64]) {
        let longest = if self.is_category[input] { 1.0 } else { f64::INFINITY };
        let (places, per_width) = (&self.along[input][self.count - distances.len()..], axis.width.recip());
        for (distance, place) in distances.iter_mut().zip(places) {
            let gap = (place - from).abs();
            *distance = if gap < longest { gap } else { longest } * per_width;
        }
    }

    /// A column for each of the other points, with what each neuron answers there. `is_lower` leaves out the upper
    /// triangle, where the others are these.
    pub fn answers(&self, shape: &Shape, others: &Self, is_lower: bool) -> Mat<f64> {
        let mut answers = Mat::zeros(self.count, others.count);
        let (mut distances, mut exponents) = (vec![0.0; self.count], vec![0.0; self.count]);
        for other in 0..others.count {
            let first = if is_lower { other } else { 0 };
            let (factors, exponents) = (&mut answers.col_as_slice_mut(other)[first..], &mut exponents[first..]);
            factors.fill(shape.variance);
            exponents.fill(0.0);
            for (input, axis) in shape.axes.iter().enumerate() {
                self.distances(input, axis, others.along[input][other], &mut distances[first..]);
                axis.kernel.gather(&distances[first..], factors, exponents);
            }
            // Answers near the smallest `f64` are worth nothing, and arithmetic on them is very slow.
            for (factor, exponent) in factors.iter_mut().zip(exponents) {
                *factor = if *exponent < 100.0 { *factor * (-*exponent).exp() } else { 0.0 };
            }
        }
        answers
    }
}

/// Turns outputs into the levels that a network fits, and back.
#[derive(Clone, Copy)]
pub(crate) struct Gauge {
    scale: Scale,
    sign: f64,
    centre: f64,
    span: f64,
}

impl Gauge {
    pub fn of(values: &[f64], shape: &Shape) -> Self {
        let plain = Self { scale: shape.scale, sign: values[0].signum(), centre: 0.0, span: 1.0 };
        let (low, high) = extremes(values.iter().map(|value| plain.level(*value)));
        let centre = if shape.is_bare { 0.0 } else { (low + high) / 2.0 };
        Self { centre, span: if high > low { high - low } else { 1.0 }, ..plain }
    }

    pub fn level(&self, value: f64) -> f64 {
        (if self.scale == Scale::Log { value.abs().ln() } else { value } - self.centre) / self.span
    }

    pub fn value(&self, level: f64) -> f64 {
        let unscaled = level * self.span + self.centre;
        // The limit keeps a wild tolerance a number.
        if self.scale == Scale::Log { self.sign * unscaled.min(300.0).exp() } else { unscaled }
    }

    /// How much the level changes for one unit of the value.
    pub fn slope(&self, value: f64) -> f64 {
        1.0 / (self.span * if self.scale == Scale::Log { value.abs() } else { 1.0 })
    }
}

/// What stays the same while widths and variances are tuned.
pub(crate) struct Frame {
    pub places: Places,
    pub gauge: Gauge,
    pub levels: Mat<f64>,
    /// The variance that rounding gave each level.
    pub rounding: Vec<f64>,
    /// Added to the levels' log likelihood, it gives the values', so that scales can be compared.
    pub log_slopes: f64,
}

impl Frame {
    pub fn of(lesson: &Lesson, shape: &Shape) -> Self {
        let (values, gauge) = (&lesson.values, Gauge::of(&lesson.values, shape));
        let rounding = |value: &f64| (lesson.rounding.step(*value) * gauge.slope(*value)).powi(2) / 12.0;
        Self {
            places: Places::of(lesson.inputs, shape, &lesson.points),
            gauge,
            levels: Mat::from_fn(values.len(), 1, |row, _| gauge.level(values[row])),
            rounding: values.iter().map(|value| if shape.is_bare { 0.0 } else { rounding(value) }).collect(),
            log_slopes: values.iter().map(|value| gauge.slope(*value).ln()).sum(),
        }
    }
}
