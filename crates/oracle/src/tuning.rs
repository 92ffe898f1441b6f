//! Chooses a network's shape from the samples alone.

use rayon::prelude::*;

use crate::climb::{Free, climb};
use crate::fit::Fit;
use crate::left_out::{LeftOut, Miss};
use crate::lesson::Lesson;
use crate::search::{self, with_kernel};
use crate::spread::thin;
use crate::statistics::least_size;
use crate::{Kernel, Scale, Shape, along_lines};

/// Scales show in this many samples, and each step of a climb costs the cube of their number.
const ENOUGH_FOR_SCALES: usize = 300;
/// Left-out errors are a noisier guide than the likelihood, so they overrule it only when they are this much smaller.
const CLEAR_LEAD: f64 = 0.8;

pub(crate) fn tune(lesson: &Lesson) -> Shape {
    if along_lines::is_grid(lesson) {
        let shapes = lesson.scales().par_iter().map(|scale| along_lines::tune(lesson, *scale));
        return tightest(lesson, shapes.collect(), 1.0);
    }
    let likeliest = if lesson.points.len() <= ENOUGH_FOR_SCALES { search::likeliest(lesson) } else { of_many(lesson) };
    // The likelihood takes a few jumps for wiggles everywhere.
    let rough = with_kernel(lesson, &likeliest, Kernel::Exponential);
    tightest(lesson, vec![likeliest, climb(lesson, rough, &Free::All, f64::NEG_INFINITY).shape], CLEAR_LEAD)
}

fn of_many(lesson: &Lesson) -> Shape {
    let part = search::likeliest(&lesson.part(thin(lesson.inputs, &lesson.points, ENOUGH_FOR_SCALES).into_iter()));
    let part = if lesson.has_one_sign() { part } else { Shape { scale: Scale::Linear, ..part } };
    // A kink may show only among all the samples.
    let kinked = with_kernel(lesson, &part, Kernel::Matern32);
    search::climb_all(lesson, vec![part, kinked], f64::NEG_INFINITY).swap_remove(0).1.shape
}

/// The first shape, unless the second predicts left-out samples better by the lead.
fn tightest(lesson: &Lesson, mut shapes: Vec<Shape>, lead: f64) -> Shape {
    let errors: Vec<f64> = shapes.par_iter().map(|shape| usual_error(lesson, shape)).collect();
    shapes.swap_remove(usize::from(errors.get(1).is_some_and(|second| *second < errors[0] * lead)))
}

/// As a share of the value. It is a mean of square roots, so that a few errors at a jump don't decide it.
fn usual_error(lesson: &Lesson, shape: &Shape) -> f64 {
    let Some(Fit { frame, network, .. }) = Fit::of(lesson, shape.clone()) else { return f64::INFINITY };
    let left_out = LeftOut::of(&network);
    let least = least_size(lesson.values.iter().copied());
    let root = |(sample, miss): (usize, Miss)| {
        let value = lesson.values[sample];
        let error = (frame.gauge.value(frame.levels[(sample, 0)] - miss.error) - value).abs();
        ((error + lesson.rounding.step(value) / 2.0) / (value.abs() + least)).sqrt()
    };
    let mut groups = vec![Vec::new(); lesson.inputs.len()];
    for (slice, misses) in left_out.slices(&frame).into_iter().filter(|(slice, _)| slice.is_inside) {
        groups[slice.input].extend(slice.samples.into_iter().zip(misses).map(root));
    }
    groups.push((0..lesson.points.len()).map(|sample| root((sample, left_out.alone(sample)))).collect());
    groups.iter().map(|roots| (roots.iter().sum::<f64>() / roots.len().max(1) as f64).powi(2)).sum()
}
