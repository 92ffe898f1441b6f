//! Tunes a shape's widths and variances to the greatest marginal likelihood.
//!
//! The steps are Newton's, with the average information for the curvature. That costs next to nothing beside the
//! gradient, and takes a third of the steps that a quasi-Newton method does.

use faer::linalg::solvers::Solve;
use faer::{Mat, Side};

use crate::frame::Frame;
use crate::lesson::Lesson;
use crate::network::Network;
use crate::{Kernel, Shape};

/// A likelihood that is this little greater is no better.
const LEAST_GAIN: f64 = 0.3;
/// A climb gives up if this many steps as good as the next would not get it past its rival.
const HOPE: f64 = 3.0;
const MOST_STEPS: usize = 25;
const LEAST_NOISE: f64 = 1e-26;

#[derive(Clone)]
pub(crate) struct Tuned {
    pub shape: Shape,
    /// The log likelihood.
    pub merit: f64,
}

/// Which inputs' widths a climb may change.
pub(crate) enum Free {
    All,
    Some(Vec<bool>),
}

impl Free {
    fn has(&self, input: usize) -> bool {
        if let Self::Some(inputs) = self { inputs[input] } else { true }
    }
}

/// One of the numbers that are tuned, as a logarithm.
#[derive(Clone, Copy)]
struct Dial {
    at: f64,
    least: f64,
    most: f64,
    longest_step: f64,
}

/// The widths, then the variance, then the noise.
fn dials(shape: &Shape) -> Vec<Dial> {
    let dial = |at: f64, least: f64, most: f64, longest_step| Dial {
        at: at.clamp(least, most).ln(),
        least: least.ln(),
        most: most.ln(),
        longest_step,
    };
    let widest = |kernel| if kernel == Kernel::Exponential { 1e8 } else { 1e4 };
    let widths = shape.axes.iter().map(|axis| dial(axis.width, 3e-3, widest(axis.kernel), 1.0));
    widths.chain([dial(shape.variance, 1e-24, 1e6, 4.0), dial(shape.noise, LEAST_NOISE, 1.0, 6.0)]).collect()
}

fn turned(shape: &Shape, free: &Free, steps: &[f64]) -> Shape {
    let turn = |(dial, step): (&Dial, &f64)| (dial.at + step).clamp(dial.least, dial.most).exp();
    let values: Vec<f64> = dials(shape).iter().zip(steps).map(turn).collect();
    let mut shape = Shape { variance: values[values.len() - 2], noise: values[values.len() - 1], ..shape.clone() };
    (0..shape.axes.len()).filter(|input| free.has(*input)).for_each(|input| shape.axes[input].width = values[input]);
    shape
}

/// Gives up early on a shape that is too far below `rival` to catch up.
pub(crate) fn climb(lesson: &Lesson, mut shape: Shape, free: &Free, rival: f64) -> Tuned {
    let frame = Frame::of(lesson, &shape);
    let Some(mut solved) = Network::solve(&frame, &shape) else { return Tuned { shape, merit: f64::NEG_INFINITY } };
    let mut reach = 1.0;
    for taken in 1..=MOST_STEPS {
        // Newton's step raises a variance that is far too small by no more than a factor of e.
        if solved.0.misfit > 2.0 {
            let mut steps = vec![0.0; shape.axes.len()];
            steps.extend([solved.0.misfit.ln(); 2]);
            (solved, shape) = improve(&frame, turned(&shape, free, &steps), &solved.0).unwrap_or((solved, shape));
        }
        let (gradient, curvature) = slopes(&frame, &shape, free, &solved);
        let merit = solved.0.log_likelihood;
        let mut better = None;
        for _ in 0..3 {
            let steps = step(&dials(&shape), &gradient, &curvature, reach);
            let promise = dot(&steps, &gradient);
            if promise < LEAST_GAIN || merit + promise * HOPE < rival {
                break;
            }
            better = improve(&frame, turned(&shape, free, &steps), &solved.0);
            reach = if better.is_some() { (reach * 2.0).min(1.0) } else { reach / 4.0 };
            if better.is_some() {
                break;
            }
        }
        let Some(better) = better else { break };
        (solved, shape) = better;
        let gain = solved.0.log_likelihood - merit;
        if gain < LEAST_GAIN || taken > 1 && merit + gain * 2.0 * HOPE < rival {
            break;
        }
    }
    Tuned { shape, merit: solved.0.log_likelihood }
}

