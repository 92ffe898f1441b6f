//! Tunes each input on a grid's lines along it, taken as unrelated curves.
//!
//! On a whole grid, the likelihood counts the faintest interaction of inputs as much as the main effect. It then picks
//! the narrow kernels that suit those interactions, and interpolates the main effect poorly.

use rayon::prelude::*;

use crate::climb::{Free, Tuned, climb};
use crate::grid::lines;
use crate::lesson::Lesson;
use crate::search::start;
use crate::{Axis, Kernel, Scale, Shape};

/// Further lines say much the same.
const ENOUGH_SAMPLES: usize = 30;
const FEWEST_LINES: usize = 3;
/// Along a line this long, the samples lie close enough for the whole likelihood.
const LONGEST_LINE: usize = 60;
const APART: Axis = Axis { scale: Scale::Linear, kernel: Kernel::Exponential, width: 1e-12 };

/// The lines along a number, if it has short ones.
fn short_lines(lesson: &Lesson, input: usize) -> Option<Vec<Vec<usize>>> {
    let lines = lines(lesson, input).filter(|_| !lesson.inputs[input].domain.is_category())?;
    lines.iter().all(|line| line.len() <= LONGEST_LINE).then_some(lines)
}

/// Whether every number with more than two values has lines, and some have.
pub(crate) fn is_grid(lesson: &Lesson) -> bool {
    let is_curve = |input: &usize| {
        let (low, high) = lesson.inputs[*input].domain.ends();
        let is_inside = |point: &&crate::Point| low < point[*input] && point[*input] < high;
        !lesson.inputs[*input].domain.is_category() && lesson.points.iter().any(is_inside)
    };
    let curves: Vec<usize> = (0..lesson.inputs.len()).filter(is_curve).collect();
    !curves.is_empty() && curves.into_iter().all(|input| short_lines(lesson, input).is_some())
}

pub(crate) fn tune(lesson: &Lesson, scale: Scale) -> Shape {
    let start = start(lesson, scale);
    let axis = |input: usize| {
        let lines = short_lines(lesson, input)?;
        // By the golden ratio, since a fixed stride could keep to one value of another input.
        let mut order: Vec<usize> = (0..lines.len()).collect();
        order.sort_by_key(|line| (*line as u32 + 1).wrapping_mul(0x9e37_79b9));
        order.truncate((ENOUGH_SAMPLES / lines[0].len()).max(FEWEST_LINES));
        let part = lesson.part(order.iter().flat_map(|line| lines[*line].iter().copied()));
        Some(tune_axis(&part, &start, input, lines[0].len()))
    };
    let axes: Vec<Option<Axis>> = (0..lesson.inputs.len()).into_par_iter().map(axis).collect();
    let free = Free::Some(axes.iter().map(Option::is_none).collect());
    let axes = axes.iter().zip(&start.axes).map(|(tuned, start)| tuned.unwrap_or(*start)).collect();
    climb(lesson, Shape { axes, ..start }, &free, f64::NEG_INFINITY).shape
}

fn tune_axis(lines: &Lesson, start: &Shape, input: usize, length: usize) -> Axis {
    let free = Free::Some((0..start.axes.len()).map(|other| other == input).collect());
    let mut best = Tuned { shape: start.clone(), merit: f64::NEG_INFINITY };
    for kernel in Kernel::ALL {
        for scale in [Scale::Linear, Scale::Log] {
            let mut shape = Shape { axes: vec![APART; start.axes.len()], ..start.clone() };
            shape.axes[input] = Axis { scale, kernel: Kernel::Gaussian, width: 4.0 / length as f64 }.with(kernel);
            let tuned = climb(lines, shape, &free, best.merit);
            // Of two that fit alike, the smoother interpolates better.
            if tuned.merit > best.merit + f64::from(kernel != best.shape.axes[input].kernel) {
                best = tuned;
            }
        }
    }
    best.shape.axes[input]
}
