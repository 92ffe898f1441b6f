//! Finds scales and kernels: from a few starts, it makes whichever changes raise the marginal likelihood.

use rayon::prelude::*;

use crate::climb::{Free, Tuned, climb};
use crate::lesson::Lesson;
use crate::{Axis, Domain, Kernel, Scale, Shape};

const MOST_ROUNDS: usize = 5;
/// In log likelihood. A smaller gain is within the error of a climb.
const LEAST_GAIN: f64 = 1.5;
/// Along an input this wide the trend does all the work, and the kernel makes no difference.
const IDLE_WIDTH: f64 = 500.0;

#[derive(Clone, Copy, PartialEq)]
enum Change {
    OutputScale,
    InputScale(usize),
    Kernel(usize, Kernel),
}

pub(crate) fn likeliest(lesson: &Lesson) -> Shape {
    let smooth: Vec<Shape> = lesson.scales().iter().map(|scale| start(lesson, *scale)).collect();
    let kinked = smooth.iter().map(|shape| with_kernel(lesson, shape, Kernel::Matern32)).collect();
    let mut leader = climb_all(lesson, smooth, f64::NEG_INFINITY).swap_remove(0).1;
    let kinked = climb_all(lesson, kinked, leader.merit).swap_remove(0).1;
    if kinked.merit > leader.merit {
        leader = kinked;
    }
    let mut tried = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let mut changes = changes(lesson, &leader.shape);
        changes.retain(|change| !tried.contains(change));
        let shapes = changes.iter().map(|change| changed(&leader.shape, &[*change])).collect();
        let mut gains = climb_all(lesson, shapes, leader.merit);
        gains.retain(|(_, tuned)| tuned.merit > leader.merit + LEAST_GAIN);
        let Some((first, winner)) = gains.first().cloned() else { break };
        // With many inputs, one change a round would take too many rounds.
        let all: Vec<Change> = gains.iter().rev().map(|(index, _)| changes[*index]).collect();
        let together = (all.len() > 1).then(|| climb(lesson, changed(&leader.shape, &all), &Free::All, winner.merit));
        let together = together.filter(|together| together.merit > winner.merit);
        let made = if together.is_some() { all.clone() } else { vec![changes[first]] };
        leader = together.unwrap_or(winner);
        // Only another output scale changes enough to give a second chance to what failed.
        tried.extend(changes.into_iter().filter(|change| made.contains(change) || !all.contains(change)));
        if made.contains(&Change::OutputScale) {
            tried = vec![Change::OutputScale];
        }
    }
    leader.shape
}

/// Each shape's index and what a climb makes of it, the best first.
pub(crate) fn climb_all(lesson: &Lesson, shapes: Vec<Shape>, rival: f64) -> Vec<(usize, Tuned)> {
    let climbs = shapes.into_par_iter().with_max_len(1).map(|shape| climb(lesson, shape, &Free::All, rival));
    let mut tuned: Vec<(usize, Tuned)> = climbs.enumerate().collect();
    tuned.sort_by(|(_, one), (_, other)| other.merit.total_cmp(&one.merit));
    tuned
}

/// Gaussian, and on one scale throughout. A product of powers is then a plane.
pub(crate) fn start(lesson: &Lesson, scale: Scale) -> Shape {
    let width = 4.0 * (lesson.points.len() as f64).powf(-1.0 / lesson.inputs.len() as f64);
    let axis = |domain: &Domain| match domain {
        Domain::Category { .. } => Axis { scale: Scale::Linear, kernel: Kernel::Exponential, width: 10.0 },
        Domain::Number { low, .. } if *low > 0.0 => Axis { scale, kernel: Kernel::Gaussian, width },
        Domain::Number { .. } => Axis { scale: Scale::Linear, kernel: Kernel::Gaussian, width },
    };
    let axes = lesson.inputs.iter().map(|input| axis(&input.domain)).collect();
    Shape { axes, scale, variance: 0.1, noise: 1e-8, is_bare: false }
}

pub(crate) fn with_kernel(lesson: &Lesson, shape: &Shape, kernel: Kernel) -> Shape {
    let numbers = (0..lesson.inputs.len()).filter(|input| !lesson.inputs[*input].domain.is_category());
    changed(shape, &numbers.map(|input| Change::Kernel(input, kernel)).collect::<Vec<_>>())
}

fn changes(lesson: &Lesson, shape: &Shape) -> Vec<Change> {
    let mut changes = Vec::from_iter(lesson.has_one_sign().then_some(Change::OutputScale));
    for (index, (input, axis)) in lesson.inputs.iter().zip(&shape.axes).enumerate() {
        if matches!(input.domain, Domain::Number { low, high, .. } if high > low) {
            let kernels: &[Kernel] = match axis.kernel {
                _ if axis.width > IDLE_WIDTH => &[],
                Kernel::Gaussian => &[Kernel::Matern52],
                Kernel::Matern52 => &[Kernel::Gaussian, Kernel::Matern32],
                Kernel::Matern32 => &[Kernel::Gaussian, Kernel::Matern52, Kernel::Exponential],
                Kernel::Exponential => &[Kernel::Gaussian, Kernel::Matern32],
            };
            changes.extend(kernels.iter().map(|kernel| Change::Kernel(index, *kernel)));
            changes.push(Change::InputScale(index));
        }
    }
    changes
}

fn changed(shape: &Shape, changes: &[Change]) -> Shape {
    let mut shape = shape.clone();
    for change in changes {
        match *change {
            Change::OutputScale => shape.scale = shape.scale.other(),
            Change::InputScale(input) => shape.axes[input].scale = shape.axes[input].scale.other(),
            Change::Kernel(input, kernel) => shape.axes[input] = shape.axes[input].with(kernel),
        }
    }
    shape
}
