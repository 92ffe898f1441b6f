//! Finds samples that look mistyped: far from what all the others agree on.

use crate::Expectation;
use crate::fit::Fit;
use crate::left_out::LeftOut;
use crate::lesson::Lesson;
use crate::space::distance;
use crate::territory::Territory;
use crate::tuning::tune;

/// In deviations of the other samples' surprises.
const SUSPICIOUS: f64 = 4.0;
/// In tolerances of a network that has never seen it.
const MISTYPED: f64 = 3.0;
/// At a corner of the samples there is nothing beyond to show that the function doesn't just bend there.
const MISTYPED_AT_CORNER: f64 = 30.0;
const FEWEST_SAMPLES: usize = 12;
const MOST_ROUNDS: usize = 3;
const MOST_SUSPECTS: usize = 10;

/// The samples to leave out, and the network without them.
pub(crate) fn mistyped(lesson: &Lesson, mut fit: Fit) -> (Vec<usize>, Fit) {
    let (mut kept, mut doubted): (Vec<usize>, _) = ((0..lesson.points.len()).collect(), Vec::new());
    // A network that was tuned with a gross mistake in it is too loose to show a slight one.
    for _ in 0..MOST_ROUNDS {
        let Some((found, cleaner)) = confirmed(&lesson.without(&doubted), &fit) else { break };
        doubted.extend(found.into_iter().map(|rank| kept[rank]));
        kept.retain(|sample| !doubted.contains(sample));
        fit = cleaner;
    }
    doubted.sort_unstable();
    (doubted, fit)
}

fn confirmed(lesson: &Lesson, fit: &Fit) -> Option<(Vec<usize>, Fit)> {
    let mut suspects = suspects(fit);
    // Those that are cleared go back in, and may clear others.
    while !suspects.is_empty() {
        let rest = lesson.without(&suspects);
        let fit = Fit::of(&rest, tune(&rest))?;
        let points: Vec<_> = suspects.iter().map(|sample| lesson.points[*sample]).collect();
        let guesses = fit.guess(lesson.inputs, &points, Some(&fit.calibrate()));
        let territory = Territory::of(&rest);
        let is_off = |(sample, guess): &(usize, _)| {
            let (value, point) = (lesson.values[*sample], lesson.points[*sample]);
            let expected = Expectation::calibrated(*guess, lesson.rounding.step(value), false);
            let limit = if territory.holds(lesson.inputs, point, 0.0) { MISTYPED } else { MISTYPED_AT_CORNER };
            // Such as the 0 of no tax.
            let is_on_plateau = rest.values.iter().filter(|other| **other == value).count() > 1;
            !is_on_plateau && (value - expected.value).abs() > limit * expected.tolerance(0.0)
        };
        let off: Vec<usize> = suspects.iter().copied().zip(guesses).filter(is_off).map(|(sample, _)| sample).collect();
        let alone: Vec<usize> = off.iter().copied().filter(|sample| !has_company(lesson, *sample, &off)).collect();
        if alone.len() == suspects.len() {
            return Some((alone, fit));
        }
        suspects = alone;
    }
    None
}

/// Takes out the most surprising sample again and again, since one mistake hides a smaller one.
fn suspects(fit: &Fit) -> Vec<usize> {
    let count = fit.frame.places.count;
    if count < FEWEST_SAMPLES {
        return Vec::new();
    }
    let (mut left_out, mut misfit) = (LeftOut::of(&fit.network), fit.network.misfit * count as f64);
    let (mut taken, mut suspicious) = (Vec::new(), 0);
    while taken.len() < (count / 15).clamp(1, MOST_SUSPECTS) {
        let surprises = (0..count).filter(|it| !taken.contains(it)).map(|it| (it, left_out.alone(it).surprise()));
        let Some((sample, surprise)) = surprises.max_by(|(_, one), (_, other)| one.total_cmp(other)) else { break };
        taken.push(sample);
        left_out.forget(sample);
        misfit -= surprise * surprise;
        if surprise > 1.5 && surprise > SUSPICIOUS * (misfit.max(0.0) / (count - taken.len()) as f64).sqrt() {
            suspicious = taken.len();
        }
    }
    taken.truncate(suspicious);
    taken
}

/// Odd samples side by side are a feature of the function, such as a least fee.
fn has_company(lesson: &Lesson, sample: usize, odd: &[usize]) -> bool {
    let apart = |other: usize| distance(lesson.inputs, lesson.points[sample], lesson.points[other]);
    let nearest_odd = odd.iter().filter(|other| **other != sample).map(|it| apart(*it)).fold(f64::INFINITY, f64::min);
    let nearer = (0..lesson.points.len()).filter(|other| !odd.contains(other) && apart(*other) < nearest_odd * 0.999);
    nearer.count() <= lesson.inputs.len()
}