fn improve(frame: &Frame, trial: Shape, so_far: &Network) -> Option<((Network, Mat<f64>), Shape)> {
    Network::solve(frame, &trial).filter(|(network, _)| network.log_likelihood > so_far.log_likelihood).zip(Some(trial))
}

/// The log likelihood's gradient in the dials, and the average information.
fn slopes(frame: &Frame, shape: &Shape, free: &Free, (network, answers): &(Network, Mat<f64>)) -> (Vec<f64>, Mat<f64>) {
    let (count, inputs) = (frame.places.count, shape.axes.len());
    let (weights, precision) = (network.weights(), network.precision());
    // For each dial, the covariance's derivative times the weights, and its trace against the precision.
    let (mut pushes, mut traces) = (Mat::<f64>::zeros(count, inputs + 2), vec![0.0; inputs + 2]);
    let mut changes = vec![0.0; count];
    for sample in 0..count {
        let below = sample + 1;
        let (answers, changes) = (&answers.col_as_slice(sample)[below..], &mut changes[below..]);
        for dial in (0..inputs).filter(|input| free.has(*input)).chain([inputs]) {
            if let Some(axis) = shape.axes.get(dial) {
                frame.places.distances(dial, axis, frame.places.along[dial][sample], changes);
                axis.kernel.slopes(changes);
                changes.iter_mut().zip(answers).for_each(|(change, answer)| *change *= answer);
            } else {
                changes.copy_from_slice(answers);
            }
            let push = pushes.col_as_slice_mut(dial);
            push[sample] += dot(changes, &weights[below..]);
            push[below..].iter_mut().zip(&*changes).for_each(|(push, change)| *push += change * weights[sample]);
            traces[dial] += 2.0 * dot(changes, &precision.col_as_slice(sample)[below..]);
        }
        for (dial, own) in [(inputs, shape.variance + network.jitter), (inputs + 1, shape.noise)] {
            pushes[(sample, dial)] += own * weights[sample];
            traces[dial] += own * precision[(sample, sample)];
        }
    }
    let slope = |dial: usize| (dot(pushes.col_as_slice(dial), &weights) - traces[dial]) / 2.0;
    ((0..inputs + 2).map(slope).collect(), pushes.transpose() * (&precision * &pushes) * 0.5)
}

/// In four sums, which the compiler may run side by side.
fn dot(one: &[f64], other: &[f64]) -> f64 {
    let ((ones, one_rest), (others, other_rest)) = (one.as_chunks::<4>(), other.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (one, other) in ones.iter().zip(others) {
        (0..4).for_each(|lane| sums[lane] += one[lane] * other[lane]);
    }
    sums.iter().sum::<f64>() + one_rest.iter().zip(other_rest).map(|(one, other)| one * other).sum::<f64>()
}

/// Newton's step, with each dial damped until it turns no further than it may.
fn step(dials: &[Dial], gradient: &[f64], curvature: &Mat<f64>, reach: f64) -> Vec<f64> {
    let room = |dial: &Dial, step: f64| {
        let to_limit = if step > 0.0 { dial.most - dial.at } else { dial.at - dial.least };
        (dial.longest_step * reach).min(to_limit).max(1e-9)
    };
    let (mut damped, mut steps) = (curvature.clone(), vec![0.0; dials.len()]);
    (0..dials.len())
        .for_each(|dial| damped[(dial, dial)] = damped[(dial, dial)].abs() * (1.0 + 1e-3 / reach.powi(2)) + 1e-6);
    for _ in 0..20 {
        let Ok(factor) = damped.llt(Side::Lower) else {
            (0..dials.len()).for_each(|dial| damped[(dial, dial)] *= 2.0);
            continue;
        };
        steps = factor.solve(Mat::from_fn(dials.len(), 1, |dial, _| gradient[dial])).col_as_slice(0).to_vec();
        let excess = |dial: usize| steps[dial].abs() / room(&dials[dial], steps[dial]);
        let too_far: Vec<usize> = (0..dials.len()).filter(|&dial| excess(dial) > 1.1).collect();
        if too_far.is_empty() {
            break;
        }
        let freedom = faer::linalg::solvers::DenseSolveCore::inverse(&factor);
        too_far.into_iter().for_each(|dial| damped[(dial, dial)] += (excess(dial) - 1.0) / freedom[(dial, dial)]);
    }
    dials.iter().zip(steps).map(|(dial, step)| step.clamp(-room(dial, -1.0), room(dial, 1.0))).collect()
}
